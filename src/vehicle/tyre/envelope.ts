// How far a circle is pressed into a ground profile, as one number with an exact gradient.
//
// The overlap W is the integral of R² - r² along the profile inside the circle. A straight line
// with half chord c has W = 4c³/3, so every profile has an equivalent chord and, from it, a depth.
// The depth is exact on a line, and smooth over corners and between several contacts. A force
// along its gradient is conservative.

import { and, inverse, isPositive, lerp, less, max, min, minus } from '../../trace/arithmetic.ts';
import { negate, over, plus, product, select, sqrt, square, sum } from '../../trace/arithmetic.ts';
import { times } from '../../trace/arithmetic.ts';
import { cubeRoots, hypot, TINY } from '../../trace/functions.ts';
import type { Value } from '../../trace/trace.ts';

/** The fraction of the radius up to which the depth is exact on a line. */
export const EXACT_DEPTH = 0.6;

/** A corner of a polyline in the circle's plane, in m from its centre: x is forward and y is up. */
export interface ProfilePoint {
  readonly x: Value;
  readonly y: Value;
  readonly crossSlope: Value;
}

export interface Envelope {
  /** m; 0 when clear, and then the rest mean nothing. */
  readonly depth: Value;
  /** The size of the depth's gradient: 1 on a line. */
  readonly gain: Value;
  /** The unit direction in which the ground pushes. */
  readonly pushX: Value;
  readonly pushY: Value;
  /** The profile's, averaged over the overlap. */
  readonly crossSlope: Value;
}

/** One segment's part of W, of half its gradient, and of the cross slope times W. `dx` is its run. */
function overlapOf(radius: Value, start: ProfilePoint, end: ProfilePoint, dx: Value): Value[] {
  // The segment is p + t·d for t from 0 to 1. On it, R² - r² = |d|²·(half² - (t - foot)²).
  const dy = minus(end.y, start.y);
  const squared = plus(square(dx), square(dy));
  const moment = minus(times(start.x, dy), times(start.y, dx));
  const half = over(sqrt(max(minus(times(square(radius), squared), square(moment)), 0)), squared);
  const foot = negate(over(plus(times(start.x, dx), times(start.y, dy)), squared));
  const [from, to] = [negate(min(half, foot)), min(half, minus(1, foot))];
  const inside = times(max(minus(to, from), 0), sqrt(squared));
  const spread = over(plus(times(from, plus(from, to)), square(to)), 3);
  const part = product(inside, squared, minus(square(half), spread));
  const middle = plus(foot, times(0.5, plus(from, to)));
  return [
    part,
    times(inside, plus(start.x, times(middle, dx))),
    times(inside, plus(start.y, times(middle, dy))),
    times(part, lerp(start.crossSlope, end.crossSlope, middle)),
  ];
}

/** The circle in each of several profiles, whose points are `spacing` apart in x. */
export function press(
  radius: Value,
  profiles: readonly ProfilePoint[][],
  spacing: Value,
): Envelope[] {
  const sums = profiles.map((profile) => {
    const parts = profile.slice(1).map((end, i) => overlapOf(radius, profile[i], end, spacing));
    return parts[0].map((_, k) => sum(parts.map((part) => part[k])));
  });
  const cube = product(radius, radius, radius);
  const shares = cubeRoots(sums.map(([overlap]) => over(times(0.75, overlap), cube)));
  return sums.map((own, i) => envelopeOf(radius, own, times(radius, shares[i])));
}

function envelopeOf(
  radius: Value,
  [overlap, pullX, pullY, slopes]: Value[],
  chord: Value,
): Envelope {
  const pull = hypot(pullX, pullY);
  const touches = and(less(TINY, overlap), isPositive(pull));

  // A rough profile can be longer than any chord, so the depth carries on along its tangent.
  const exact = min(chord, times(radius, Math.sqrt(EXACT_DEPTH * (2 - EXACT_DEPTH))));
  const height = sqrt(minus(square(radius), square(exact)));
  const depthPerChord = over(exact, height);
  const depth = plus(
    over(square(exact), plus(radius, height)),
    times(minus(chord, exact), depthPerChord),
  );
  const perPull = negate(select(touches, inverse(pull)));
  return {
    depth: select(touches, depth),
    gain: select(touches, over(times(depthPerChord, pull), times(2, square(chord)))),
    pushX: times(pullX, perPull),
    pushY: times(pullY, perPull),
    crossSlope: select(touches, over(slopes, overlap)),
  };
}
