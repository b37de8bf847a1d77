// The options that choose the world, its ground, and who else is on it.

import { InvalidArgumentError, Option, type Command } from 'commander';
import { MOST_OPPONENTS } from '../../race/limits.ts';
import type { Surface } from '../../world/ground.ts';
import { SOILS, SURFACES } from '../../world/surfaces.ts';
import { LARGEST_SEED, WORLD_NAMES, type WorldName } from '../../world/worlds.ts';

export interface WorldOptions {
  readonly world?: WorldName;
  readonly seed?: number;
}

/** On the command line a surface's name has hyphens. */
function byName(surfaces: readonly Surface[]): ReadonlyMap<string, Surface> {
  return new Map(surfaces.map((surface) => [surface.name.replaceAll(' ', '-'), surface]));
}

/** A tyre has steady curves only on these. */
export const FIRM_SURFACES = byName(Object.values(SURFACES));
export const ALL_SURFACES = byName([...Object.values(SURFACES), ...Object.values(SOILS)]);

function wholeNumberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}

export function surfaceOption(description: string, choices: ReadonlyMap<string, Surface>): Option {
  return new Option('--surface <name>', description).choices([...choices.keys()]);
}

export function worldOption(description: string): Option {
  return new Option('--world <name>', description).choices(WORLD_NAMES);
}

export function seedOption(description = 'another circuit, rally stage or dunes'): Option {
  return new Option('--seed <n>', description).argParser(wholeNumberUpTo(LARGEST_SEED));
}

export function opponentsOption(): Option {
  return new Option('--opponents <n>', 'race this many cars; takes the exact engine').argParser(
    wholeNumberUpTo(MOST_OPPONENTS),
  );
}

/** A hook for before the action: opponents choose the exact engine. */
export function chooseRaceEngine(command: Command): void {
  const { opponents, engine } = command.opts();
  if (!opponents) return;
  if (engine !== 'exact' && command.getOptionValueSource('engine') === 'cli') {
    command.error(`error: opponents run on the exact engine only; omit --engine ${engine}`);
  }
  command.setOptionValue('engine', 'exact');
}
