// The messages between the page and its physics worker.

import type { LogFormat } from '../../log/log.ts';
import type { Pose } from '../../math/pose.ts';
import type { Model } from '../../model/model.ts';
import type { EngineName, Fidelity, Placement, Telemetry } from '../../sim/api.ts';
import type { Input } from '../../vehicle/input.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { RivalFrame } from '../../view/car/rivals.ts';
import type { Circuit } from '../../world/circuit.ts';
import type { RutTile } from '../../world/ruts.ts';
import type { GeneratedWorldName } from '../../world/worlds.ts';
import type { CarSource } from '../car/source.ts';
import type { Intent } from '../input/hand-driver.ts';
import type { Readout } from '../panels/readout.ts';
import type { Assists, TunedFigures, Tunings } from '../tuning/kept.ts';
import type { Lap } from './lap-tracer.ts';
import type { Stint } from './tape.ts';

interface CarChoice {
  readonly source: CarSource;
  /** The car takes that of its own name. */
  readonly tunings: Tunings;
}

interface Setup extends CarChoice {
  /** The bundled circuit's file. Without it the world is the one that was generated, or else flat. */
  readonly circuit?: Uint8Array;
  readonly engine?: EngineName;
  readonly opponents: number;
  /** It drives the car until someone takes over. */
  readonly recording?: Uint8Array;
}

export interface RutChanges {
  /** m between nodes. */
  readonly cell: number;
  readonly tiles: readonly RutTile[];
}

export interface PageCar {
  readonly model: Model;
  readonly vehicle: Vehicle;
  /** Plain URDF, for drawing. */
  readonly urdfText: string;
  /** The figures in which it is driven otherwise than `model` says. */
  readonly tuning: TunedFigures;
  /** Why it does not run on the usual engine, or should not. */
  readonly engineNote?: string;
}

/** What the simulation alone decides: the same commands give the same snapshots. */
export interface Snapshot {
  readonly links: readonly Pose[];
  /** The index and pose of each prop that has moved since the snapshot before. */
  readonly movedProps: readonly (readonly [number, Pose])[];
  /** Present if any have changed since the snapshot before. */
  readonly ruts?: RutChanges;
  /** One for each opponent. */
  readonly rivals: readonly RivalFrame[];
  readonly telemetry: Telemetry;
  readonly readout: Readout;
  readonly engine: EngineName;
  readonly autopilot: boolean;
  /** Whether the driver chooses the gears. */
  readonly manual: boolean;
  /** m/s, the hardest blow or landing since the snapshot before; 0 for none. */
  readonly impact: number;
  /** N, the largest force in any joint of each link. Present while asked for, on the exact engine. */
  readonly linkLoads?: readonly number[];
  /** rad or m, each joint's coordinate. Present for a mechanism without wheels. */
  readonly joints?: readonly number[];
  readonly heldJoints: readonly number[];
  /** Present if a lap has ended since the snapshot before. */
  readonly finishedLap?: Lap;
  /** Present while a recording has the car. Once that has ended, how true it was. */
  readonly watching?: 'playing' | Fidelity;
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

export interface LogProgress {
  /** 0 to 1 */
  readonly share: number;
  /** In pieces, once it is whole. */
  readonly file?: readonly Uint8Array[];
}

/** What the page may ask. Calls are answered in order, each after the snapshots that it made. */
export interface PhysicsCommands {
  /** Before `start`. Gives the world as plain data, from which the page builds the same ground. */
  generate(world: { name: GeneratedWorldName; seed?: number }): Omit<Circuit, 'ground'>;
  start(setup: Setup): Promise<PageCar>;
  /** A car that is refused leaves the present one as it was. */
  setCar(choice: CarChoice): Promise<PageCar>;
  /** Changes the car as it drives, from what its file says. Gives the figures that it took. */
  tune(tuning: TunedFigures): Promise<TunedFigures>;
  /** The URDF of the car as it is tuned now, with these switches. */
  urdfText(assists: Assists): Promise<string>;
  setIntent(intent: Intent): void;
  /** Simulated s for each wall-clock s; 0 pauses. */
  setRate(rate: number): void;
  setAutopilot(on: boolean): void;
  /** Up (1) or down (-1), which also takes the choice of gears from the gearbox. */
  shift(by: number): void;
  setManual(on: boolean): void;
  setAssists(assists: Input['assists']): void;
  /** Whether snapshots carry `linkLoads`. */
  watchLoads(on: boolean): void;
  /** rad or m; null lets go. */
  holdJoint(hold: { readonly joint: number; readonly target: number | null }): void;
  setEngine(engine: EngineName): Promise<void>;
  place(placement: Placement): void;
  /** Back onto the nearest point of the track, also after a divergence. */
  recover(): Promise<void>;
  /** Back to the start; in a race, every car. */
  restart(): Promise<void>;
  /** Takes each of these numbers of steps at once, with a snapshot after each. */
  advance(stepCounts: readonly number[]): void;
  stateHash(): string;
  /** What can be saved of the drive, the oldest first. */
  stints(): Stint[];
  /** The file of a stint, by its id; of the latest by default. The recording goes on. */
  recording(stint?: number): Uint8Array;
  /** Gives the number of the job that writes a stint's log. */
  startLog(log: { readonly stint: number; readonly format: LogFormat }): Promise<number>;
  /** Writes some more of it. Call it until it gives the file. */
  continueLog(job: number): Promise<LogProgress>;
}

export type ToWorker =
  | { readonly type: 'call'; readonly name: keyof PhysicsCommands; readonly argument: unknown }
  | { readonly type: 'received' };

export type FromWorker =
  | { readonly type: 'snapshots'; readonly snapshots: readonly Snapshot[]; readonly pace: Pace }
  | { readonly type: 'result'; readonly value: unknown }
  | { readonly type: 'error'; readonly message: string };
