// What the page's address may ask for, as in `?world=flat&camera=2`.

import { InputError } from '../model/errors.ts';
import { ENGINE_NAMES, type EngineName } from '../sim/api.ts';
import { CAMERA_NAMES } from '../view/cameras/camera-rig.ts';
import type { Quality } from '../view/frame.ts';

const MAX_GRASS = 4;

export interface Settings {
  readonly world: 'circuit' | 'flat';
  readonly engine: EngineName;
  /** A multiple of the usual number of tufts. */
  readonly grass: number;
  /** Chosen to suit the graphics card if absent. */
  readonly quality?: Quality;
  readonly camera: number;
  /** m past the start line at which the car is put down, and its m/s there. */
  readonly at?: number;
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

export function readSettings(query: URLSearchParams): Settings {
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
  const flag = (name: string, otherwise = false): boolean =>
    query.has(name) ? query.get(name) !== '0' : otherwise;

  const view = query.get('view')?.split(',').map(Number);
  if (view && !(view.length === 5 && view.every(Number.isFinite))) {
    refuse('view', 'X,Y,Z,YAW,PITCH');
  }
  const cameras = CAMERA_NAMES.map((_, mode) => String(mode));
  return {
    world: choice('world', ['circuit', 'flat']) ?? 'circuit',
    engine: choice('engine', ENGINE_NAMES) ?? 'rapier',
    grass: number('grass', 0, MAX_GRASS) ?? 1,
    quality: choice('quality', ['full', 'light']),
    camera: Number(choice('camera', cameras) ?? 0),
    at: number('at', -1e6, 1e6),
    speed: number('speed', -100, 100) ?? 0,
    autopilot: flag('autopilot'),
    forces: flag('forces'),
    paused: flag('paused'),
    hud: flag('hud', true),
    frames: number('frames', 0, Number.MAX_SAFE_INTEGER),
    view,
  };
}
