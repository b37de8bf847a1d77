// Pacejka's curve, D · sin(C · atan(x − E · (x − atan x))) for x = B · slip.

import { minus, times } from '../../trace/arithmetic.ts';
import * as traced from '../../trace/functions.ts';
import type { Value } from '../../trace/trace.ts';
import { atan, tan } from '../../math/elementary.ts';

/** At 1 the curve would never fall. */
const MOST_CURVATURE = 0.8;

/** C, for a curve that tends to `sliding` of its peak, which is sin(C · π/2). */
export function shapeFor(sliding: number): number {
  return 2 - (2 / Math.PI) * atan(sliding / Math.sqrt(1 - sliding * sliding));
}

/** The curve's slope at zero, B · C, when E is 0. */
export function naturalSlope(sliding: number): number {
  const shape = shapeFor(sliding);
  return shape * tan(Math.PI / (2 * shape));
}

/** The least and most slopes at zero of a curve that peaks at 1 and never steepens on the way. */
export function slopeRange(sliding: number): number[] {
  const shape = shapeFor(sliding);
  const atPeak = tan(Math.PI / (2 * shape));
  return [-1 - (shape * shape) / 2, MOST_CURVATURE].map((curvature) => {
    let [low, high] = [0, atPeak / (1 - MOST_CURVATURE)];
    for (let i = 0; i < 50; i++) {
      const middle = (low + high) / 2;
      if (middle - curvature * (middle - atan(middle)) < atPeak) low = middle;
      else high = middle;
    }
    return shape * low;
  });
}

/** The angle of which the curve is the sine, for a `shape` C and a `curvature` E of 1 at most. */
export function magicAngle(x: Value, shape: Value, curvature: Value): Value {
  return times(shape, traced.atan(minus(x, times(curvature, minus(x, traced.atan(x))))));
}
