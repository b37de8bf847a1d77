import type { Carcass } from './carcass.ts';

/** m/s. Slip is measured against the speed of travel, but never against less than this. */
export const LEAST_SPEED = 0.25;

/** Less than this, in N, is no grip, and would overflow a mobility. */
export const LEAST_GRIP = 1e-9;

/** The least that a surface's fall-off may leave of the peak force. */
export const LEAST_SLIDING_SHARE = 0.05;

/** How a tread meets the ground in one step: what a `GripLaw` is told, and what it answers. */
export interface Footing {
  /** Along the heading, and to its left. The law sets their `mobility`, and may shift `slipSpeed`. */
  readonly along: Carcass;
  readonly across: Carcass;
  /** N */
  readonly load: number;
  /** The surface's. */
  readonly grip: number;
  readonly peakSlip: number;
  readonly fallOff: number;
  /** m/s along the heading: of the hub over the ground, and of the unloaded tread round the hub. */
  readonly travelSpeed: number;
  readonly rollingSpeed: number;
  /** rad/s at which the wheel's plane turns about the ground's normal. */
  readonly turnRate: number;
  /** The sine of the lean from that normal, positive with the top to the right. */
  readonly lean: number;
  readonly slipRatio: number;
  readonly slipTangent: number;

  /** The two slips combined, each over its peak. */
  slip: number;
  /** N, the most that the tread can hold now. */
  limit: number;
  /** m behind the contact at which the side force acts. */
  trail: number;
  /** N·m about the normal, besides the trail's. */
  residualMoment: number;
  /** m: the moment about the axle for each N of side force. */
  camberLever: number;
}

/** A tyre's steady friction, in the form that the carcass needs. */
export interface GripLaw {
  find(footing: Footing): void;
}
