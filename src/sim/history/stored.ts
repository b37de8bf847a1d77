// What snapshots and recordings hold.

import { InputError, type Source } from '../../model/errors.ts';
import type { Recorder, Simulation } from '../api.ts';
import { pack, unpack, type Kind } from './container.ts';
import type { History, Moment } from './history.ts';
import { checkIdentity, identityOf, type Identity } from './identity.ts';
import { Journal, type Entries } from './journal.ts';

/** The changes of the controls that a recording has room for at first. */
const FIRST_CAPACITY = 6000;

export interface StoredSnapshot {
  readonly identity: Identity;
  readonly moment: Moment;
}

export interface StoredRecording extends StoredSnapshot {
  /** From `moment` on. */
  readonly entries: Entries;
  /** At the end. */
  readonly stateHash: string;
  /** The recorder's own notes, as JSON holds them. */
  readonly about: unknown;
}

/** For a caller that needs to know what simulation to replay it in. */
export function readRecording(bytes: Uint8Array, source?: Source): StoredRecording {
  return unpack('recording', bytes, source);
}

/** Refuses one that is not of this car, world and engine. */
export function openStored<Stored extends StoredSnapshot>(
  kind: Kind,
  bytes: Uint8Array,
  simulation: Simulation,
): Stored {
  const stored = unpack<Stored>(kind, bytes);
  checkIdentity(kind, stored.identity, identityOf(simulation));
  return stored;
}

export function packSnapshot(simulation: Simulation, history: History): Uint8Array {
  const stored: StoredSnapshot = { identity: identityOf(simulation), moment: history.moment() };
  return pack('snapshot', stored);
}

export interface PieceRecorder extends Recorder {
  /** Ends the recording without the cost of packing it. */
  stop(): StoredRecording;
}

export function startRecorder(simulation: Simulation, history: History): PieceRecorder {
  const start = { identity: identityOf(simulation), moment: history.moment() };
  const journal = new Journal(FIRST_CAPACITY);
  history.recording = journal;
  function stop(): StoredRecording {
    if (history.recording !== journal) throw new InputError('this recorder has already stopped');
    const stateHash = simulation.stateHash();
    history.recording = undefined;
    return { ...start, entries: journal.entries(), stateHash, about: null };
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
