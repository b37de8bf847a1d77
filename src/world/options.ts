// What a caller may say of a surface, a spot and a world.

import * as v from 'valibot';
import {
  checkKeys,
  FINITE,
  nearestName,
  NOT_NEGATIVE,
  optionsOf,
  POSITIVE,
  unknownOption,
} from '../model/options.ts';
import type { Surface } from './ground.ts';
import type { World } from './world.ts';

const SOIL = optionsOf({
  exponent: NOT_NEGATIVE,
  cohesiveModulus: FINITE,
  frictionalModulus: FINITE,
  cohesion: NOT_NEGATIVE,
  frictionAngle: NOT_NEGATIVE,
  shearModulus: POSITIVE,
  digging: NOT_NEGATIVE,
});

export const SURFACE = optionsOf({
  name: v.optional(v.string('text')),
  grip: NOT_NEGATIVE,
  peakSlip: v.optional(POSITIVE),
  fallOff: v.optional(NOT_NEGATIVE),
  rollingResistance: NOT_NEGATIVE,
  soil: v.optional(SOIL),
});

const SURFACE_KEYS = Object.keys(SURFACE.entries);
const SOIL_KEYS = Object.keys(SOIL.entries);

/** For a surface that the caller's function gives during a step. It allocates nothing. */
export function checkSurfaceKeys(caller: string, surface: Surface): Surface {
  checkKeys(caller, surface, SURFACE_KEYS);
  if (surface.soil) checkKeys(caller, surface.soil, SOIL_KEYS, 'soil.');
  return surface;
}

export const SPOT = optionsOf({
  x: v.nullish(FINITE),
  y: v.nullish(FINITE),
  heading: v.nullish(FINITE),
});

const WORLD_PARTS = ['name', 'ground', 'solids', 'props', 'obstacles', 'track', 'start'];

export const WORLD = v.custom<World>(
  (world) => typeof (world as World | undefined)?.ground?.sample === 'function',
  'a world, such as flatWorld() gives',
);

/** A world may carry its maker's own data, so a key is refused only if it is a slip for one of ours. */
export function checkWorld(caller: string, world: World): void {
  for (const key of Object.keys(world)) {
    const meant = nearestName(key, WORLD_PARTS, 1);
    if (!meant || meant === key) continue;
    throw unknownOption(caller, key, WORLD_PARTS, 'world.');
  }
  if (world.start) checkKeys(caller, world.start, Object.keys(SPOT.entries), 'world.start.');
}
