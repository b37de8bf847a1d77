import { TIME_STEP, type Loads, type Motion } from '../../engine/engine.ts';
import type { Joint } from '../../model/model.ts';

/** rad/s and damping ratio, on the joint's effective inertia. */
const BANDWIDTH = 150;
const DAMPING_RATIO = 1;
/** 1/s at which a steady load, such as weight, is taken up. */
const TRIM_RATE = 3;
/** The most that a target moves in a second: rad, and m for a slide without stops. */
const TURN_RATE = 3;
const SLIDE_RATE = 0.5;
/** s of target travel. The target waits for a joint this far behind, which bounds the effort. */
const MOST_LAG = 0.1;

/** In lags: the most that the trim adds, so that a blocked joint is not pressed ever harder. */
const MOST_TRIM = 10;

/** The state starts with the number of held joints, and then has these for each joint. */
const HELD = 0;
const GOAL = 1;
const TARGET = 2;
const TRIM = 3;
const WIDTH = 4;

function rateOf({ type, lower, upper }: Joint): number {
  if (type !== 'prismatic') return TURN_RATE;
  return Number.isFinite(upper - lower) ? upper - lower : SLIDE_RATE;
}

/** Hands that bring joints to given coordinates and hold them there: PID control, limited in rate. */
export class JointHolds {
  readonly state: Float64Array;
  private readonly inertias: Float64Array;
  private readonly rates: Float64Array;

  constructor(joints: readonly Joint[], inertias: readonly number[]) {
    this.state = new Float64Array(1 + WIDTH * joints.length);
    // A joint that its loops lock has an infinite inertia, and needs no hand.
    this.inertias = Float64Array.from(inertias, (value) => (value < Infinity ? value : 0));
    this.rates = Float64Array.from(joints, rateOf);
  }

  /** A `goal` of null lets go. */
  set(joint: number, goal: number | null, motion: Motion): void {
    const { state } = this;
    const at = 1 + WIDTH * joint;
    if (state[at + HELD] === 0) {
      state[at + TARGET] = motion.jointPosition[joint];
      state[at + TRIM] = 0;
    }
    const held = goal === null ? 0 : 1;
    state[0] += held - state[at + HELD];
    state[at + HELD] = held;
    state[at + GOAL] = goal ?? 0;
  }

  /** The goals stay, and are approached afresh. */
  reset({ jointPosition }: Motion): void {
    for (let joint = 0; joint < jointPosition.length; joint++) {
      this.state[1 + WIDTH * joint + TARGET] = jointPosition[joint];
      this.state[1 + WIDTH * joint + TRIM] = 0;
    }
  }

  apply({ jointPosition, jointVelocity }: Motion, { jointEffort }: Loads): void {
    const { state, inertias, rates } = this;
    if (state[0] === 0) return;
    for (let joint = 0; joint < inertias.length; joint++) {
      const at = 1 + WIDTH * joint;
      if (state[at + HELD] === 0) continue;
      const position = jointPosition[joint];
      const stride = rates[joint] * TIME_STEP;
      const lag = rates[joint] * MOST_LAG;
      const last = state[at + TARGET];
      const next = Math.max(last - stride, Math.min(state[at + GOAL], last + stride));
      const target = Math.max(position - lag, Math.min(next, position + lag));
      const error = target - position;
      const trim = state[at + TRIM] + TRIM_RATE * error * TIME_STEP;
      state[at + TARGET] = target;
      state[at + TRIM] = Math.max(-MOST_TRIM * lag, Math.min(trim, MOST_TRIM * lag));

      const pull =
        BANDWIDTH * (error + state[at + TRIM]) - 2 * DAMPING_RATIO * jointVelocity[joint];
      jointEffort[joint] += inertias[joint] * BANDWIDTH * pull;
    }
  }
}
