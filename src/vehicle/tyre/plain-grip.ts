// The grip of a tyre that is set by plain numbers. Camber and trail each shift the slip, and each
// has the moment that does the work of its shift, so neither can create energy.

import { abs, less, max, min, minus, over, plus, product, select } from '../../trace/arithmetic.ts';
import { sqrt, square, times, within } from '../../trace/arithmetic.ts';
import { hypot, sinCos } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import { atan, tan } from '../../math/elementary.ts';
import type { TyreParameters } from '../../model/settings.ts';
import { LEAST_GRIP, LEAST_SLIDING_SHARE, LEAST_SPEED, slipsOf, TINY_SLIP } from './grip.ts';
import type { Grip, Rolling } from './grip.ts';
import { magicAngle, shapeFor } from './magic-formula.ts';

/** The sine of 30°. Leaning further adds no thrust. */
const MOST_LEAN = 0.5;

export interface PlainTyre extends Pick<
  TyreParameters,
  'radius' | 'grip' | 'ratedLoad' | 'loadSensitivity'
> {
  /** B, C and E of a curve that has its peak at a slip of 1. */
  readonly steepness: number;
  readonly shape: number;
  readonly curvature: number;
  readonly peakRatio: number;
  readonly peakTangent: number;
  /** The slip tangent that a lean of 1 is worth. */
  readonly slipPerLean: number;
  /** m over the root of the load: the contact's length grows with that root. */
  readonly trailPerRootLoad: number;
}

export function plainTyreOf(tyre: TyreParameters): PlainTyre {
  const { radius, grip, ratedLoad, loadSensitivity } = tyre;
  const peakTangent = tan(tyre.peakSlipAngle);
  const shape = shapeFor(tyre.slidingGrip);
  const steepness = (tyre.corneringCoefficient * peakTangent) / grip / shape;
  return {
    radius,
    grip,
    ratedLoad,
    loadSensitivity,
    steepness,
    shape,
    curvature: (steepness - tan(Math.PI / (2 * shape))) / (steepness - atan(steepness)),
    peakRatio: tyre.peakSlipRatio,
    peakTangent,
    slipPerLean: tyre.camberCoefficient / tyre.corneringCoefficient,
    trailPerRootLoad: tyre.pneumaticTrail / Math.sqrt(ratedLoad),
  };
}

/** N, the most friction that the load gives on a surface of grip 1. */
function peakForce({ grip, ratedLoad, loadSensitivity }: Given<PlainTyre>, load: Value): Value {
  const excess = minus(over(load, ratedLoad), 1);
  // Past twice the rated load a hyperbola carries the line on, so that a hard landing never runs out of grip.
  const left = minus(1, loadSensitivity);
  const beyond = over(square(left), plus(left, times(loadSensitivity, minus(excess, 1))));
  const share = select(less(1, excess), beyond, minus(1, times(loadSensitivity, excess)));
  return product(load, grip, share);
}

export function plainGrip(tyre: Given<PlainTyre>, rolling: Rolling): Grip {
  const { load, surface, travelSpeed, rollingSpeed } = rolling;
  const pace = max(abs(travelSpeed), LEAST_SPEED);
  // A leaning tread rolls off towards its lean, forwards or backwards. A locked one does not.
  const sense = over(rollingSpeed, max(abs(rollingSpeed), LEAST_SPEED));
  const drift = product(tyre.slipPerLean, within(rolling.lean, MOST_LEAN), sense);
  const sideSpeed = plus(rolling.slipSpeeds[1], times(drift, rollingSpeed));

  const peakRatio = times(tyre.peakRatio, surface.peakSlip);
  const peakTangent = times(tyre.peakTangent, surface.peakSlip);
  const tangent = over(sideSpeed, pace);
  const x = over(slipsOf(rolling).ratio, peakRatio);
  const slip = hypot(x, over(tangent, peakTangent));
  const size = max(slip, TINY_SLIP);
  const share = sinCos(magicAngle(times(tyre.steepness, size), tyre.shape, tyre.curvature)).sin;
  const peak = times(peakForce(tyre, load), surface.grip);

  const sliding = less(1, slip);
  const fallen = minus(1, times(surface.fallOff, minus(1, share)));
  const left = max(fallen, min(LEAST_SLIDING_SHARE, share));
  const force = times(max(peak, LEAST_GRIP), select(sliding, left, share));
  // Past the peak the force swings round to oppose the sliding: a locked wheel cannot steer.
  const sideScale = plus(peakRatio, over(minus(peakTangent, peakRatio), square(max(slip, 1))));
  const reach = select(sliding, hypot(x, over(tangent, sideScale)), size);
  const perForce = over(times(abs(travelSpeed), reach), force);

  // The brush model's trail, which shrinks as the back of the contact starts to slide.
  const stuck = max(minus(1, slip), 0);
  const shrunk = over(product(stuck, stuck, stuck), plus(stuck, over(square(slip), 3)));
  const trail = product(tyre.trailPerRootLoad, sqrt(load), over(travelSpeed, pace), shrunk);
  return {
    slip,
    limit: select(less(LEAST_GRIP, peak), select(sliding, force, peak)),
    mobilities: [times(perForce, peakRatio), times(perForce, sideScale)],
    slipSpeeds: [rolling.slipSpeeds[0], minus(sideSpeed, times(trail, rolling.turnRate))],
    trail,
    residualMoment: 0,
    camberLever: times(drift, tyre.radius),
  };
}
