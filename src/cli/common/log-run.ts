// What `run` and `replay` keep of a run, however it ends: its log and its recording.

import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { urdfPath } from '../../disk/paths.ts';
import { InputError } from '../../model/errors.ts';
import type { Recorder, Simulation } from '../../sim/api.ts';
import { packCar, type PackedCar } from '../../sim/history/packed-car.ts';
import type { Values } from '../../study/manoeuvres/manoeuvre.ts';
import type { Circuit } from '../../world/circuit.ts';
import type { World } from '../../world/world.ts';
import { FILES_ON_DISK, loadRobot } from '../../disk/files.ts';
import { claimLog, openLog, type LogFile } from './log.ts';
import { KINDS } from './outputs/kinds.ts';
import { Outputs } from './outputs/outputs.ts';

export interface KeepOptions {
  readonly log?: string;
  /** Hz */
  readonly logRate?: number;
  readonly record?: string;
  readonly force?: boolean;
  readonly urdf?: string;
  readonly freeBase?: boolean;
  readonly set?: Values;
  readonly surface?: string;
}

/** The `about` of a recording that `run` made. Its engine is in the recording itself. */
export interface RunNotes {
  readonly scenario: string;
  readonly world: string;
  /** Absent for a world that has none, and in older recordings, whose world is the usual one. */
  readonly worldSeed?: number;
  /** The scenario's `--set`, from which its road is built again. */
  readonly set?: Values;
  /** `--surface`, of the flat world. */
  readonly surface?: string;
  readonly car: PackedCar;
  readonly freeBase: boolean;
  /** What `run` printed. Absent if the run failed. */
  readonly result?: object;
}

const DEFAULT_RATE = 100;

/** Steps between looks for a signal, which Node only delivers when it is given a turn. */
const SIGNAL_STEPS = 100;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function seedOf(world: World): number | undefined {
  return (world as Partial<Circuit>).seed;
}

/** Samples are evenly spaced, so the default rate gives way to a step that does not suit it. */
function logStepsOf(rate: number | undefined, timeStep: number): number {
  const exact = 1 / ((rate ?? DEFAULT_RATE) * timeStep);
  const steps = Math.max(1, Math.round(exact));
  if (rate === undefined || Math.abs(exact / steps - 1) < 1e-5) return steps;
  const [all, nearest] = [1, steps].map((count) => Number((1 / (count * timeStep)).toPrecision(6)));
  throw new InputError(`--log-rate: give a rate that divides ${all}, such as ${nearest}`);
}

export class Keeper {
  /** Set by Ctrl-C and the like. The run should then stop, and its files are finished properly. */
  interrupted = false;
  /** With the log and the recording claimed. Close it once the result has been printed. */
  readonly outputs: Outputs;
  private readonly simulation: Simulation;
  private readonly options: KeepOptions;
  private readonly logSteps: number;
  private log?: LogFile;
  private steps = 0;

  constructor(simulation: Simulation, options: KeepOptions) {
    this.simulation = simulation;
    this.options = options;
    this.logSteps = logStepsOf(options.logRate, simulation.timeStep);
    const { log, logRate, record } = options;
    if (logRate !== undefined && log === undefined) throw new InputError('--log-rate needs --log');
    this.outputs = new Outputs(options).claim(KINDS.recording, record);
    if (log !== undefined) claimLog(this.outputs, log);
  }

  /** Call it after each step, and await `attend` if it says so. */
  isDue(): boolean {
    this.steps++;
    return this.log ? this.steps % this.logSteps === 0 : this.steps % SIGNAL_STEPS === 0;
  }

  async attend(): Promise<void> {
    await this.log?.sample();
    await setImmediate();
  }

  /** Opens the files, awaits `run`, and finishes them. */
  async keep<Result extends object>(scenario: string, run: () => Promise<Result>): Promise<Result> {
    const { simulation, options, outputs } = this;
    const recording = options.record !== undefined && this.startRecording(scenario, options.record);
    if (options.log !== undefined) this.log = await openLog(simulation, outputs, options.log);
    const interrupt = (signal: (typeof SIGNALS)[number]): void => {
      this.interrupted = true;
      process.exitCode = 128 + constants.signals[signal];
      console.error(`interrupted after ${simulation.time.toFixed(2)} s`);
    };
    for (const signal of SIGNALS) process.once(signal, interrupt);
    const finish = async (result: Result | undefined, began: boolean): Promise<void> => {
      await this.log?.close(began);
      if (recording && began) recording(result);
      for (const signal of SIGNALS) process.off(signal, interrupt);
    };
    const result = await run().catch(async (error: unknown) => {
      // A run that was refused before its first step must not replace an earlier run's files.
      await finish(undefined, this.steps > 0 || !(error instanceof InputError));
      outputs.abandon();
      throw error;
    });
    await finish(result, true);
    return result;
  }

  /** Returns what ends and writes it. */
  private startRecording(scenario: string, file: string): (result?: object) => void {
    const { urdf, set, surface, freeBase = false } = this.options;
    const car = packCar(loadRobot(urdf).urdfText, urdf ?? urdfPath(), FILES_ON_DISK);
    const recorder: Recorder = this.simulation.record();
    return (result) => {
      const world = this.simulation.world.name;
      const worldSeed = seedOf(this.simulation.world);
      const notes: RunNotes = { scenario, world, worldSeed, set, surface, car, freeBase, result };
      let bytes: Uint8Array;
      try {
        bytes = recorder.finish(notes);
      } catch (error) {
        // An engine that has crashed has no state to give, and its own error says more.
        if (result) throw error;
        return;
      }
      this.outputs.write([file], () => bytes);
    };
  }
}
