// Checks the options that a caller gives to the library. Each schema's message is its rule, in words
// that follow "must be".

import { closestMatch } from 'leven';
import * as v from 'valibot';
import { InputError } from './errors.ts';

/** The one of `known` that `name` is a slip for, if any. */
export function nearestName(
  name: string,
  known: readonly string[],
  maxDistance: number = Math.max(name.length > 3 ? 2 : 1, Math.floor(name.length / 3)),
): string | undefined {
  const plain = known.map((one) => one.toLowerCase());
  const match = closestMatch(name.toLowerCase(), plain, { maxDistance });
  return match === undefined ? undefined : known[plain.indexOf(match)];
}

/** `within` is the path to a nested object, with its last dot. */
export function unknownOption(
  caller: string,
  name: string,
  known: readonly string[],
  within = '',
): InputError {
  const nearest = nearestName(name, known);
  const hint = nearest ? `did you mean "${within}${nearest}"?` : `there are ${known.join(', ')}`;
  return new InputError(`${caller}: there is no option "${within}${name}"; ${hint}`);
}

/** For what is given in every step, since it allocates nothing. It leaves the values unchecked. */
export function checkKeys(
  caller: string,
  given: object,
  known: readonly string[],
  within = '',
): void {
  for (const name in given) {
    if (!known.includes(name)) throw unknownOption(caller, name, known, within);
  }
}

/** An object with no keys but these. The message of a wrong key lists them, for `readOptions`. */
export function optionsOf<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, ({ expected }) =>
    expected === 'never'
      ? Object.keys(entries).join()
      : expected === 'Object'
        ? 'an object'
        : 'given',
  );
}

export function numberThat(
  rule: string,
  holds: (value: number) => boolean,
): v.GenericSchema<number> {
  return v.custom<number>((value) => typeof value === 'number' && holds(value), rule);
}

export const FINITE = numberThat('a finite number', Number.isFinite);
export const POSITIVE = numberThat('a number above 0', (value) => value > 0 && value < Infinity);
export const NOT_NEGATIVE = numberThat('0 or more', (value) => value >= 0 && value < Infinity);

export function wholeNumber(least: number, most: number): v.GenericSchema<number> {
  const rule = `a whole number from ${least} ${most < Infinity ? `to ${most}` : 'up'}`;
  return numberThat(rule, (value) => Number.isInteger(value) && value >= least && value <= most);
}

/** An array, or a typed one, of `count` finite numbers. */
export function numbers(count: number): v.GenericSchema<ArrayLike<number>> {
  return v.custom<ArrayLike<number>>((value) => {
    const list = value as ArrayLike<number> | undefined;
    return list?.length === count && Array.from(list).every(Number.isFinite);
  }, `${count} finite numbers`);
}

export function oneOf<const Name extends string>(names: readonly Name[]): v.GenericSchema<Name> {
  return v.picklist(names, names.map((name) => `"${name}"`).join(' or '));
}

function shown(issue: v.GenericIssue): string {
  return Array.isArray(issue.input) ? `[${issue.input.slice(0, 8).join(', ')}]` : issue.received;
}

/** The options with their defaults, or an `InputError`. `caller` is the function's public name. */
export function readOptions<Schema extends v.GenericSchema>(
  caller: string,
  schema: Schema,
  given: unknown,
): v.InferOutput<Schema> {
  const { issues, output } = v.safeParse(schema, given);
  if (!issues) return output;
  // A misspelt key also leaves the right one missing, and is the cause.
  const stray = issues.find(({ expected }) => expected === 'never');
  const issue = stray ?? issues[0];
  const path = v.getDotPath(issue) ?? 'the options';
  if (stray) {
    const name = String(stray.input);
    throw unknownOption(caller, name, stray.message.split(','), path.slice(0, -name.length));
  }
  const got = issue.input === undefined ? '' : `, not ${shown(issue)}`;
  throw new InputError(`${caller}: ${path} must be ${issue.message}${got}`);
}
