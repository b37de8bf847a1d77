// A recording's file, and what it says of the car and the world that it was made in.

import { TIME_STEP } from '../../engine/engine.ts';
import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import type { EngineName } from '../../sim/api.ts';
import { checkIdentity, identityOf } from '../../sim/history/identity.ts';
import { readRecording, type StoredRecording } from '../../sim/history/stored.ts';
import { MANOEUVRES, setUp } from '../../study/manoeuvres/manoeuvres.ts';
import { fieldNamed, shapeNamed } from '../../training/field.ts';
import { flatWorld } from '../../world/flat.ts';
import type { World } from '../../world/world.ts';
import { LARGEST_SEED, WORLD_NAMES, type WorldName } from '../../world/worlds.ts';
import { loadWorld, readBytes } from '../../disk/files.ts';
import type { RunNotes } from './log-run.ts';
import { ALL_SURFACES } from './world-options.ts';

export interface RecordingFile extends Pick<StoredRecording, 'identity' | 'timeStep'> {
  readonly file: string;
  readonly bytes: Uint8Array;
  /** Absent for a recording from the library, whose `about` is its maker's own business. */
  readonly notes?: RunNotes;
  /** Of its world. */
  readonly seed?: number;
}

/** `givenSeed` holds if the recording has none. */
export function loadRecording(file: string, givenSeed?: number): RecordingFile {
  const bytes = readBytes(file);
  const { identity, timeStep, about } = readRecording(bytes, { file });
  const given = about as RunNotes | null;
  const isRun = typeof given?.car?.urdf === 'string' && Array.isArray(given.car.names);
  const notes = isRun ? given : undefined;
  const seed = notes?.worldSeed ?? givenSeed;
  if (seed !== undefined && !(Number.isInteger(seed) && seed >= 0 && seed <= LARGEST_SEED)) {
    const cause = `the seed of its world is not a whole number from 0 to ${LARGEST_SEED}`;
    throw new InputError(cause, { file });
  }
  return { file, bytes, identity, timeStep, notes, seed };
}

function bundledWorld({ identity: { world }, file }: RecordingFile): WorldName {
  const known = WORLD_NAMES.find((each) => each === world);
  if (known) return known;
  const cause = `its world "${world}" is not a bundled one; replay it in the program that made it`;
  throw new InputError(cause, { file });
}

export function recordedWorld(recording: RecordingFile, model: Model): World {
  const { identity, notes, seed } = recording;
  const surface = ALL_SURFACES.get(notes?.surface ?? '');
  const world = surface
    ? flatWorld({ surface })
    : (fieldNamed(identity.world) ?? loadWorld(bundledWorld(recording), seed));
  const manoeuvre = notes && MANOEUVRES[notes.scenario];
  return manoeuvre?.ground ? setUp(manoeuvre, model, notes?.set ?? {}, world).world : world;
}

/** The page's settings for watching it with `model`. The page makes a training field by itself. */
export function watchingSettings(
  recording: RecordingFile,
  model: Model,
): { engine: EngineName; world: WorldName; seed?: number } {
  const { file, identity, notes, seed } = recording;
  if (notes && (notes.surface !== undefined || MANOEUVRES[notes.scenario]?.ground)) {
    const cause =
      'the page cannot draw the ground that it was made on; the command replay takes it';
    throw new InputError(cause, { file });
  }
  if (recording.timeStep !== TIME_STEP) {
    const cause = `the page takes no steps of ${recording.timeStep} s; the command replay does`;
    throw new InputError(cause, { file });
  }
  const engine = identity.engine as EngineName;
  const { car, mechanism } = identityOf({ engine, model, world: flatWorld() });
  try {
    checkIdentity('recording', identity, { ...identity, car, mechanism });
  } catch (error) {
    throw new InputError(`${(error as Error).message}; give its car with --urdf`, { file });
  }
  return { engine, seed, world: shapeNamed(identity.world) ? 'flat' : bundledWorld(recording) };
}
