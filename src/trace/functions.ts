// Functions of traced values. They are made of operations that IEEE 754 defines to the bit, so they
// are the same on every platform.

import { tan } from '../math/elementary.ts';
import { abs, less, max, min, minus, negate, over, plus, product, round } from './arithmetic.ts';
import { select, sqrt, square, times } from './arithmetic.ts';
import type { Value } from './trace.ts';

/** Stands for zero where that would be divided by. */
export const TINY = 1e-30;

/** Σ coefficients[i] · xⁱ, in pairs, which halves the chain of dependent operations. */
export function polynomial(coefficients: readonly Value[], x: Value): Value {
  if (coefficients.length === 1) return coefficients[0];
  const pairs: Value[] = [];
  for (let i = 0; i < coefficients.length; i += 2) {
    pairs.push(plus(coefficients[i], times(coefficients[i + 1] ?? 0, x)));
  }
  return polynomial(pairs, times(x, x));
}

export function hypot(x: Value, y: Value): Value {
  return sqrt(plus(square(x), square(y)));
}

/** 2π in two parts, the first so short that whole multiples of it are exact. */
const TURN = [6.2831853069365025, 2.430840202602477e-10];

/** The Taylor series of sin(x)/x in x², to the last bit while |x| ≤ π/4. */
const SINE_SERIES: number[] = [1];
for (let n = 2; n < 16; n += 2) SINE_SERIES.push(-SINE_SERIES[n / 2 - 1] / (n * (n + 1)));

export interface Angle {
  readonly sin: Value;
  readonly cos: Value;
}

export function doubled({ sin, cos }: Angle): Angle {
  const twice = times(2, sin);
  return { sin: times(twice, cos), cos: minus(1, times(twice, sin)) };
}

/** Half of an angle in rad, whole turns left out. */
export function halfAngle(angle: Value): Angle {
  const turns = round(times(angle, 0.5 / Math.PI));
  const rest = TURN.reduce((left: Value, part) => plus(left, negate(times(turns, part))), angle);
  const quarter = times(rest, 0.25);
  const sin = times(quarter, polynomial(SINE_SERIES, times(quarter, quarter)));
  return doubled({ sin, cos: sqrt(minus(1, times(sin, sin))) });
}

export function sinCos(angle: Value): Angle {
  return doubled(halfAngle(angle));
}

/** The Taylor series of atan(x)/x in x², to the last bit while |x| ≤ tan(π/16). */
const ATAN_SERIES = Array.from({ length: 11 }, (_, n) => (n % 2 === 0 ? 1 : -1) / (2 * n + 1));
const SIXTEENTHS = [1, 2, 3].map((count) => tan((count * Math.PI) / 16));

/** rad, from -π/2 to π/2: the angle of the point (x, y), for x ≥ 0. */
export function atan(y: Value, x: Value = 1): Value {
  const [low, high] = [min(abs(y), x), max(abs(y), x, TINY)];
  // The angle is measured from the nearest of 0, π/8 and π/4.
  const [small, middling] = [0, 2].map((i) => less(low, times(SIXTEENTHS[i], high)));
  const slope = select(small, 0, select(middling, SIXTEENTHS[1], 1));
  const start = select(small, 0, select(middling, Math.PI / 8, Math.PI / 4));
  const rest = over(minus(low, times(slope, high)), plus(high, times(slope, low)));
  const inOctant = plus(start, times(rest, polynomial(ATAN_SERIES, square(rest))));
  const size = select(less(x, abs(y)), minus(Math.PI / 2, inOctant), inOctant);
  return select(less(y, 0), negate(size), size);
}

/** To the last bits from 1e-6 to 1e6, to 1e-9 of itself from 1e-12, and to 1e-3 from 1e-24. */
export function cubeRoots(cubes: readonly Value[]): Value[] {
  // Each takes a long chain of slow operations. Side by side, the processor overlaps the chains.
  const fourths = cubes.map(sqrt).map(sqrt);
  let roots = fourths.map(sqrt).map((eighth, i) => times(fourths[i], sqrt(eighth)));
  // That is the power 5/16, and each of Halley's steps cubes the error.
  for (let pass = 0; pass < 3; pass++) {
    roots = roots.map((root, i) => {
      const [cube, reached] = [cubes[i], product(root, root, root)];
      return plus(root, over(times(root, minus(cube, reached)), plus(times(2, reached), cube)));
    });
  }
  return roots;
}

/** Reads a table of x and y, with x ascending. Its first and last lines carry on beyond its ends. */
export function lookUp(table: readonly (readonly Value[])[], x: Value): Value {
  if (table.length === 2) {
    const [[x0, y0], [x1, y1]] = table;
    return plus(y0, times(over(minus(y1, y0), minus(x1, x0)), minus(x, x0)));
  }
  const middle = table.length >> 1;
  const [below, above] = [table.slice(0, middle + 1), table.slice(middle)];
  return select(less(x, table[middle][0]), lookUp(below, x), lookUp(above, x));
}
