import { expect, it } from 'vitest';
import { atan2 } from './angle.ts';

it('agrees with Math.atan2 in every quadrant and on the axes', () => {
  const values = [-7, -1, -1e-9, 0, 1e-9, 0.3, 1, 40];
  for (const y of values) {
    for (const x of values) expect(atan2(y, x)).toBeCloseTo(Math.atan2(y, x), 12);
  }
});
