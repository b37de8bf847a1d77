import { describe, expect, it } from 'vitest';
import { readDyno } from './dyno.ts';

const read = (text) => readDyno(Buffer.from(text), 'd.csv');
const HEADING = 'velocity (m/s),force (N)\n';

describe('a dyno’s CSV', () => {
  it.each([
    ['SI', `${HEADING}-0.254,-1500\n0.254,500`],
    [
      'a title, semicolons and commas',
      'Damper 7;\r\n\r\nForce [kN];Speed [mm/s]\r\n0,5;254\r\n;\r\n-1,5;-254',
    ],
    ['a row of units', 'Velocity\tForce\nin/sec\tdaN\n-10\t-150\n10\t50'],
    ['bump and rebound', 'speed_mm_s,"Rebound, N",compression_N\n0,0,0\n254,1500,500'],
    ['the force from the damper', `${HEADING}-0.254,1500\n0.254,-500`],
    ['thousands', `${HEADING}-0.254,"-1,500.0"\n0.254,500`],
    ['a loop', `${HEADING}0.254,480\n-0.254,-1500\n0.254,520`],
    ['gas pressure', `${HEADING}-0.254,-1300\n0,200\n0.254,700`],
  ])('is read with %s', (_, text) => {
    const expected = [-0.254, -1500, 0, 0, 0.254, 500].map((value) => expect.closeTo(value, 9));
    expect(read(text).table.flat()).toEqual(expected);
  });

  it('has its gas force reported', () => {
    expect(read(`${HEADING}-1,-1\n0,200\n1,700`).warnings[0]).toMatch('d.csv:3: the 200 N at rest');
  });

  it.each([
    ['1,2\n3,4', 'd.csv: found no heading'],
    ['velocity,force (N)\n1,2', 'd.csv:1: "velocity" needs its unit'],
    [`${HEADING}-1,-5\n1,n/a`, 'd.csv:3: "n/a" in "force (N)" is not a number'],
    [`${HEADING}-1,"-1,500"\n1,5`, 'd.csv:2: "-1,500" in "force (N)" can be read two ways'],
    [`${HEADING}-0,5,-100`, 'd.csv:2: this row has more cells'],
    [`${HEADING}1,5\n2,9`, 'd.csv: it needs both bump'],
    [`${HEADING}#REF!,5`, 'd.csv:2: "#REF!" in "velocity (m/s)" is not a number'],
    [HEADING, 'd.csv: it needs both bump'],
    [`${HEADING}-1,900\n1,500`, 'd.csv:3: this force helps the motion'],
  ])('is refused: %j', (text, message) => expect(() => read(text)).toThrow(message));
});
