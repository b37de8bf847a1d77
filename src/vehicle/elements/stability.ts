// What an element may do when it is applied as a load, a step at a time.

import { TIME_STEP } from '../../engine/engine.ts';

/**
 * The largest share of a joint's speed that a damper may take away in one step. An explicit damper
 * overshoots above 1 and diverges above 2; the rest is left to other elements on the same motion.
 */
const MOST_SPEED_LOST = 0.7;

/** s, that figures are capped for. A longer step than the usual must bear the same car, or be refused. */
export function cappingStep(timeStep: number): number {
  return Math.min(timeStep, TIME_STEP);
}

/** The strongest damping that can be applied as a load to this effective mass or inertia. */
export function strongestDamping(inertia: number, timeStep: number): number {
  return (MOST_SPEED_LOST * inertia) / cappingStep(timeStep);
}

/** An explicit spring diverges at 4 · inertia / Δt². The rest is left to the other elements. */
export function strongestSpring(inertia: number, timeStep: number): number {
  return inertia / (cappingStep(timeStep) * cappingStep(timeStep));
}
