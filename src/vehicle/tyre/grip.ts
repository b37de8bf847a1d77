// What a tyre's law of steady friction is told in each step, and what it answers.

import { abs, max, negate, over } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { SurfaceFigures } from './patch.ts';

/** m/s. Slip is measured against the speed of travel, but never against less than this. */
export const LEAST_SPEED = 0.25;

/** Less than this, in N, is no grip, and would overflow a mobility. */
export const LEAST_GRIP = 1e-9;

/** The least that a surface's fall-off may leave of the peak force. */
export const LEAST_SLIDING_SHARE = 0.05;

/** A slip that stands for zero, so that force over slip is defined. */
export const TINY_SLIP = 1e-9;

/** How a tread moves over the ground. */
export interface Rolling {
  /** N */
  readonly load: Value;
  readonly surface: Given<SurfaceFigures>;
  /** m/s of the wheel's material at the contact, over the ground: along the heading, and to its left. */
  readonly slipSpeeds: readonly Value[];
  /** m/s along the heading: of the hub over the ground, and of the unloaded tread round the hub. */
  readonly travelSpeed: Value;
  readonly rollingSpeed: Value;
  /** rad/s at which the wheel's plane turns about the ground's normal. */
  readonly turnRate: Value;
  /** The sine of the lean from that normal, positive with the top to the right. */
  readonly lean: Value;
}

/** Steady friction, in the form that the carcass needs. Pairs are along the heading, and to its left. */
export interface Grip {
  /** The two slips combined, each over its peak. */
  readonly slip: Value;
  /** N, the most that the tread can hold now; 0 if it has no grip. */
  readonly limit: Value;
  /** m/s at which the tread slides for each N. */
  readonly mobilities: readonly Value[];
  /** Those of `Rolling`, as camber and the like shift them. */
  readonly slipSpeeds: readonly Value[];
  /** m behind the contact at which the side force acts, and N·m about the normal besides. */
  readonly trail: Value;
  readonly residualMoment: Value;
  /** m: the moment about the axle for each N of side force. */
  readonly camberLever: Value;
}

export function slipsOf({ slipSpeeds, travelSpeed }: Rolling): { ratio: Value; tangent: Value } {
  const speed = max(abs(travelSpeed), LEAST_SPEED);
  return { ratio: negate(over(slipSpeeds[0], speed)), tangent: over(slipSpeeds[1], speed) };
}
