// What an environment can be asked for. The options may come from JSON, so all of them are checked.

import * as v from 'valibot';
import { TIME_STEP } from '../engine/engine.ts';
import { InputError } from '../model/errors.ts';
import { numberThat, optionsOf, readOptions, wholeNumber } from '../model/options.ts';

/** Each episode draws a value evenly from the first number to the second. */
type Range = readonly [least: number, most: number];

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
  /** Figures of the car, by the names that `setParameters` takes; none by default. */
  readonly parameters?: Readonly<Record<string, Range>>;
}

export type EnvironmentSettings = Required<EnvironmentOptions>;

const MOST_CARS = 4096;

/** The highest hills stay below the tops of the field's solids. */
export const MOST_ROUGHNESS = 2;

const STEP_RATE = 1 / TIME_STEP;

function range(least: number, most: number): v.GenericSchema<Range> {
  return v.custom<Range>(
    (pair) =>
      Array.isArray(pair) &&
      pair.length === 2 &&
      pair.every(Number.isFinite) &&
      least <= pair[0] &&
      pair[0] <= pair[1] &&
      pair[1] <= most,
    `two rising numbers${most < Infinity ? ` from ${least} to ${most}` : ''}`,
  );
}

const CONTROL_RATE = numberThat(
  `a number of Hz that divides ${STEP_RATE}`,
  (rate) => rate >= 1 && rate <= STEP_RATE && Number.isInteger(STEP_RATE / rate),
);
const SECONDS = numberThat(`at least ${TIME_STEP}`, (seconds) => seconds >= TIME_STEP);

const OPTIONS = optionsOf({
  cars: v.optional(wholeNumber(1, MOST_CARS), 1),
  controlRate: v.optional(CONTROL_RATE, 50),
  seconds: v.optional(SECONDS, 20),
  grip: v.optional(range(0.05, 2), [0.5, 1]),
  payload: v.optional(range(0, 1), [0, 0.2]),
  roughness: v.optional(range(0, MOST_ROUGHNESS), [0, 1]),
  parameters: v.optional(
    v.record(v.string(), range(-Infinity, Infinity), 'names, each with a range'),
    {},
  ),
});

export function settingsFrom(options: EnvironmentOptions): EnvironmentSettings {
  return readOptions('createEnvironment', OPTIONS, options);
}

const MOST_SEED = 2 ** 32 - 1;

export function checkSeed(seed: number): void {
  if (Number.isInteger(seed) && seed >= 0 && seed <= MOST_SEED) return;
  throw new InputError(`a seed must be a whole number from 0 to ${MOST_SEED}, not ${seed}`);
}
