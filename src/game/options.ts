// Checks what a game gives to `addCar`, `addLightCar` and their cars' `place`.

import type RAPIER from '@dimforge/rapier3d-compat';
import * as v from 'valibot';
import { InputError } from '../model/errors.ts';
import { FINITE, oneOf, optionsOf, readOptions } from '../model/options.ts';
import { PLACEMENT } from '../sim/arguments.ts';
import type { Host, UpAxis } from './frame.ts';

/** A vector may be any library's, with more members than these. */
const VECTOR = v.custom<RAPIER.Vector>((value) => {
  const { x, y, z } = (value ?? {}) as RAPIER.Vector;
  return [x, y, z].every(Number.isFinite);
}, 'a vector with finite x, y and z');

const SPOT = { position: v.nullish(VECTOR), heading: v.nullish(FINITE) };
const { x: _x, y: _y, ...ABOUT_THE_SPOT } = PLACEMENT.entries;

export const GAME_PLACEMENT = optionsOf({ ...ABOUT_THE_SPOT, ...SPOT });
export const LIGHT_PLACEMENT = optionsOf({ ...SPOT, speed: v.optional(FINITE) });

const OPTIONS = optionsOf({
  rapier: v.optional(v.unknown()),
  world: v.optional(v.unknown()),
  up: v.optional(oneOf(['y', 'z']), 'y'),
  collisionGroups: v.optional(FINITE, 0xffffffff),
  surfaceOf: v.nullish(v.function('a function')),
  ...SPOT,
});

export function readGameOptions(
  caller: string,
  options: unknown,
): Pick<Host, 'rapier' | 'world'> & { up: UpAxis; collisionGroups: number } {
  const { up, collisionGroups, ...given } = readOptions(caller, OPTIONS, options);
  const { rapier, world } = given as Pick<Host, 'rapier' | 'world'>;
  if (!rapier?.World || !(world instanceof rapier.World)) {
    throw new InputError('a car needs `rapier`, the Rapier module, and `world`, one of its worlds');
  }
  return { rapier, world, up, collisionGroups };
}
