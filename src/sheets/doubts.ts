// Rows that may or may not be meant: hidden ones, outdated ones, and those with nearly our names.

import { axlesOf, type Design } from '../design/design.ts';
import { FIELDS, isAxle, isWritten, type Field } from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { InputError, located } from '../model/errors.ts';
import type { Content, Entry, Stranger } from './content.ts';
import { factorOf } from './units.ts';

/** With one of these, a name is of a result or a bound, and not of the setting itself. */
const DERIVED =
  /^(gain|change|range|max\w*|min\w*|limit|compliance|shims?|tolerance|steer|roll|curve|recovery|adjust\w*|\d+)$/;
/** Names too common to be looked for inside longer ones. */
const COMMON = /^(mass|power|bump|jounce|droop|rebound)$/;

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
    const cause = `${doubt}; does it count? Put it in sight among the other rows, or start its name with #`;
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

function fieldLike({ text, unit }: Stranger, lacks: (field: Field) => boolean): Field | undefined {
  const words = wordsOf(text).filter((word) => !isAxle(word));
  if (words.some((word) => DERIVED.test(word))) return undefined;
  return FIELDS.find((field) => {
    if (field.quantity === 'point' || isWritten(field.quantity) || field.key === 'tyre.width')
      return false;
    const fits = unit === '' || factorOf(field.quantity, unit) !== undefined;
    return fits && lacks(field) && field.names.some((name) => resembles(words, name));
  });
}

/** Refuses a row that seems to give a setting for which a default would be taken. */
export function checkStrangers(design: Design, { strangers }: Content): void {
  const axles = axlesOf(design);
  const has = (key: string): boolean => key in design.values;
  for (const stranger of strangers.filter(({ text }) => text.length < 100)) {
    const named = axles.filter((axle) => wordsOf(stranger.text).includes(axle));
    const lacks = ({ key, ofAxle }: Field): boolean => {
      if (ofAxle) return (named.length > 0 ? named : axles).some((axle) => !has(`${axle}.${key}`));
      if (/^tyre\.(radius|diameter)$/.test(key))
        return !has('tyre.radius') && !has('tyre.diameter');
      // Either of these follows from what else the sheet gives.
      if (key === 'car.wheelbase' || (key === 'chassis.mass' && has('car.mass'))) return false;
      return !has(key);
    };
    const field = fieldLike(stranger, lacks);
    if (!field) continue;
    const cause = `is this "${field.names[0]}", which the sheet lacks? Name it so, or start its name with # to set it aside`;
    throw new InputError(cause, stranger.source);
  }
}
