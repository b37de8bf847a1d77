import { TIME_STEP } from '../../engine/engine.ts';
import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import type { EngineName, Fidelity, Playback, Simulation } from '../../sim/api.ts';
import { pack } from '../../sim/history/container.ts';
import { thinkingDriver } from '../../sim/drivers.ts';
import { unpackCar } from '../../sim/history/packed-car.ts';
import { readRecording } from '../../sim/history/stored.ts';
import { createSimulation } from '../../sim/simulation.ts';
import { freeBase } from '../../vehicle/describe/free-base.ts';
import { LapCounter } from '../../vehicle/driving/lap-counter.ts';
import { loadModel } from '../../disk/files.ts';
import { Keeper, seedOf, type KeepOptions, type RunNotes } from '../common/log-run.ts';
import { brief, columns, EXIT, printJson, worldText } from '../common/output.ts';
import { loadRecording, recordedWorld } from '../common/recording.ts';

export interface ReplayCommandOptions extends Pick<
  KeepOptions,
  'log' | 'logRate' | 'urdf' | 'force'
> {
  readonly seed?: number;
  readonly follow?: boolean;
  readonly json: boolean;
}

/** A recording without key states is judged by its distance: within this share, or this many m. */
const CLOSE_SHARE = 0.001;
const CLOSE_DISTANCE = 0.01;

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
  /** Whether it ran as recorded: to the last bit, or closely if the recording is of version 1. */
  readonly reproduced: boolean;
  readonly fidelity: Fidelity;
  /** m from the recorded path, or for version 1 from the recorded distance. Null if it has none. */
  readonly deviation: number | null;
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
  const { track } = simulation.world;
  const lap =
    track && notes?.scenario === 'lap' && new LapCounter(track, simulation.feel().position);
  // As the scenario counts.
  const count = lap && thinkingDriver(simulation, ({ position }) => lap.moveTo(position));
  while (playback.position < playback.steps && !keeper.interrupted) {
    if (count) count();
    playback.advance(1);
    if (keeper.isDue()) await keeper.attend();
  }
  const wallSeconds = (performance.now() - started) / 1000;
  const { distance: travelled, upright, maxLoopError } = simulation.telemetry();
  const distance = lap ? lap.distance : travelled;
  const stateHash = simulation.stateHash();
  const { fidelity } = playback;
  const then = (notes?.result as Partial<ReplayResult> | undefined)?.distance;
  const shortfall = then === undefined ? null : Math.abs(distance - then);
  const isClose =
    shortfall !== null && shortfall < CLOSE_DISTANCE + CLOSE_SHARE * Math.abs(distance);
  const isOver = playback.position === playback.steps;
  const reproduced = isOver && (fidelity === 'unchecked' ? isClose : fidelity === 'exact');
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
    fidelity,
    deviation: fidelity === 'unchecked' ? shortfall : playback.deviation,
  };
}

function verdict({ reproduced, fidelity, deviation, recordedHash }: ReplayResult): string {
  const gap = `${deviation?.toFixed(3)} m`;
  if (fidelity === 'exact') return reproduced ? 'yes' : 'as far as it was played';
  if (fidelity === 'guided') return `the physics differs; kept within ${gap} of the recorded path`;
  if (fidelity === 'different')
    return `no, that ended in ${recordedHash}; up to ${gap} from its path`;
  const cause = 'a recording of version 1 holds the inputs alone';
  if (deviation === null) return `unknown: ${cause}`;
  return `${reproduced ? 'closely' : 'no'}: the distance differs by ${gap}, and ${cause}`;
}

function resultText(result: ReplayResult): string {
  const rows = [
    ['simulated', `${brief(result.simulatedSeconds)} s`],
    ['wall time', `${result.wallSeconds.toFixed(2)} s`],
    ['distance', `${result.distance.toFixed(2)} m`],
    ['upright', result.upright ? 'yes' : 'no'],
    ['state hash', result.stateHash],
    ['as recorded', verdict(result)],
  ];
  const title = result.scenario === null ? 'replay' : `replay of ${result.scenario}`;
  return `${title} (${worldText(result)}, engine ${result.engine})\n${columns(rows)}`;
}

/** Without the parameters that its car had at the start, which would overrule another car's figures. */
function untuned(bytes: Uint8Array): Uint8Array {
  const stored = readRecording(bytes);
  const { moment } = stored;
  const actions = moment.since.actions.filter((action) => !('parameters' in action));
  if (!moment.parameters?.length && actions.length === moment.since.actions.length) return bytes;
  const since = { ...moment.since, actions };
  return pack('recording', { ...stored, moment: { ...moment, parameters: [], since } });
}

/** Returns the exit status, unless a signal has set one. */
export async function replayCommand(
  file: string,
  options: ReplayCommandOptions,
): Promise<typeof process.exitCode> {
  const recording = loadRecording(file, options.seed);
  const { bytes, identity, timeStep, notes } = recording;
  const model = carOf(notes, options.urdf);
  const simulation = await createSimulation(model, {
    world: recordedWorld(recording, model),
    engine: identity.engine as EngineName,
    // A step that is named is checked, and a run that diverged at the usual one must still be replayed.
    timeStep: timeStep === TIME_STEP ? undefined : timeStep,
  });
  let playback: Playback;
  try {
    const isOtherCar = options.urdf !== undefined && notes?.car !== undefined;
    playback = simulation.replay(isOtherCar ? untuned(bytes) : bytes, {
      follow: options.follow ?? options.urdf === undefined,
    });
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
  const isOff = !result.reproduced && result.fidelity !== 'guided' && result.deviation !== null;
  return isOff ? EXIT.failure : EXIT.success;
}
