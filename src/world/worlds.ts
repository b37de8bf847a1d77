// The worlds that have names, and how each is made from a seed.

import { InputError } from '../model/errors.ts';
import type { Circuit } from './circuit.ts';
import { generateDunes } from './dunes/generate.ts';
import { BUNDLED_SEED, generateCircuit } from './generate/generate.ts';
import { generateRally } from './rally/generate.ts';
import { madeBy } from './recipe.ts';

export const WORLD_NAMES = ['circuit', 'flat', 'rally', 'sand'] as const;

export type WorldName = (typeof WORLD_NAMES)[number];
export type GeneratedWorldName = Exclude<WorldName, 'flat'>;

/** Seeds are whole numbers from 0 to this. */
export const LARGEST_SEED = 0xffff_ffff;

export const DEFAULT_SEEDS: Readonly<Record<GeneratedWorldName, number>> = {
  circuit: BUNDLED_SEED,
  rally: 1,
  sand: 1,
};

const GENERATORS: Readonly<Record<GeneratedWorldName, (seed: number) => Circuit>> = {
  circuit: generateCircuit,
  rally: generateRally,
  sand: generateDunes,
};

/** Takes a few seconds. */
export function generateWorld(
  name: GeneratedWorldName,
  seed: number = DEFAULT_SEEDS[name],
): Circuit {
  if (!Object.hasOwn(GENERATORS, name)) {
    const known = Object.keys(GENERATORS).join(', ');
    throw new InputError(`there is no generated world "${name}"; there are ${known}`);
  }
  if (!Number.isInteger(seed) || seed < 0 || seed > LARGEST_SEED) {
    throw new InputError(`a seed is a whole number from 0 to ${LARGEST_SEED}, not ${String(seed)}`);
  }
  return madeBy('generateWorld', [name, seed], GENERATORS[name](seed));
}
