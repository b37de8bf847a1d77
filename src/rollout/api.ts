// The types of `Simulation.rollout`.

import type { Pose } from '../math/pose.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Input } from '../vehicle/input.ts';

export const ANALOGUE = ['throttle', 'brake', 'handbrake', 'steer', 'clutch'] as const;
type Analogue = (typeof ANALOGUE)[number];

/** An `Input` in which a pedal or the steering may be an array of values. Typed arrays are fastest. */
export type PackedInputs = Partial<Omit<Input, Analogue>> & {
  readonly [Name in Analogue]?: Input[Name] | ArrayLike<number>;
};

/** Inputs in turn, each held for an equal share of the steps. Each acts as `setInput` does. */
export type InputSequence = readonly Partial<Input>[] | PackedInputs;

export interface RolloutOptions {
  /** A state from `getState`; the present one by default. */
  readonly from?: Float64Array;
  readonly inputs: readonly InputSequence[];
  /** For each sequence. */
  readonly steps: number;
  /** How many to take of each, evenly spaced and ending with the last step. One an input by default. */
  readonly samples?: number;
}

/** What came of one sequence. Poses and velocities mean what they do in `Telemetry`. */
export interface Rollout {
  /** At the end. `setState` takes the state. */
  readonly state: Float64Array;
  readonly pose: Pose;
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
  readonly speed: number;
  readonly upright: boolean;
  /** For each sample: s since the start of the sequence, and then 3, 4, 3 and 3 numbers. */
  readonly times: Float64Array;
  readonly positions: Float64Array;
  readonly quaternions: Float64Array;
  readonly velocities: Float64Array;
  readonly angularVelocities: Float64Array;
  /** Why it diverged, if it did. It ended there, and the samples that it did not reach are NaN. */
  readonly error?: string;
}
