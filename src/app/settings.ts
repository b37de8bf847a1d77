// What the page's address may ask for, as in `?world=flat&camera=2`.

import { InputError } from '../model/errors.ts';
import { MOST_OPPONENTS } from '../race/limits.ts';
import { ENGINE_NAMES, type EngineName } from '../sim/api.ts';
import { CAMERA_NAMES } from '../view/cameras/camera-rig.ts';
import type { Quality } from '../view/frame.ts';
import { DEFAULT_SEEDS, LARGEST_SEED, WORLD_NAMES, type WorldName } from '../world/worlds.ts';

const MAX_GRASS = 4;

export interface PageSettings {
  /** In place of the car that the server gives out: the one that the workshop last built. */
  readonly car?: 'workshop';
  readonly world: WorldName;
  /** The world's usual one if absent. */
  readonly seed?: number;
  readonly opponents: number;
  /** Chosen to suit the car if absent. */
  readonly engine?: EngineName;
  /** A multiple of the usual number of tufts. */
  readonly grass: number;
  /** Chosen to suit the graphics card if absent. */
  readonly quality?: Quality;
  readonly camera: number;
  /** m past the start line at which the car is put down, or the yard, and its m/s there. */
  readonly at?: number | 'yard';
  readonly speed: number;
  readonly autopilot: boolean;
  readonly forces: boolean;
  readonly paused: boolean;
  /** Whether the panels show. */
  readonly hud: boolean;
  /** Makes the page a still: the autopilot drives for this many 1/60 s, and one frame is drawn. */
  readonly frames?: number;
  /** A fixed camera: x, y and z in m, then yaw and pitch in degrees. */
  readonly view?: readonly number[];
}

export type WorldChoice = Pick<PageSettings, 'world' | 'seed'>;

/** The seed, if it gives another world than the usual one of that name. */
export function unusualSeed({ world, seed }: WorldChoice): number | undefined {
  return world === 'flat' || seed === DEFAULT_SEEDS[world] ? undefined : seed;
}

/** The server's `defaults` hold unless the address gives others, or asks for what they do not suit. */
function withDefaults(address: URLSearchParams, defaults: Record<string, string>): URLSearchParams {
  const query = new URLSearchParams(defaults);
  if (address.has('world')) for (const name of ['seed', 'at', 'opponents']) query.delete(name);
  if (Number(address.get('opponents')) > 0) for (const name of ['engine', 'at']) query.delete(name);
  for (const [name, value] of address) query.set(name, value);
  return query;
}

function checkRace({ opponents, engine, world, at, speed }: PageSettings): void {
  const refuse = (cause: string): never => {
    throw new InputError(`"opponents=${opponents}" in the address: ${cause}`);
  };
  if (engine !== 'exact') refuse(`they run on the exact engine only; omit "engine=${engine}"`);
  if (world === 'flat') refuse('a race needs a track, and the flat world has none');
  if (at !== undefined || speed !== 0) refuse('a race starts on the grid; omit "at" and "speed"');
}

export function readSettings(
  address: URLSearchParams,
  defaults: Record<string, string> = {},
): PageSettings {
  const query = withDefaults(address, defaults);
  const refuse = (name: string, wanted: string): never => {
    throw new InputError(`"${name}=${query.get(name)}" in the address: give ${wanted}`);
  };
  const choice = <T extends string>(name: string, choices: readonly T[]): T | undefined => {
    if (!query.has(name)) return undefined;
    return choices.find((one) => one === query.get(name)) ?? refuse(name, choices.join(' or '));
  };
  const number = (name: string, least: number, most: number): number | undefined => {
    if (!query.has(name)) return undefined;
    const value = Number(query.get(name) || NaN);
    return value >= least && value <= most ? value : refuse(name, `${least} to ${most}`);
  };
  const whole = (name: string, most: number): number | undefined => {
    const value = Number(query.get(name) || NaN);
    if (Number.isInteger(value) && value >= 0 && value <= most) return value;
    return query.has(name) ? refuse(name, `a whole number from 0 to ${most}`) : undefined;
  };
  const flag = (name: string, otherwise = false): boolean =>
    query.has(name) ? query.get(name) !== '0' : otherwise;

  const view = query.get('view')?.split(',').map(Number);
  if (view && !(view.length === 5 && view.every(Number.isFinite))) {
    refuse('view', 'X,Y,Z,YAW,PITCH');
  }
  const cameras = CAMERA_NAMES.map((_, mode) => String(mode));
  const opponents = whole('opponents', MOST_OPPONENTS) ?? 0;
  const settings: PageSettings = {
    car: choice('car', ['workshop']),
    world: choice('world', WORLD_NAMES) ?? 'circuit',
    seed: whole('seed', LARGEST_SEED),
    opponents,
    engine: choice('engine', ENGINE_NAMES) ?? (opponents > 0 ? 'exact' : undefined),
    grass: number('grass', 0, MAX_GRASS) ?? 1,
    quality: choice('quality', ['full', 'light']),
    camera: Number(choice('camera', cameras) ?? 0),
    at: query.get('at') === 'yard' ? 'yard' : number('at', -1e6, 1e6),
    speed: number('speed', -100, 100) ?? 0,
    autopilot: flag('autopilot'),
    forces: flag('forces'),
    paused: flag('paused'),
    hud: flag('hud', true),
    frames: number('frames', 0, Number.MAX_SAFE_INTEGER),
    view,
  };
  if (opponents > 0) checkRace(settings);
  return settings;
}
