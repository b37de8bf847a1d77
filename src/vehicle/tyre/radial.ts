// The tyre's push against the ground: linear, then stiffening as it is crushed onto the rim.

import { clamp, minus, over, plus, product, times, within } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { TyreParameters } from '../../model/settings.ts';
import { cappingStep } from '../elements/stability.ts';

/** Fractions of the radius: where the rim starts to bear, and how much further it bears fully. */
const RIM_START = 0.25;
const RIM_RAMP = 0.1;
/** The rim's stiffness over the tyre's, and the wheel's damping ratio on it. */
const RIM_STIFFNESS = 10;
const RIM_DAMPING_RATIO = 0.4;

/** N/m, N·s/m and m */
export type RadialSpring = Readonly<
  Record<'stiffness' | 'damping' | 'rimStart' | 'rimRamp' | 'rimStiffness' | 'rimDamping', number>
>;

/** `mass`, kg, is the wheel's. The rim adds only what an explicit step can bear on that mass. */
export function radialSpringOf(tyre: TyreParameters, mass: number, timeStep: number): RadialSpring {
  const { radialStiffness: stiffness, radialDamping: damping, radius } = tyre;
  const step = cappingStep(timeStep);
  const spareStiffness = Math.max(mass / (step * step) - stiffness, 0);
  const spareDamping = Math.max((0.5 * mass) / step - damping, 0);
  const rimStiffness = Math.min(RIM_STIFFNESS * stiffness, spareStiffness);
  const rimDamping = Math.min(2 * RIM_DAMPING_RATIO * Math.sqrt(rimStiffness * mass), spareDamping);
  const [rimStart, rimRamp] = [RIM_START * radius, RIM_RAMP * radius];
  return { stiffness, damping, rimStart, rimRamp, rimStiffness, rimDamping };
}

/** N, for a `depth` of 0 m or more that grows at `rate`, m/s. */
export function radialForce(spring: Given<RadialSpring>, depth: Value, rate: Value): Value {
  const crush = minus(depth, spring.rimStart);
  const bearing = clamp(over(crush, spring.rimRamp), 0, 1);
  const ramped = minus(crush, product(0.5, spring.rimRamp, bearing));
  const rim = product(spring.rimStiffness, bearing, ramped);
  const elastic = plus(times(spring.stiffness, depth), rim);
  const damper = times(plus(spring.damping, times(bearing, spring.rimDamping)), rate);
  // Held within the spring's force, damping neither pulls nor starts with a jump.
  return plus(elastic, within(damper, elastic));
}
