// What an environment can be asked for. The options may come from JSON, so all of them are checked.

import { TIME_STEP } from '../engine/engine.ts';
import { InputError } from '../model/errors.ts';

/** Each episode draws a value evenly from the first number to the second. */
export type Range = readonly [least: number, most: number];

export interface EnvironmentOptions {
  /** 1 by default. They do not meet: each has a field of its own. */
  readonly cars?: number;
  /** Hz, 50 by default. It must divide 1000. */
  readonly controlRate?: number;
  /** s after which an episode is cut off; 20 by default. */
  readonly seconds?: number;
  /** Multiplies the tyres' friction; 0.5 to 1 by default. */
  readonly grip?: Range;
  /** As a share of the car's mass; 0 to 0.2 by default. */
  readonly payload?: Range;
  /** 0 is level, and 1 has hills of ±1.5 m and bumps of ±0.15 m; 0 to 1 by default. */
  readonly roughness?: Range;
}

export type Settings = Required<EnvironmentOptions>;

const DEFAULTS: Settings = {
  cars: 1,
  controlRate: 50,
  seconds: 20,
  grip: [0.5, 1],
  payload: [0, 0.2],
  roughness: [0, 1],
};

const MOST_CARS = 4096;

/** The highest hills stay below the tops of the field's solids. */
export const MOST_ROUGHNESS = 2;

function within(value: unknown, least: number, most: number): value is number {
  return typeof value === 'number' && value >= least && value <= most;
}

function demand(holds: boolean, name: string, value: unknown, rule: string): void {
  if (holds) return;
  const shown = Array.isArray(value) ? `[${value.join(', ')}]` : String(value);
  throw new InputError(`${name} must be ${rule}, not ${shown}`);
}

function demandRange(name: string, range: Range, least: number, most: number): void {
  const paired = Array.isArray(range) && range.length === 2;
  const holds = paired && within(range[0], least, most) && within(range[1], range[0], most);
  demand(holds, name, range, `two rising numbers from ${least} to ${most}`);
}

export function settingsFrom(options: EnvironmentOptions): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name] of given) {
    if (Object.hasOwn(DEFAULTS, name)) continue;
    const names = Object.keys(DEFAULTS).join(', ');
    throw new InputError(`there is no option "${name}"; the options are ${names}`);
  }
  const settings: Settings = { ...DEFAULTS, ...Object.fromEntries(given) };
  const { cars, controlRate, seconds } = settings;
  const countable = Number.isInteger(cars) && within(cars, 1, MOST_CARS);
  demand(countable, 'cars', cars, `a whole number from 1 to ${MOST_CARS}`);
  const stepRate = 1 / TIME_STEP;
  const divides = within(controlRate, 1, stepRate) && Number.isInteger(stepRate / controlRate);
  demand(divides, 'the control rate', controlRate, `a number of Hz that divides ${stepRate}`);
  demand(within(seconds, TIME_STEP, Infinity), 'seconds', seconds, `at least ${TIME_STEP}`);
  demandRange('grip', settings.grip, 0.05, 2);
  demandRange('payload', settings.payload, 0, 1);
  demandRange('roughness', settings.roughness, 0, MOST_ROUGHNESS);
  return settings;
}

export function checkSeed(seed: number): void {
  const holds = Number.isInteger(seed) && within(seed, 0, 2 ** 32 - 1);
  demand(holds, 'a seed', seed, `a whole number from 0 to ${2 ** 32 - 1}`);
}
