import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { pointsOf, withValue } from '../../design/design.ts';
import { readSheet } from '../../sheets/read-sheet.ts';
import { designIn } from './open-sheet.ts';
import { carOf, sheetOf } from './products.ts';
import { readTyped } from './typed.ts';
import { Work } from './work.ts';

const baja = readSheet(
  readFileSync(new URL('../../../rsc/baja/baja.csv', import.meta.url)),
  'b.csv',
);
const KEY = 'front.points.tieRodInner';

it.each([
  ['15,2', 15.2],
  [' -15.2 ', -15.2],
  ['−,5', -0.5],
  ['1.234', 1.234],
  ['0,125', 0.125],
  ['1 234,5', 1234.5],
  ['1e2', 100],
  ['2 in', 50.8],
  ['2"', 50.8],
  ['0,3m', 300],
])('reads %j as %s mm', (text, value) => expect(readTyped(text, 'mm')).toBeCloseTo(value, 9));

it.each(['', '-', '1,234', '1,2,3', '15 2', '15kg', '0x10', '1e999', '10+5'])(
  'refuses %j',
  (text) => expect(() => readTyped(text, 'mm')).toThrow(/length|empty|two ways|too large/),
);

it('makes one step of each gesture, and none of one that ends where it began', () => {
  const work = Work.begin(baja);
  const start = baja.values[KEY];
  const height = () => work.design.values[KEY][2];
  const drag = (...heights) => heights.forEach((z) => work.move(KEY, start.with(2, z), heights));
  drag(0.1, 0.2);
  drag(0.3, 0.4);
  drag(0.5, 0.4);
  work.undoAll();
  const seen = [height()];
  for (; work.canUndo; seen.push(height())) work.undo();
  expect(seen).toEqual([start[2], 0.4, 0.2, start[2]]);
  work.redo();
  expect(Work.recall().design).toEqual(JSON.parse(JSON.stringify(work.design)));
  drag(0.6);
  expect(work.canRedo).toBe(false);
});

it('takes a sheet together with its damper table, and keeps the table', () => {
  const sheet = ['mine.csv', sheetOf(withValue(baja, 'front.damperTable', 'data/Dyno.csv'))];
  const dyno = ['dyno.csv', Buffer.from('velocity (m/s),force (N)\n-1,-1234\n0,0\n1,987\n')];
  expect(() => designIn(new Map([sheet]))).toThrow('give the two together');
  Work.begin(designIn(new Map([dyno, sheet])));
  expect(carOf(Work.recall().design).urdfText).toContain('1234');
});

it('saves only sheets that open again as the same design', () => {
  const work = Work.begin(baja);
  // So high a pivot leaves it open which wishbone works the damper.
  work.move('front.points.lowerFront', pointsOf(baja, 'front').lowerFront.with(2, 1.2), {});
  const again = readSheet(sheetOf(work.design), 'saved.csv');
  expect(pointsOf(again, 'front').lowerFront[2]).toBeCloseTo(1.2, 9);
  work.move(KEY, [50, 0.2, 0.3], {});
  expect(() => sheetOf(work.design)).toThrow(/Mend this first.*tie rod inner/);
});
