// Makes and opens the files of snapshots and recordings.

import { TIME_STEP } from '../../engine/engine.ts';
import { InputError, type Source } from '../../model/errors.ts';
import type { Recorder, Simulation } from '../api.ts';
import { pack, unpack, type ContainerKind } from './container.ts';
import type { Entries, SavedState } from './entries.ts';
import type { History } from './history.ts';
import { checkIdentity, identityOf, type Identity } from './identity.ts';

export interface StoredSnapshot {
  readonly identity: Identity;
  readonly moment: SavedState;
}

export interface StoredRecording extends StoredSnapshot {
  /** From `moment` on. */
  readonly entries: Entries;
  /** s */
  readonly timeStep: number;
  /** At the end. */
  readonly stateHash: string;
  /** The recorder's own notes, as JSON holds them. */
  readonly about: unknown;
}

/** For a caller that needs to know what simulation to replay it in. */
export function readRecording(bytes: Uint8Array, source?: Source): StoredRecording {
  const stored = unpack<StoredRecording>('recording', bytes, source);
  return { ...stored, timeStep: stored.timeStep ?? TIME_STEP };
}

/** Refuses one that is not of this car, world and engine, and a recording of another time step. */
export function openStored<Stored extends StoredSnapshot>(
  kind: ContainerKind,
  bytes: Uint8Array,
  simulation: Simulation,
): Stored {
  const stored = unpack<Stored & Partial<StoredRecording>>(kind, bytes);
  const { identity, timeStep = TIME_STEP } = stored;
  // Earlier releases took Rapier for some models that now get the exact engine.
  const wasMoved = simulation.engineNote !== undefined && identity.engine === 'rapier';
  const engine = wasMoved ? simulation.engine : identity.engine;
  checkIdentity(kind, { ...identity, engine }, identityOf(simulation));
  if (kind === 'snapshot' || timeStep === simulation.timeStep) return stored;
  throw new InputError(
    `this recording has a timeStep of ${timeStep} s, not ${simulation.timeStep}`,
  );
}

export function packSnapshot(simulation: Simulation, history: History): Uint8Array {
  const stored: StoredSnapshot = { identity: identityOf(simulation), moment: history.save() };
  return pack('snapshot', stored);
}

export interface PieceRecorder extends Recorder {
  /** Ends the recording without the cost of packing it. */
  stop(): StoredRecording;
}

export function startRecorder(simulation: Simulation, history: History): PieceRecorder {
  const start = { identity: identityOf(simulation), moment: history.save() };
  const end = history.record();
  function stop(): StoredRecording {
    const { timeStep } = simulation;
    return { ...start, stateHash: simulation.stateHash(), entries: end(), timeStep, about: null };
  }
  return { stop, finish: (about = null) => pack('recording', { ...stop(), about }) };
}

/** One file from pieces of which each began where the one before it stopped. */
export function joinRecordings(pieces: readonly StoredRecording[], about: unknown): Uint8Array {
  const { controls } = pieces[0].entries;
  const inputs = new Float64Array(pieces.reduce((sum, one) => sum + one.entries.inputs.length, 0));
  const actions: Entries['actions'][number][] = [];
  let steps = 0;
  for (const { entries } of pieces) {
    inputs.set(entries.inputs, steps * controls.length);
    for (const action of entries.actions) actions.push({ ...action, step: steps + action.step });
    steps += entries.steps;
  }
  const [{ stateHash }, entries] = [pieces.at(-1)!, { steps, inputs, controls, actions }];
  return pack('recording', { ...pieces[0], entries, stateHash, about });
}
