import { TIME_STEP } from '../../engine/engine.ts';

/** rad/s at which a closed coupling rings between the inertias on its two sides. */
const FREQUENCY = 200;
const DAMPING_RATIO = 0.6;

/**
 * Friction plates on a slightly elastic shaft. Below its capacity it holds an angle and not a speed,
 * so it neither creeps nor chatters. Set the inputs, `advance`, and read `torque`.
 */
export class Coupling {
  /** rad/s by which the first side outruns the second. */
  slip = 0;
  /** N·m, the most that it carries. */
  capacity = 0;
  /** kg·m²: a torque of 1 N·m across it changes `slip` at 1 / `inertia`. */
  inertia = 0;
  /** N·m, holding the first side back and driving the second. */
  torque = 0;

  /** `state[at]` is the torque in the wound-up shaft, N·m. */
  advance(state: Float64Array, at: number): void {
    const { capacity } = this;
    const momentum = this.inertia * this.slip;
    const wound = state[at] + FREQUENCY * FREQUENCY * TIME_STEP * momentum;
    // Branches, because they are nearly always foreseen, and so cost less than a minimum.
    state[at] = wound;
    if (Math.abs(wound) > capacity) state[at] = Math.sign(wound) * capacity;
    const torque = state[at] + 2 * DAMPING_RATIO * FREQUENCY * momentum;
    this.torque = torque;
    if (Math.abs(torque) > capacity) this.torque = Math.sign(torque) * capacity;
  }
}
