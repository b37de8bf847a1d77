// Python's values. An int is a bigint and a float a number, since `2` and `2.0` make different names.

import { XacroError, type Budget } from '../budget.ts';

export type Dictionary = Map<PythonValue, PythonValue>;

export type Builtin = (values: PythonValue[], named: Dictionary) => PythonValue;

/** What a dot looks into: `math`, or a file that was included with `ns`. */
export interface Namespace {
  get(name: string): PythonValue | undefined;
}

export type PythonValue =
  bigint | number | boolean | string | null | PythonValue[] | Dictionary | Builtin | Namespace;

const INTEGER = /^\s*[+-]?\d+\s*$/;
const FLOAT = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;
const INFINITE = /^\s*[+-]?inf(inity)?\s*$/i;
const LARGEST_INTEGER = 1e40;
/** Characters. A longer text is not searched for a number, which the budget does not count. */
const LONGEST_NUMBER = 400;

function isInteger(text: string): boolean {
  return text.length <= LONGEST_NUMBER && INTEGER.test(text);
}

export function isNumeric(value: PythonValue): value is bigint | number | boolean {
  return typeof value === 'bigint' || typeof value === 'number' || typeof value === 'boolean';
}

/** For messages. */
export function describe(value: PythonValue): string {
  if (typeof value === 'string') return `the text "${value.slice(0, 60)}"`;
  if (isNumeric(value) || value === null) return scalarText(value);
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Map) return 'a dictionary';
  return typeof value === 'function' ? 'a function' : 'a namespace';
}

export function toFloat(value: PythonValue): number {
  if (isNumeric(value)) return Number(value);
  throw new XacroError(`${describe(value)} is not a number`);
}

/** Drops any fraction. */
export function toInteger(value: PythonValue): bigint {
  const written = typeof value === 'string' && isInteger(value);
  const number = written ? Number(value) : toFloat(value);
  if (!(Math.abs(number) <= LARGEST_INTEGER)) throw new XacroError('a whole number is too large');
  return BigInt(written || typeof value === 'bigint' ? value : Math.trunc(number));
}

export function parseFloatText(text: string): number | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  if (INFINITE.test(text)) return text.includes('-') ? -Infinity : Infinity;
  return FLOAT.test(text) ? Number(text) : undefined;
}

/** What xacro makes of the text of a property or a parameter. */
export function fromLiteral(value: PythonValue): PythonValue {
  if (typeof value !== 'string') return value;
  if (value.length >= 2 && value.startsWith("'") && value.endsWith("'")) return value.slice(1, -1);
  if (isInteger(value)) return toInteger(value);
  if (/^([Tt]rue|[Ff]alse)$/.test(value)) return value.endsWith('rue');
  return parseFloatText(value) ?? value;
}

export function isTrue(value: PythonValue): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return value instanceof Map ? value.size > 0 : Boolean(value);
}

/** A copy of what a `for` would go through. */
export function itemsOf(value: PythonValue, budget: Budget): PythonValue[] {
  if (typeof value !== 'string' && !Array.isArray(value) && !(value instanceof Map)) {
    throw new XacroError(`${describe(value)} is not a list`);
  }
  budget.spend(value instanceof Map ? value.size : value.length);
  return [...(value instanceof Map ? value.keys() : value)];
}

function floatText(value: number): string {
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace('inity', '');
  const size = Math.abs(value);
  if (size >= 1e16 || (size > 0 && size < 1e-4)) {
    return value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
  }
  if (Object.is(value, -0)) return '-0.0';
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

function scalarText(value: bigint | number | boolean | null): string {
  if (typeof value === 'number') return floatText(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return String(value ?? 'None');
}

/** Python's `str`. */
export function toText(value: PythonValue, budget: Budget): string {
  if (typeof value === 'string') {
    budget.spendOnText(value.length);
    return value;
  }
  if (isNumeric(value) || value === null) return toText(scalarText(value), budget);
  const shown = (item: PythonValue): string => {
    const text = budget.nested(() => toText(item, budget));
    return typeof item === 'string' ? `'${text}'` : text;
  };
  if (Array.isArray(value)) return `[${value.map(shown).join(', ')}]`;
  if (!(value instanceof Map)) throw new XacroError(`${describe(value)} cannot be written as text`);
  return `{${[...value].map(([key, item]) => `${shown(key)}: ${shown(item)}`).join(', ')}}`;
}
