// The types of the public simulation interface. SI units; vectors are in the world frame (z up)
// unless a field says otherwise.

import type { EngineName } from '../engine/engine.ts';
import type { LinearModel } from '../linear/model.ts';
import type { Pose } from '../math/pose.ts';
import type { Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import type { ParameterValue } from '../urdf/edit.ts';
import type { Rollout, RolloutOptions } from '../rollout/api.ts';
import type { SensedMotion } from '../vehicle/driving/senses.ts';
import type { Input } from '../vehicle/input.ts';
import type { PowerTelemetry, WheelTelemetry } from '../vehicle/telemetry.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import type { Spot, World } from '../world/world.ts';

export { ENGINE_NAMES, type EngineName } from '../engine/engine.ts';

export interface SimulationOptions {
  /** An endless level plane by default. */
  readonly world?: World;
  /** By default `rapier`, or `exact` for a model that Rapier would get wrong. */
  readonly engine?: EngineName;
  /** kg/m³; 1.2 by default, and 0 for no drag. */
  readonly airDensity?: number;
  /** s; 0.001 by default. It takes the exact engine, which refuses one that the model cannot bear. */
  readonly timeStep?: number;
}

/** Where to put the car: at its nominal pose, on the ground and in line with it. */
export interface Placement extends Partial<Spot> {
  /** m above the ground: of the tyres, or of the lowest part if the car is rolled or pitched. */
  readonly height?: number;
  /** rad, right-handed about the vehicle's x and y. */
  readonly roll?: number;
  readonly pitch?: number;
  /** m/s, forward, with the wheels rolling. */
  readonly speed?: number;
  /** rad/s, in the vehicle frame. */
  readonly angularVelocity?: Vec3;
  /** kg, a point mass fixed to the root link until the next placement. It needs the exact engine. */
  readonly payload?: number;
  /** m, in the vehicle frame; the car's own centre of mass by default. */
  readonly payloadAt?: Vec3;
}

/** Any part of a car's position and motion. The first three are as in `Telemetry`. */
export interface Coordinates {
  readonly pose?: Partial<Pose>;
  readonly velocity?: Vec3;
  readonly angularVelocity?: Vec3;
  /** rad or m, by the joints' names. A ball joint takes its child's rotation in the joint's frame. */
  readonly joints?: Readonly<Record<string, number | Quat>>;
  /** rad/s or m/s. A ball joint takes its child's spin on its parent, in the child's axes. */
  readonly jointRates?: Readonly<Record<string, number | Vec3>>;
}

export interface Telemetry extends PowerTelemetry {
  /** s */
  readonly time: number;
  /** The vehicle frame in the world. */
  readonly pose: Pose;
  /** m/s and rad/s, of the root body at its centre of mass. */
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
  /** m/s along the vehicle's x. */
  readonly speed: number;
  /** m travelled since the car was placed. */
  readonly distance: number;
  /** True while the vehicle's z is within 60° of the vertical. */
  readonly upright: boolean;
  /** m, the widest gap in any loop closure now, and the widest since the car was placed. */
  readonly loopError: number;
  readonly maxLoopError: number;
  /** In the order of `Vehicle.wheels`. */
  readonly wheels: readonly WheelTelemetry[];
}

/** What one link exerts on another through a closure: on its second link, in the world's axes. */
export interface ClosureLoad {
  readonly name: string;
  /** m, where the force acts. */
  readonly point: Vec3;
  /** N */
  readonly force: Vec3;
}

/** All that a joint's parent exerts on its child, springs, dampers, stops and motors included. */
export interface JointLoad extends ClosureLoad {
  /** N·m about `point`, which is the child's origin. */
  readonly moment: Vec3;
}

/** What tyres, contacts and the air exert on a link, about its centre of mass, and how it moves. */
export interface LinkLoad extends JointLoad {
  /** m/s² at `point`, rad/s and rad/s². */
  readonly acceleration: Vec3;
  readonly angularVelocity: Vec3;
  readonly angularAcceleration: Vec3;
}

/** In the order of `model.joints`, `model.closures` and `model.links`. */
export interface JointLoads {
  readonly joints: readonly JointLoad[];
  readonly closures: readonly ClosureLoad[];
  readonly links: readonly LinkLoad[];
}

interface Happening {
  /** s of simulated time. */
  readonly time: number;
}

export interface VehicleEvents {
  /** Nothing has touched the car for 0.1 s. `speed` is in m/s. */
  takeoff: Happening & { readonly speed: number };
  /** The first touch after a takeoff: s since the last, and m/s downwards. */
  land: Happening & { readonly airTime: number; readonly fallSpeed: number };
  /** A shift has begun. Reverse is -1. */
  shift: Happening & { readonly from: number; readonly to: number };
  /** A blow that did not come through the tyres: N·s in its first 30 ms, and m/s that it gave the whole car. */
  hit: Happening & { readonly impulse: Vec3; readonly speedChange: number };
  /** It has been tilted by more than 60° for 1 s. */
  upsideDown: Happening;
  /** It has had throttle and no brake for 3 s, and got nowhere. */
  stuck: Happening;
}

export type EventName = keyof VehicleEvents;
export type Listener<Name extends EventName> = (event: VehicleEvents[Name]) => void;

export interface Recorder {
  /** Ends the recording. `about` is any JSON that you want kept with it. */
  finish(about?: unknown): Uint8Array;
}

export interface ReplayOptions {
  /** False plays the inputs alone, wherever they take this car. */
  readonly follow?: boolean;
}

/**
 * `exact`: the motion is the recorded one to the last bit. `guided`: the physics differs, and the car
 * is kept on the recorded path. `different`: it differs, and the car is left to go its way.
 * `unchecked`: the recording is of version 1, which has nothing to compare with.
 */
export type Fidelity = 'exact' | 'guided' | 'different' | 'unchecked';

export interface Playback {
  /** So far. */
  readonly fidelity: Fidelity;
  /** m, the furthest that any link has been found from where it was recorded. */
  readonly deviation: number;
  /** The steps that the recording has, and those taken so far. */
  readonly steps: number;
  readonly position: number;
  /** The `stateHash` that the recorded run ended with. */
  readonly stateHash: string;
  /** Takes `count` steps with the recorded inputs, or as many as are left. */
  advance(count: number): void;
}

export interface Simulation {
  readonly model: Model;
  /** It has no `wheels` if the model is a mechanism that is no vehicle. */
  readonly vehicle: Vehicle;
  readonly world: World;
  readonly engine: EngineName;
  /** Why, in one line, if no engine was named and the model does not suit Rapier. */
  readonly engineNote?: string;
  /** s, the length of one step. */
  readonly timeStep: number;
  /** s simulated so far. */
  readonly time: number;
  /** Changes the controls that are given, and holds the others. */
  setInput(input: Partial<Input>): void;
  /**
   * Changes attributes of the car's file while it runs, by the names that a sweep uses, such as
   * `wishbone/tyre/grip`. Defaults that are scaled from them follow. A refusal changes nothing.
   */
  setParameters(values: Readonly<Record<string, ParameterValue>>): void;
  /** Adds a force (N) at a point (m) on a link, for the next step only. */
  push(link: number, force: Vec3, point: Vec3): void;
  /**
   * Brings one of `model.joints` to `target` (rad or m, within its limits) and holds it there, with
   * whatever effort that takes. `null` lets go.
   */
  holdJoint(joint: number, target: number | null): void;
  /** The coordinate of each of `model.joints` now: rad or m, and 0 for a fixed joint or a ball. */
  jointPositions(): number[];
  /** Advances by `count` steps. Throws a `DivergenceError` rather than go on with nonsense. */
  step(count?: number): void;
  /** Puts the car down afresh; by default at rest on the world's start. Time, props and ruts stay. */
  place(placement?: Placement): void;
  /** The pose of each of `model.links`, now. */
  linkPoses(): Pose[];
  /** The pose of each of `world.props`, now. */
  propPoses(): Pose[];
  /** m by which wheels have lowered soft ground at a place. */
  rutDepth(x: number, y: number): number;
  telemetry(): Telemetry;
  /** Calls `listener` after each step in which the event happens. Returns what stops that. */
  on<Name extends EventName>(name: Name, listener: Listener<Name>): () => void;
  /** Now, under the loads of the last step. It needs the exact engine. */
  jointLoads(): JointLoads;
  /** What a driver needs of the telemetry, without allocating: each call overwrites one object. */
  feel(): SensedMotion;
  /** All that changes in the car, time and held controls included. It is copied into `into` if given. */
  getState(into?: Float64Array): Float64Array;
  /** Goes on from the state of any simulation of the same model and engine. Props and ruts stay. */
  setState(state: Float64Array): void;
  /**
   * Sets what is given, as `telemetry` and `jointPositions` then tell it. Joints that are not named
   * follow from the loops, and otherwise keep what they had. If it is refused, nothing changes.
   */
  setCoordinates(coordinates: Coordinates): void;
  /** Tries each sequence of inputs from one state. The simulation itself stays as it is. */
  rollout(options: RolloutOptions): Rollout[];
  /** The continuous-time state matrices about the present state. The run is not changed. */
  linearise(): LinearModel;
  /** Equal between two runs only if the state and every prop's pose are, to the last bit. */
  stateHash(): string;
  /** Everything, parameters, props, ruts and held controls included. Taking one does not change the run. */
  snapshot(): Uint8Array;
  /** Goes on from a snapshot: to the last bit as that run did, if the car is tuned the same. */
  restore(snapshot: Uint8Array): void;
  /** Starts again as a new one with its present parameters would: car, props, ruts, controls, time. */
  reset(): void;
  /** Keeps all that is done to it from now on. An earlier recorder stops. */
  record(): Recorder;
  /** Goes to the start of a recording. */
  replay(recording: Uint8Array, options?: ReplayOptions): Playback;
  /** Frees the engine's memory. */
  dispose(): void;
}

/** Works the controls. Call it once before every step. */
export type Driver = () => void;
