import { TIME_STEP } from '../../engine/engine.ts';

/**
 * The largest share of a joint's speed that a damper may take away in one step. An explicit damper
 * overshoots above 1 and diverges above 2; the rest is left to other elements on the same motion.
 */
const MOST_SPEED_LOST = 0.7;

/** The strongest damping that can be applied as a load to this effective mass or inertia. */
export function strongestDamping(inertia: number): number {
  return (MOST_SPEED_LOST * inertia) / TIME_STEP;
}
