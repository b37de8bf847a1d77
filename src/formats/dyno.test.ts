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
    [`${HEADING}-50,"-1,500"\n50,5`, 'd.csv:2: "-1,500" in "force (N)" can be read two ways'],
    [`${HEADING}-0,5,-100`, 'd.csv:2: this row has more cells'],
    [`${HEADING}1,5\n2,9`, 'd.csv: it needs both bump'],
    [`${HEADING}#REF!,5`, 'd.csv:2: "#REF!" in "velocity (m/s)" is not a number'],
    [HEADING, 'd.csv: it needs both bump'],
    [`${HEADING}-1,900\n1,500`, 'd.csv:3: this force helps the motion'],
  ])('is refused: %j', (text, message) => expect(() => read(text)).toThrow(message));
});

/** mm/s and N, positive in bump. */
const CURVE = [
  [-2000, -6200],
  [-400, -1900],
  [-50, -320],
  [50, 180],
  [400, 1050],
  [2000, 3250],
];
const PLAIN = 'velocity (mm/s),force (N)';
const lines = (row, points = CURVE) => points.map(([v, f]) => row(v, f)).join('\n');
const same = lines((v, f) => [v, f]);
const turned = lines((v, f) => [-v, -f]);
const soft = (lead = '') => lines((v, f) => lead + [v, 0.4 * f]);
const half = (way) =>
  lines(
    (v, f) => [way * v, way * f],
    CURVE.filter(([v]) => way * v > 0),
  );
const sideBySide = (row) => [0, 1, 2].map((i) => row(...CURVE[3 + i], ...CURVE[2 - i])).join('\n');
const grouped = (locale) => (value) => value.toLocaleString(locale, { useGrouping: 'always' });

describe('one damper is read alike', () => {
  // prettier-ignore
  it.each([
    ['points between thousands', `velocity (mm/s);force (N)\n${lines((...row) => row.map(grouped('de')).join(';'))}`],
    ['commas between thousands', `${PLAIN}\n${lines((...row) => row.map((n) => `"${grouped('en')(n)}"`))}`],
    ['three decimals', `v (m/s)\tF (kN)\n${lines((...row) => row.map((n) => (n / 1000).toFixed(3)).join('\t'))}`],
    ['a gas column', `velocity (mm/s),gas force (N),damping force (N)\n${lines((v, f) => [v, 140, f])}`],
    ['a gas column and a total', `velocity (mm/s),total force (N),gas force (N)\n${lines((v, f) => [v, f + 140, 140])}`],
    ['raw and corrected forces', `velocity (mm/s),raw force (N),force gas removed (N)\n${lines((v, f) => [v, f + 140, f])}`],
    ['a gas force in a note', `Gas force (included),140,N\n${PLAIN}\n${lines((v, f) => [v, f + 140])}`],
    ['a gas force that was removed', `Gas force: 140 N (removed)\n${PLAIN}\n${same}`],
    ['gas in signed columns', `speed (mm/s),bump (N),rebound (N)\n0,400,400\n${sideBySide((v, f, _, r) => [v, f + 400, r + 400])}`],
    ['other measurements', `time (s),motor speed (rpm),acceleration (m/s2),friction force (N),rate (N s/m),${PLAIN},temp (C)\n${lines((v, f) => [v / 9, 5, 1, 20, f / v, v, f, 40 + v / 999])}`],
    ['target and measured velocities', `target velocity (mm/s),${PLAIN}\n${lines((v, f) => [1.1 * v, v, f])}`],
    ['two units', `velocity (in/s),force (lbf),${PLAIN}\n${lines((v, f) => [v / 25.4, f / 4.4482216152605, v, f])}`],
    ['velocities for each way', 'comp vel (mm/s),comp force (N),reb vel (mm/s),reb force (N)\n50,180,2000,6200\n400,1050,50,320\n2000,3250,400,1900'],
    ['ways in a row above', `Rebound,,Compression,\n${PLAIN},${PLAIN}\n${sideBySide((v, f, w, r) => [-w, -r, v, f])}`],
    ['ways in titles', `Rebound\n${PLAIN}\n${half(-1)}\n\nCompression\n${PLAIN}\n${half(1)}`],
    ['ways in a column', `direction,${PLAIN}\n${lines((v, f) => [v > 0 ? 'Comp' : 'Reb', -v, Math.abs(f)])}`],
    ['empty cells for the other way', `velocity (mm/s),bump (N),rebound (N)\n${lines((v, f) => (v > 0 ? [v, f, ''] : [v, '', f]))}`],
    ['a title on signs', `Rebound is positive and compression negative\n${PLAIN}\n${turned}`],
    ['a comment on signs', `${PLAIN}\n${turned}\n# + = extension`],
    ['a sign in a heading', `velocity (mm/s) +ve rebound,force (N)\n${turned}`],
    ['a note on the force’s sign', `Compression force is negative\n${PLAIN}\n${turned}`],
    ['a remark on signs', `${PLAIN},note\n${turned},+ is shaft moving out`],
    ['one row marked', `${PLAIN},\n${turned},bump`],
    ['signs in German', `Zugstufe positiv, Druckstufe negativ\n${PLAIN}\n${turned}`],
    ['signs as on a plot', `Compression is shown below the axis\n${PLAIN}\n${turned}`],
    ['one of a pair', `Mean of both dampers\n${PLAIN}\n${same}`],
    ['our own signs stated', `Bump: positive, rebound: negative\n${PLAIN}\n${same}`],
    ['one setting', `clicks,${PLAIN}\n${lines((v, f) => [v > 0 ? 4 : 9, v, f])}`],
    ['repeated runs', `run,${PLAIN}\n${lines((v, f) => [1, v, 1.01 * f])}\n${lines((v, f) => [2, v, 0.99 * f])}`],
    ['a preamble and a summary', `Force vs velocity, bump and rebound\nPeak velocity (mm/s),2000,Peak force (N),6200\n${PLAIN}\n${same}\nMax,3250\nEnd of test`],
    ['a heading in a comment', `# ${PLAIN}\n${same}`],
    ['units in the cells', `velocity,force\n${lines((v, f) => [`${v} mm/s`, `${f / 10} daN`])}`],
    ['units in a note', `Units: mm/s and N\nvelocity,force\n${same}`],
    ['initials for the ways', `${PLAIN},way\n${lines((v, f) => [-v, -f, v > 0 ? 'C' : 'R'])}`],
    ['newtons spelt out', `velocity (mm/s),force (Newtons)\n${same}`],
    ['one run given twice', `${PLAIN}\n${same}\n${same}`],
  ])('with %s', (_, text) => {
    const expected = CURVE.toSpliced(3, 0, [0, 0]).flatMap(([v, f]) => [v / 1000, f]);
    expect(read(text).table.flat()).toEqual(expected.map((value) => expect.closeTo(value, 6)));
  });

  it('and names the columns that were set aside', () => {
    expect(read(`${PLAIN},temp (C)\n${lines((v, f) => [v, f, 40])}`).notes).toEqual([
      'd.csv:1: up to 3250 N at 2 m/s in bump, and 6200 N at 2 m/s in rebound; set aside "temp (C)".',
    ]);
  });
});

