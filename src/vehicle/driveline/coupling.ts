// Friction plates on a slightly elastic shaft. Below its capacity it holds an angle and not a speed,
// so it neither creeps nor chatters.

import { plus, times, within } from '../../trace/arithmetic.ts';
import type { Value } from '../../trace/trace.ts';

/** rad/s at which a closed coupling rings between the inertias on its two sides. */
export const COUPLING_FREQUENCY = 200;
export const COUPLING_DAMPING_RATIO = 0.6;

interface Coupling {
  /** rad/s by which the first side outruns the second. */
  readonly slip: Value;
  /** N·m: the most that it carries, and what is wound up in its shaft. */
  readonly capacity: Value;
  readonly windUp: Value;
  /** kg·m²: a torque of 1 N·m across it changes `slip` at 1 / `inertia`. */
  readonly inertia: Value;
}

/** The N·m that holds the first side back and drives the second, and the wind-up after this step. */
export function couple(coupling: Coupling, timeStep: number): { torque: Value; windUp: Value } {
  const { slip, capacity, inertia } = coupling;
  const momentum = times(inertia, slip);
  const winding = times(COUPLING_FREQUENCY * COUPLING_FREQUENCY * timeStep, momentum);
  const windUp = within(plus(coupling.windUp, winding), capacity);
  const damping = times(2 * COUPLING_DAMPING_RATIO * COUPLING_FREQUENCY, momentum);
  return { torque: within(plus(windUp, damping), capacity), windUp };
}
