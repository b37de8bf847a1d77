// Checks parsed JSON against a shape, and gives it that shape's type.

import type { Vec3 } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';

/** `at.element` is the path of keys to the value, such as `front.points.lowerOuter`. */
export type Reader<T> = (value: unknown, at: Source) => T;

export function inside(at: Source, key: string | number): Source {
  return { file: at.file, element: at.element ? `${at.element}.${key}` : `${key}` };
}

export function refuse(value: unknown, wanted: string, at: Source): never {
  const found = value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 60);
  throw new InputError(`expected ${wanted}, found ${found}`, at);
}

export function numberThat(wanted: string, holds: (value: number) => boolean): Reader<number> {
  return (value, at) =>
    typeof value === 'number' && Number.isFinite(value) && holds(value)
      ? value
      : refuse(value, wanted, at);
}

export const anyNumber = numberThat('a number', () => true);
export const positive = numberThat('a number above 0', (value) => value > 0);
export const notNegative = numberThat('a number from 0', (value) => value >= 0);

export function between(lower: number, upper: number): Reader<number> {
  const wanted = `a number from ${lower} to ${upper}`;
  return numberThat(wanted, (value) => value >= lower && value <= upper);
}

export const text: Reader<string> = (value, at) =>
  typeof value === 'string' && value !== '' ? value : refuse(value, 'text', at);

export function optional<T>(item: Reader<T>, fallback: T): Reader<T> {
  return (value, at) => (value === undefined ? fallback : item(value, at));
}

export function oneOf<const T extends string>(choices: readonly T[]): Reader<T> {
  return (value, at) =>
    choices.find((one) => one === value) ?? refuse(value, choices.join(' or '), at);
}

export function listOf<T>(item: Reader<T>): Reader<readonly T[]> {
  return (value, at) =>
    Array.isArray(value)
      ? value.map((entry, i) => item(entry, inside(at, i)))
      : refuse(value, 'a list', at);
}

export function tripleOf(item: Reader<number>): Reader<Vec3> {
  return (value, at) => {
    if (!Array.isArray(value) || value.length !== 3) refuse(value, '[x, y, z]', at);
    const [x, y, z] = listOf(item)(value, at);
    return [x, y, z];
  };
}

export const anyObject: Reader<Record<string, unknown>> = (value, at) =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : refuse(value, 'an object', at);

/** An object with exactly these keys, so that a misspelt one is not passed over. */
export function objectOf<T>(shape: { [Key in keyof T]: Reader<T[Key]> }): Reader<Readonly<T>> {
  const keys = Object.keys(shape) as (keyof T & string)[];
  return (value, at) => {
    const fields = anyObject(value, at);
    const stray = Object.keys(fields).find((key) => !Object.hasOwn(shape, key));
    if (stray !== undefined) {
      throw new InputError(`unknown key; the keys here are ${keys.join(', ')}`, inside(at, stray));
    }
    const entries = keys.map((key) => [key, shape[key](fields[key], inside(at, key))]);
    return Object.fromEntries(entries) as T;
  };
}

/** An object with exactly these keys, all of one kind. */
export function recordOf<T>(keys: readonly string[], item: Reader<T>): Reader<Record<string, T>> {
  return objectOf<Record<string, T>>(Object.fromEntries(keys.map((key) => [key, item])));
}
