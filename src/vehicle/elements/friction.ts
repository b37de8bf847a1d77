// Dry friction in hinges and slides, the brakes' included. Each joint is tied to an anchor by a stiff
// spring, and drags the anchor along once that spring pulls harder than friction allows. What holds it
// is a position and not a speed, so a load below the limit causes no creep.

import { approach, minus, negate, over, plus, times, within } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Lanes, Value } from '../../trace/trace.ts';
import { JOINT } from '../state.ts';
import type { Step } from '../step.ts';

/** rad/s at which a stuck joint rings on its effective inertia: stiff, yet 20 steps of 1 ms a cycle. */
export const STICK_FREQUENCY = 300;
export const STICK_DAMPING_RATIO = 0.5;

export interface Rubbing {
  /** N or N·m */
  readonly friction: number;
  /** kg or kg·m², that the joint's own effort meets. */
  readonly inertia: number;
}

/** `clamping` is what a brake adds to the joint's own friction. */
export function addFriction(
  step: Step,
  joint: Lanes,
  rubbing: Given<Rubbing>,
  clamping: Value = 0,
): void {
  const { position, rate } = step.joint(joint);
  const state = step.at(JOINT, joint);
  const stiffness = times(rubbing.inertia, STICK_FREQUENCY * STICK_FREQUENCY);
  const damping = times(rubbing.inertia, 2 * STICK_DAMPING_RATIO * STICK_FREQUENCY);
  const limit = plus(rubbing.friction, clamping);
  state.anchor = approach(position, state.anchor, over(limit, stiffness));
  const holding = plus(times(stiffness, minus(position, state.anchor)), times(damping, rate));
  step.addEffort(joint, negate(within(holding, limit)));
}
