// The tuning that the browser keeps for each car.

import type { AssistName } from '../../model/power-settings.ts';
import { recall, store, type Format } from '../storage.ts';

/**
 * The figures that differ from the file's, in SI units, by name, such as `front springs`. They are
 * the figures themselves, and say nothing of how a model takes them. Browsers hold these names.
 */
export type TunedFigures = Readonly<Record<string, number>>;
/** By the car's name. */
export type Tunings = Readonly<Record<string, TunedFigures>>;
/** An assist that is absent is as the car's file has it. */
export type Assists = Partial<Record<AssistName, boolean>>;

export const TUNING_KEY = 'tuning';

const FORMAT: Format<Tunings> = {
  version: 1,
  title: 'Your tuning',
  fits: (content): content is Tunings =>
    content instanceof Object &&
    Object.values(content).every(
      (tuning) => tuning instanceof Object && Object.values(tuning).every(Number.isFinite),
    ),
};

export function recallTunings(): Tunings {
  return recall(TUNING_KEY, FORMAT) ?? {};
}

export function recallTuning(car: string): TunedFigures {
  return new Map(Object.entries(recallTunings())).get(car) ?? {};
}

export function storeTuning(car: string, tuning: TunedFigures): void {
  const all = Object.entries({ ...recallTunings(), [car]: tuning });
  const tuned = all.filter(([, figures]) => Object.keys(figures).length > 0);
  store(TUNING_KEY, FORMAT, Object.fromEntries(tuned));
}

export function isSameTuning(a: TunedFigures, b: TunedFigures): boolean {
  return Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}

/** Says which of the car's kept figures are `applied`, and which are not. Empty if it has none. */
export function tuningText(car: string, applied: TunedFigures): string {
  const used = Object.keys(applied);
  const unused = Object.keys(recallTuning(car)).filter((name) => !used.includes(name));
  const sentences = [
    used.length > 0 && `Your tuning stands in for the file’s ${used.join(', ')}. U shows it.`,
    unused.length > 0 &&
      `Your tuning of ${unused.join(', ')} is kept, but this car does not use it.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
