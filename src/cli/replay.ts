import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { EngineName, Playback, Simulation } from '../sim/api.ts';
import { unpackCar } from '../sim/history/packed-car.ts';
import { createSimulation } from '../sim/simulation.ts';
import { freeBase } from '../vehicle/describe/free-base.ts';
import { loadModel } from './files.ts';
import { Keeper, seedOf, type KeepOptions, type RunNotes } from './log-run.ts';
import { brief, columns, EXIT, printJson, worldText } from './output.ts';
import { loadRecording, recordedWorld } from './recording.ts';

export interface ReplayOptions extends Pick<KeepOptions, 'log' | 'logRate' | 'urdf' | 'force'> {
  readonly seed?: number;
  readonly json: boolean;
}

interface ReplayResult {
  /** Null for a recording that `run` did not make. */
  readonly scenario: string | null;
  readonly engine: EngineName;
  readonly world: string;
  readonly seed?: number;
  readonly simulatedSeconds: number;
  readonly wallSeconds: number;
  /** m */
  readonly distance: number;
  readonly upright: boolean;
  readonly maxLoopError: number;
  readonly stateHash: string;
  readonly recordedHash: string;
  /** Whether it ended in the recorded state, to the last bit. */
  readonly reproduced: boolean;
}

function carOf(notes: RunNotes | undefined, urdf: string | undefined): Model {
  const model = notes && urdf === undefined ? unpackCar(notes.car) : loadModel(urdf);
  return notes?.freeBase ? freeBase(model) : model;
}

async function play(
  simulation: Simulation,
  playback: Playback,
  keeper: Keeper,
  notes?: RunNotes,
): Promise<ReplayResult> {
  const started = performance.now();
  while (playback.position < playback.steps && !keeper.interrupted) {
    playback.advance(1);
    if (keeper.isDue()) await keeper.attend();
  }
  const wallSeconds = (performance.now() - started) / 1000;
  const { distance, upright, maxLoopError } = simulation.telemetry();
  const stateHash = simulation.stateHash();
  const reproduced = stateHash === playback.stateHash;
  return {
    scenario: notes?.scenario ?? null,
    engine: simulation.engine,
    world: simulation.world.name,
    seed: seedOf(simulation.world),
    distance,
    // What the scenario measured, such as the distance along a track, holds for the very same run.
    ...(reproduced && notes?.result),
    simulatedSeconds: Number(simulation.time.toFixed(9)),
    wallSeconds,
    upright,
    maxLoopError,
    stateHash,
    recordedHash: playback.stateHash,
    reproduced,
  };
}

function resultText(result: ReplayResult): string {
  const rows = [
    ['simulated', `${brief(result.simulatedSeconds)} s`],
    ['wall time', `${result.wallSeconds.toFixed(2)} s`],
    ['distance', `${result.distance.toFixed(2)} m`],
    ['upright', result.upright ? 'yes' : 'no'],
    ['state hash', result.stateHash],
    ['as recorded', result.reproduced ? 'yes' : `no, that ended in ${result.recordedHash}`],
  ];
  const title = result.scenario === null ? 'replay' : `replay of ${result.scenario}`;
  return `${title} (${worldText(result)}, engine ${result.engine})\n${columns(rows)}`;
}

/** Returns the exit status, unless a signal has set one. */
export async function replayCommand(
  file: string,
  options: ReplayOptions,
): Promise<typeof process.exitCode> {
  const recording = loadRecording(file, options.seed);
  const { bytes, identity, notes } = recording;
  const model = carOf(notes, options.urdf);
  const simulation = await createSimulation(model, {
    world: recordedWorld(recording, model),
    engine: identity.engine as EngineName,
  });
  let playback: Playback;
  try {
    playback = simulation.replay(bytes);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, { file }) : error;
  }
  const keeper = new Keeper(simulation, options);
  const result = await keeper.keep('replay', () => play(simulation, playback, keeper, notes));
  simulation.dispose();
  if (options.json) printJson(result);
  else console.log(resultText(result));
  keeper.outputs.close();
  if (keeper.interrupted) return process.exitCode;
  if (notes && !notes.result) console.error('the recorded run failed in the step after this one');
  return result.reproduced ? EXIT.success : EXIT.failure;
}
