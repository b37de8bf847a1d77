// The one interface between force elements and a multibody solver. An engine knows masses, joints,
// hard limits, loop closures, mimics and collisions; every other force is handed to it each step.
// Bodies and joints are numbered as in `Mechanism.model`. Vectors are in the world frame, in f64.

import type { Pose } from '../math/pose.ts';
import { ZERO, type Vec3 } from '../math/vec3.ts';
import type { Configuration, Model } from '../model/model.ts';
import type { Room } from '../trace/layout.ts';
import type { Routines } from '../trace/wasm/memory.ts';

export const ENGINE_NAMES = ['rapier', 'exact'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

/** s, unless the user chooses another. Rapier has no other. */
export const TIME_STEP = 0.001;

/** kg and kg·m² that a moving body has at least, so that no freedom is left without inertia. */
export const LEAST_MASS = 1e-6;
export const LEAST_INERTIA = 1e-9;

/** The motion now. The engine overwrites these arrays in place. */
export interface Motion {
  /** 3 a body: its centre of mass, m. */
  readonly position: Float64Array;
  /** 4 a body: the rotation of its link frame, x y z w. */
  readonly rotation: Float64Array;
  /** 3 a body: m/s at the centre of mass, and rad/s. */
  readonly velocity: Float64Array;
  readonly angularVelocity: Float64Array;
  /** 1 a joint: its coordinate, never wrapped, and its rate. Zero on a spherical joint. */
  readonly jointPosition: Float64Array;
  readonly jointVelocity: Float64Array;
}

/** What acts during the next step, besides gravity. The caller writes it afresh for each. */
export interface Loads {
  /** 3 a body: N at the centre of mass, and N·m. */
  readonly force: Float64Array;
  readonly torque: Float64Array;
  /** 1 a joint: N or N·m along its axis on the child, and the opposite on the parent. */
  readonly jointEffort: Float64Array;
}

/** How a mechanism moves as it is put down: rigidly, plus the rates of its joints. */
export interface Launch {
  /** m/s at the root link's origin, and rad/s. */
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
  /** For each joint its rate; for a ball, the child's spin on its parent, in the world's axes. */
  readonly jointVelocity: readonly (number | Vec3)[];
  /** A point mass on the root: kg, and m from its centre of mass in its axes. Exact engine only. */
  readonly payload?: { readonly mass: number; readonly offset: Vec3 };
}

export const AT_REST: Launch = { velocity: ZERO, angularVelocity: ZERO, jointVelocity: [] };

/** What an engine must know of the force elements around it. */
export interface EngineOptions {
  /** s */
  readonly timeStep: number;
  /** Bodies whose contact with the ground is a tyre's business, not their colliders'. */
  readonly tyredBodies: readonly number[];
  /** Those of them that are a vehicle's wheels. None by default. */
  readonly wheels?: readonly number[];
  /** Joints whose `damping` the engine solves implicitly. Only the exact one takes ball joints. */
  readonly implicitDampers: readonly number[];
  /** The only bodies that are read or loaded in every step; all by default. Others need `pushed`. */
  readonly watchedBodies?: readonly number[];
}

/** The loads of the last step, and the accelerations that they give in the present state. */
export interface Inspection {
  /** With what contacts and limits added, but without the implicit dampers. */
  readonly loads: Loads;
  readonly implicitDampers: readonly number[];
  /** 3 a body: m/s² at its centre of mass, and rad/s². */
  readonly linear: Float64Array;
  readonly angular: Float64Array;
  /** 1 a joint; zero on a spherical one. */
  readonly joint: Float64Array;
}

/** What an engine remembers besides the car's state, by name. */
export type EngineState = Readonly<Record<string, Float64Array>>;

/** What a generated loop of steps does besides the mechanism's own routines. */
export interface LoopParts {
  /** The first precedes each step, and the second follows it. */
  readonly routines: Routines<'forces' | 'tally'>;
  /** Addresses of flags. While one is above 0, steps are left to the caller. */
  readonly interrupts: readonly number[];
  /** Where a row of a table of inputs goes. */
  readonly inputs: Room;
}

export interface Engine {
  readonly motion: Motion;
  readonly loads: Loads;
  /** m, the gap in each closure now. */
  readonly closureGaps: Float64Array;
  /** The world's props as they are now: the pose of each, and all packed for an engine's `resume`. */
  readonly props: { currentPoses(): Pose[]; pack(): Float64Array };
  /** Advances by one time step. */
  step(): void;
  /** Takes as many of `count` whole steps as it can without JavaScript, which may be none. */
  run?(parts: LoopParts, count: number, row: number): void;
  /** Must precede reading the motion of a body that is not watched. */
  complete(): void;
  /** Only the exact engine has it. The next call overwrites the arrays. */
  inspect?(): Inspection;
  /** Starts afresh from an assembled configuration. */
  place(configuration: Configuration, launch: Launch): void;
  /** Goes on from a state that has been written into its memory, and from `props` if given. */
  resume(props?: Float64Array): void;
  /** Takes the masses and dampers of a model with the same geometry. `resume` must follow. */
  tune(model: Model, implicitDampers: readonly number[]): void;
  /**
   * Notes what it remembers, and forgets whatever it cannot note, such as the caches inside Rapier. So
   * what follows is the same, to the last bit, as what follows `restore` of that state.
   */
  checkpoint(): void;
  /** As of the last `checkpoint` or `restore`. */
  saved(): EngineState;
  /** In place of `saved` and the steps since, if the engine has no caches now. */
  present?(): EngineState | undefined;
  /** As `resume`, with what was saved beside that state. Its `props` alone will do. */
  restore(state: EngineState): void;
  dispose(): void;
}

export function createMotion(bodies: number, joints: number): Motion {
  return {
    position: new Float64Array(3 * bodies),
    rotation: new Float64Array(4 * bodies),
    velocity: new Float64Array(3 * bodies),
    angularVelocity: new Float64Array(3 * bodies),
    jointPosition: new Float64Array(joints),
    jointVelocity: new Float64Array(joints),
  };
}

export function createLoads(bodies: number, joints: number): Loads {
  return {
    force: new Float64Array(3 * bodies),
    torque: new Float64Array(3 * bodies),
    jointEffort: new Float64Array(joints),
  };
}

export function clearLoads({ force, torque, jointEffort }: Loads): void {
  force.fill(0);
  torque.fill(0);
  jointEffort.fill(0);
}
