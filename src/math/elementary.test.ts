import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { atan, atan2, cbrt, cos, sin, tan } from './elementary.ts';

const RUNS = { seed: 1, numRuns: 2000 };

function worstError(ours: (x: number) => number, theirs: (x: number) => number, limit: number) {
  let worst = 0;
  for (let i = -20000; i <= 20000; i++) {
    const x = (limit * (i + 0.37)) / 20001;
    worst = Math.max(worst, Math.abs(ours(x) / theirs(x) - 1));
  }
  return worst / Number.EPSILON;
}

test.each([
  ['sin', sin, Math.sin, 7],
  ['sin', sin, Math.sin, 1e4],
  ['cos', cos, Math.cos, 7],
  ['cos', cos, Math.cos, 1e4],
  ['tan', tan, Math.tan, 1.4],
  ['atan', atan, Math.atan, 1.5],
  ['atan', atan, Math.atan, 100],
  ['cbrt', cbrt, Math.cbrt, 1],
])('%s agrees with the platform to a few ulp (%#)', (_, ours, theirs, limit) => {
  expect(worstError(ours, theirs, limit)).toBeLessThan(5);
});

test('atan and cbrt hold over the whole range of doubles', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (x) => {
      expect(Math.abs(atan(x) - Math.atan(x))).toBeLessThanOrEqual(1e-15 * Math.abs(Math.atan(x)));
      expect(Math.abs(cbrt(x) - Math.cbrt(x))).toBeLessThanOrEqual(1e-15 * Math.abs(Math.cbrt(x)));
    }),
    RUNS,
  );
});

test('atan2 finds the quadrant', () => {
  for (const y of [-3, -1e-9, 0, 0.5, 2]) {
    for (const x of [-2, -1e-9, 0, 0.1, 7]) expect(atan2(y, x)).toBeCloseTo(Math.atan2(y, x), 14);
  }
});

test('NaN and infinity pass through', () => {
  expect([sin(NaN), sin(Infinity), atan(NaN), cbrt(NaN)]).toEqual([NaN, NaN, NaN, NaN]);
  expect([atan(-Infinity), cbrt(-Infinity)]).toEqual([-Math.PI / 2, -Infinity]);
});

test('no turn and a quarter turn come out exactly', () => {
  expect([sin(0), cos(0), sin(Math.PI / 2), cos(Math.PI)]).toEqual([0, 1, 1, -1]);
});
