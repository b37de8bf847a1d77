// The messages between the page and its physics worker.

import type { Pose } from '../../math/pose.ts';
import type { Model } from '../../model/model.ts';
import type { EngineName, Placement, Telemetry } from '../../sim/api.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Intent } from '../input/hand-driver.ts';
import type { Readout } from '../panels/readout.ts';

export interface Setup {
  /** The URDF's name, for messages. */
  readonly file: string;
  readonly urdfText: string;
  /** Tyre and damper files, by the names that the URDF gives them. */
  readonly attachments: ReadonlyMap<string, Uint8Array>;
  /** The circuit's file; the world is flat without one. */
  readonly circuit?: Uint8Array;
  readonly engine: EngineName;
}

export interface Car {
  readonly model: Model;
  readonly vehicle: Vehicle;
}

/** What the simulation alone decides: the same commands give the same snapshots. */
export interface Snapshot {
  readonly links: readonly Pose[];
  /** The index and pose of each prop that has moved since the snapshot before. */
  readonly movedProps: readonly (readonly [number, Pose])[];
  readonly telemetry: Telemetry;
  readonly readout: Readout;
  readonly engine: EngineName;
  readonly autopilot: boolean;
  /** Goes up whenever the car is put somewhere else. */
  readonly placements: number;
  /** Why the simulation has stopped, if it has. */
  readonly failure?: string;
}

export interface Pace {
  /** Wall-clock s for one step. */
  readonly stepCost: number;
  /** Simulated s for each wall-clock s. */
  readonly realTimeFactor: number;
  /** True while the machine cannot reach the rate that is asked of it. */
  readonly lagging: boolean;
  /** True once that has lasted, and for a while after: steady enough to tell the driver. */
  readonly strained: boolean;
}

/** What the page may ask. Calls are answered in order, each after the snapshots that it made. */
export interface Commands {
  start(setup: Setup): Promise<Car>;
  setIntent(intent: Intent): void;
  /** Simulated s for each wall-clock s; 0 pauses. */
  setRate(rate: number): void;
  setAutopilot(on: boolean): void;
  setEngine(engine: EngineName): Promise<void>;
  place(placement: Placement): void;
  /** Back onto the nearest point of the track, also after a divergence. */
  recover(): Promise<void>;
  /** Takes each of these numbers of steps at once, with a snapshot after each. */
  advance(stepCounts: readonly number[]): void;
  stateHash(): string;
}

export type ToWorker =
  | { readonly type: 'call'; readonly name: keyof Commands; readonly argument: unknown }
  | { readonly type: 'received' };

export type FromWorker =
  | { readonly type: 'snapshots'; readonly snapshots: readonly Snapshot[]; readonly pace: Pace }
  | { readonly type: 'result'; readonly value: unknown }
  | { readonly type: 'error'; readonly message: string };