// prettier-ignore
it.each([
  [`velocity (mm/s),soft (N),firm (N)\n${lines((v, f) => [v, 0.4 * f, f])}`, '"soft (N)" and "firm (N)" give different'],
  [`speed (mm/s),bump 1 (N),rebound 1 (N),bump 2 (N),rebound 2 (N)\n50,1,2,3,4`, '"bump 1 (N)" and "bump 2 (N)"'],
  [`clicks,${PLAIN}\n${lines((v, f) => [2, v, 0.97 * f])}\n${lines((v, f) => [3, v, f])}`, '"clicks 3" follows "clicks 2"'],
  [`${PLAIN}\n# 2 clicks\n${same}\n# 3 clicks\n${same}`, 'keep the rows of one setting'],
  [`axle,${PLAIN}\n${lines((v, f) => ['F', v, 0.97 * f])}\n${lines((v, f) => ['R', v, f])}`, '"axle R" follows'],
  [`${PLAIN},firm\n${lines((v, f) => [v, f, 2 * f])}`, '"firm" needs its unit'],
  [`temp,${PLAIN}\n${soft('90,')}\n${lines((v, f) => [20, v, f])}`, 'lie on different curves'],
  [`${PLAIN}\n${soft()}\n\n${PLAIN}\n${lines((v, f) => [0.9 * v, f])}`, 'lie on different curves'],
  [`${PLAIN}\n${same}\nvelocity (in/s),force (lbf)\n1,2`, 'a second table starts here'],
  [`velocity A (mm/s),${PLAIN}\n${lines((v, f) => [2 * v, v, f])}`, 'both give velocities'],
  [`${PLAIN},gas force (N)\n${lines((v, f) => [v, f, 140])}`, 'is this gas force part of the forces?'],
  [`Rebound is positive\n${PLAIN}\n${lines((v, f) => [v, -f])}`, 'which velocities are bump?'],
  [`velocity (mm/s),force (N x 10)\n${same}`, 'has a scale'],
  ['velocity (m/s);force (N)\n-0,5;-1.5\n1;5', 'another decimal mark'],
  [`${PLAIN}\n${same}\n${lines((v, f) => [v, Math.abs(v) < 500 ? 1.4 * f : f])}`, /different curves/],
  [`${PLAIN},\n${lines((v, f) => [v, f, 2 * f])}`, /column with no heading/],
  [`velocity (m/s),force (N)\n${same}`, /peaks at 2000 m\/s/],
  [`velocity (mm/s),force (kN)\n${same}`, /force peaks at/],
  [`Forces for the pair of dampers\n${PLAIN}\n${same}`, /forces in one damper/],
  [`wheel velocity (mm/s),force (N)\n${same}`, /is the wheel's/],
])('a table that leaves a doubt is refused: case %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
