// The design table's `power`: the driveline and the assists, which go into the URDF as they are.

import { InputError } from '../model/errors.ts';
import { findConflict, POWER_RULES, type Rule } from '../model/power-rules.ts';
import type { PowerSettings } from '../model/power-settings.ts';
import { anyObject, inside, listOf, numberThat, refuse, type Reader } from './readers.ts';

function valueOf(rule: Rule): Reader<unknown> {
  if (rule.kind === 'switch') {
    return (value, at) => (typeof value === 'boolean' ? value : refuse(value, 'true or false', at));
  }
  if (rule.kind === 'word') {
    const wanted = `one of ${rule.words.join(', ')}`;
    return (value, at) => rule.words.find((word) => word === value) ?? refuse(value, wanted, at);
  }
  const number = numberThat(`a number that is ${rule.text}`, rule.holds);
  if (rule.kind === 'number') return number;
  return (value, at) => {
    const list = listOf(number)(value, at);
    return list.length > 0 ? list : refuse(value, 'at least one number', at);
  };
}

/** An object with any of the keys of `shape`, and no others. */
function someOf<T>(
  shape: Readonly<Record<string, T>>,
  readerOf: (entry: T) => Reader<unknown>,
): Reader<object> {
  return (value, at) => {
    const entries = Object.entries(anyObject(value, at)).map(([key, field]) => {
      if (Object.hasOwn(shape, key)) return [key, readerOf(shape[key])(field, inside(at, key))];
      const keys = Object.keys(shape).join(', ');
      throw new InputError(`unknown key; the keys here are ${keys}`, inside(at, key));
    });
    return Object.fromEntries(entries);
  };
}

const sections = someOf<Record<string, Rule>>(POWER_RULES, (rules) => someOf(rules, valueOf));

export const powerSettings: Reader<PowerSettings> = (value = {}, at) => {
  const settings: PowerSettings = sections(value, at);
  const conflict = findConflict(settings, (name) => name);
  if (conflict) throw new InputError(conflict.cause, inside(at, conflict.section));
  return settings;
};
