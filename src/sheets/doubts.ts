// Rows that may or may not be meant: hidden ones, outdated ones, and those with nearly our names.

import { axlesOf, type Design } from '../design/design.ts';
import {
  fieldOf,
  FIELDS,
  isAxle,
  isWritten,
  type DesignField,
  type Quantity,
} from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { InputError, located } from '../model/errors.ts';
import type { Content, Entry, Stranger } from './content.ts';
import { factorOf } from './units.ts';

/** With one of these, a name is of a result or a bound, and not of the setting itself. */
const DERIVED =
  /^(gain|change|range|max\w*|min\w*|limit|compliance|shims?|tolerance|steer|roll|curve|recovery|adjust\w*|\d+)$/;
/** Names too common to be looked for inside longer ones. */
const COMMON = /^(mass|power|bump|jounce|droop|rebound)$/;

/** Figures that people give in place of a setting: their plain words, their kind, and that setting. */
const STAND_INS: readonly (readonly [RegExp, Quantity, string])[] = [
  [/^(wheel )?rate$|^(coil |main )?(damper|springs)\b/, 'stiffness', 'ride.springRate'],
  [/^(?!.*\b(roll|pitch|hop|unsprung)\b).*freq/, 'frequency', 'ride.frequency'],
  [
    /^(?!.*\b(unsprung|driver|engine)\b).*centre mass.* (above|ground|vertical|h)\b/,
    'length',
    'car.height',
  ],
  [
    /^(?!.*\b(unsprung|driver|engine)\b).*centre mass.* (from|behind|ahead|longitudinal)\b/,
    'length',
    'car.frontShare',
  ],
  [/^((axle|corner|left|right) )+(mass|load)$|^mass( axle)?$/, 'mass', 'car.frontShare'],
  [
    /^mass( split| distribution| bias| percent\w*| fraction| balance| axle)?$/,
    'share',
    'car.frontShare',
  ],
  [/^brak\w+( split| distribution| ratio| proportion\w*)?$/, 'share', 'brakes.frontShare'],
];
/** Keys that say the same thing in different ways. */
const ALIKE = [
  ['tyre.radius', 'tyre.diameter'],
  ['car.mass', 'chassis.mass'],
  ['ride.springRate', 'ride.frequency'],
  ['car.height', 'car.centreOfMass', 'chassis.centreOfMass'],
  ['car.frontShare', 'car.centreOfMass', 'chassis.centreOfMass'],
];
/** The one point whose lack changes a linkage without an error. */
const ROCKER_AXIS = 'points.rockerAxis';

/** Without the entries in doubt that others replace. A point that nothing replaces is needed. */
export function withoutDoubts(content: Content): Content {
  const sure = content.entries.filter(({ doubt }) => !doubt);
  if (!sure.some(({ field }) => field.quantity === 'point')) return content;
  const keyOf = ({ field }: Entry, axle?: string): string => `${field.ofAxle && axle} ${field.key}`;
  const given = new Set(sure.map((entry) => keyOf(entry, entry.axle)));
  const notes = new Set(content.notes);
  const entries = content.entries.filter((entry) => {
    const { doubt, source, field, axle } = entry;
    if (!doubt) return true;
    const rivals = axle ? [axle, undefined] : [undefined, 'front', 'rear'];
    if (rivals.some((one) => given.has(keyOf(entry, one)))) {
      notes.add(located(source, `${doubt}, and is set aside.`));
      return false;
    }
    if (field.ofAxle && field.quantity === 'point') return true;
    const cause = `${doubt}; does it count? If so, show it among the other rows with no such mark; if not, start its name with #`;
    throw new InputError(cause, source);
  });
  return { ...content, entries, notes: [...notes] };
}

/** Whether one letter added, dropped, changed or swapped with the next makes one word the other. */
function isSlip(a: string, b: string): boolean {
  if (a === b || Math.max(a.length, b.length) < 4) return a === b;
  const at = [...a].findIndex((letter, i) => letter !== b[i]);
  if (at < 0) return b.length === a.length + 1;
  const [x, y] = [a.slice(at), b.slice(at)];
  const swapped = x[1] + x[0] + x.slice(2);
  return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || swapped === y;
}

function resembles(words: readonly string[], name: string): boolean {
  const own = wordsOf(name).filter((word) => !isAxle(word));
  const found = own.filter((word) => words.some((other) => isSlip(word, other)));
  if (found.length < own.length) return false;
  return (
    words.length === own.length || (!COMMON.test(own.join(' ')) && words.length <= own.length + 2)
  );
}

function fieldLike(
  { text, unit }: Stranger,
  lacks: (field: DesignField) => boolean,
): DesignField | undefined {
  const words = wordsOf(text).filter((word) => !isAxle(word));
  const plain = words.join(' ');
  const fits = (quantity: Quantity): boolean => factorOf(quantity, unit) !== undefined;
  const [, , key] = STAND_INS.find(([name, quantity]) => name.test(plain) && fits(quantity)) ?? [];
  if (key && lacks(fieldOf(key)!)) return fieldOf(key);
  if (/^rocker.* axis/.test(plain) && lacks(fieldOf(ROCKER_AXIS)!)) return fieldOf(ROCKER_AXIS);
  if (words.some((word) => DERIVED.test(word))) return undefined;
  return FIELDS.find((field) => {
    const { quantity, names } = field;
    if (quantity === 'point' || isWritten(quantity) || field.key === 'tyre.width') return false;
    const like = (unit === '' || fits(quantity)) && lacks(field);
    return like && names.some((name) => resembles(words, name));
  });
}

/** Whether the design has no value for a field on one of these axles, in any of its forms. */
function lacksField(
  { values }: Design,
  { key, ofAxle }: DesignField,
  axles: readonly string[],
): boolean {
  const forms = ALIKE.find((keys) => keys.includes(key)) ?? [key];
  const lacks = (prefix: string): boolean => !forms.some((one) => prefix + one in values);
  if (key === ROCKER_AXIS)
    return axles.some((axle) => `${axle}.points.rockerPivot` in values && lacks(`${axle}.`));
  // The points tell the wheelbase.
  return ofAxle ? axles.some((axle) => lacks(`${axle}.`)) : key !== 'car.wheelbase' && lacks('');
}

/** Refuses a row that seems to give a setting for which a default would be taken. */
export function checkStrangers(design: Design, { strangers }: Content): void {
  const axles = axlesOf(design);
  // Numbered names, as in a log of thousands of rows, are all judged alike.
  const kinds = new Map(
    strangers.toReversed().map((one) => [`${one.unit} ${one.text.replace(/\d+/g, '0')}`, one]),
  );
  for (const stranger of [...kinds.values()].toReversed().filter(({ text }) => text.length < 100)) {
    const named = axles.filter((axle) => wordsOf(stranger.text).includes(axle));
    const field = fieldLike(stranger, (one) =>
      lacksField(design, one, named.length > 0 ? named : axles),
    );
    if (!field) continue;
    const cause = `is this "${field.names[0]}", which the sheet lacks? Give it under that name, or start its name with # to set it aside`;
    throw new InputError(cause, stranger.source);
  }
}
