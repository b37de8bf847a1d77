// What was read from a sheet, what was set aside and what was assumed, for its author to check.

import { completeTable } from '../design/complete.ts';
import { axlesOf, isWholeCar, pointsOf, templateOf, tyreRadiusOf } from '../design/design.ts';
import type { Convention, Design, DesignValue, LengthUnit } from '../design/design.ts';
import { fieldOf, nameOf } from '../design/fields.ts';
import { asWritten } from './write-sheet.ts';

export interface Account {
  readonly convention: Convention;
  /** The settings that the sheet gives, by key and in the units of `Design.values`. */
  readonly given: Readonly<Record<string, DesignValue>>;
  /** The same for what it does not give, as far as that bears on suspension curves. */
  readonly assumed: Readonly<Record<string, DesignValue>>;
  /** Rows and columns that were set aside, and signs that were turned, each naming its place. */
  readonly notes: readonly string[];
  /** All of this as sentences, in the sheet's own units. */
  readonly lines: readonly string[];
}

const UNIT_NAMES: Readonly<Record<LengthUnit, string>> = {
  mm: 'millimetres',
  cm: 'centimetres',
  m: 'metres',
  in: 'inches',
};
const MOST_NOTES = 30;
const BEARS_ON_CURVES =
  /^car\.|\.(template|camberDeg|toeDeg|frontShare|lockDeg|frequency|\w+Travel)$|^tyre\.(radius|radialStiffness)$/;

function assumedOf(design: Design): Record<string, DesignValue> {
  if (isWholeCar(design)) {
    const all = Object.entries(completeTable(design).assumed);
    return Object.fromEntries(all.filter(([key]) => BEARS_ON_CURVES.test(key)));
  }
  const taken = axlesOf(design).flatMap((axle): [string, DesignValue][] => [
    [`${axle}.template`, templateOf(design, axle)],
    [`${axle}.camberDeg`, 0],
    [`${axle}.toeDeg`, 0],
  ]);
  const radius = tyreRadiusOf(design);
  if (radius && !('tyre.diameter' in design.values)) taken.push(['tyre.radius', radius]);
  return Object.fromEntries(taken.filter(([key]) => !(key in design.values)));
}

function listed(design: Design, values: Readonly<Record<string, DesignValue>>): string {
  const parts = Object.entries(values).map(([key, value]) => {
    const { quantity } = fieldOf(key)!;
    const [figure, unit] =
      quantity === 'share' ? [100 * Number(value), '%'] : asWritten(design, quantity, value);
    const shown = typeof figure === 'number' ? Number(figure.toPrecision(4)) : figure;
    return `${nameOf(key)} ${shown} ${unit}`.trim();
  });
  return parts.join(', ');
}

/** The names of what was assumed, with whole families of minor settings in a word. */
export function assumedNames(keys: readonly string[]): string[] {
  const families: [RegExp, string][] = [
    [/\.masses\./, "parts' masses"],
    [/^tyre\.(?!radius|grip|radialStiffness)/, 'tyre details'],
    [/^(body\.|chassis\.colliders)/, 'body shape'],
    [/[iI]nertia/, 'inertias'],
    [/^stops\./, 'bump and droop stops'],
    [/^steering\.(?!lock)/, 'steering gear'],
    [/^brakes\./, 'brakes'],
  ];
  const names = keys.map(
    (key) => families.find(([family]) => family.test(key))?.[1] ?? nameOf(key),
  );
  return [...new Set(names)];
}

function settingsOf({ values }: Design): Record<string, DesignValue> {
  const isSetting = (key: string): boolean => (fieldOf(key)?.quantity ?? 'point') !== 'point';
  return Object.fromEntries(Object.entries(values).filter(([key]) => isSetting(key)));
}

/** Sentences on what the sheet gives, and on what in it was set aside. */
export function readingOf(design: Design): string[] {
  const { units, forward, up } = design.convention;
  const { notes = [] } = design;
  const counts = axlesOf(design).map(
    (axle) => `${Object.keys(pointsOf(design, axle)).length} ${axle}`,
  );
  // A table in JSON gives every setting, so a list of them would tell nothing.
  const settings = 'version' in design.values ? '' : listed(design, settingsOf(design));
  return [
    `Read in ${UNIT_NAMES[units]}, with ${forward} forward and ${up} up: ${counts.join(' and ')} points.`,
    ...(settings ? [`Given: ${settings}.`] : []),
    ...notes.slice(0, MOST_NOTES),
    ...(notes.length > MOST_NOTES
      ? [`${notes.length - MOST_NOTES} more notes are in --json.`]
      : []),
  ];
}

/** Throws an `InputError` where the design is of a whole car that cannot be built. */
export function accountOf(design: Design): Account {
  const assumed = assumedOf(design);
  const list = listed(design, assumed);
  return {
    convention: design.convention,
    given: settingsOf(design),
    assumed,
    notes: design.notes ?? [],
    lines: [...readingOf(design), ...(list ? [`Assumed: ${list}.`] : [])],
  };
}
