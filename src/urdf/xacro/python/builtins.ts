// Every name that an expression may use besides the file's own. None reaches outside the expansion.

import { atan, atan2, cbrt, cos, norm, sin, tan } from '../../../math/elementary.ts';
import { DEGREE } from '../../../math/scalar.ts';
import { XacroError, type Budget } from '../budget.ts';
import { calculate, itemAt, order, power } from './operators.ts';
import {
  describe,
  isTrue,
  itemsOf,
  parseFloatText,
  toFloat,
  toInteger,
  toText,
  type Builtin,
  type Dictionary,
  type PythonValue,
} from './values.ts';

/** A function of `least` to `most` values, none of them given by name. */
export function builtin(
  least: number,
  most: number,
  body: (...values: PythonValue[]) => PythonValue,
): Builtin {
  return (values, named) => {
    if (named.size > 0) throw new XacroError('this function takes no named values');
    if (values.length >= least && values.length <= most) return body(...values);
    const wanted = least === most ? least : `${least} to ${most}`;
    throw new XacroError(`the function is given ${values.length} values, and takes ${wanted}`);
  };
}

const MOST_VALUES = 100;

function real(least: number, most: number, body: (...values: number[]) => number): Builtin {
  return builtin(least, most, (...values) => {
    const result = body(...values.map(toFloat));
    if (Number.isFinite(result)) return result;
    throw new XacroError(`the function has no value at ${values.map(describe).join(', ')}`);
  });
}

/** These give the same bits on every platform. */
const PORTABLE = {
  sin,
  cos,
  tan,
  atan,
  cbrt,
  sqrt: Math.sqrt,
  asin: (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x))),
  acos: (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x),
};

/** We have no portable form of these, so their last bit is the platform's. */
// oxlint-disable-next-line no-restricted-properties
const { exp, log, log2, log10, sinh, cosh, tanh } = Math;

function mathNames(): Record<string, PythonValue> {
  const plain = Object.entries({ ...PORTABLE, exp, log2, log10, sinh, cosh, tanh });
  const whole = (['floor', 'ceil', 'trunc'] as const).map((name) => [
    name,
    builtin(1, 1, (x) => toInteger(Math[name](toFloat(x)))),
  ]);
  return {
    ...Object.fromEntries([...plain.map(([name, body]) => [name, real(1, 1, body)]), ...whole]),
    pi: Math.PI,
    tau: 2 * Math.PI,
    e: Math.E,
    inf: Infinity,
    atan2: real(2, 2, atan2),
    hypot: real(1, MOST_VALUES, (...sides) => norm(sides)),
    pow: real(2, 2, power),
    log: real(1, 2, (x, base = Math.E) => log(x) / log(base)),
    fabs: real(1, 1, Math.abs),
    fmod: real(2, 2, (a, b) => a % b),
    copysign: real(2, 2, (a, b) => (b < 0 || Object.is(b, -0) ? -Math.abs(a) : Math.abs(a))),
    radians: real(1, 1, (x) => x * DEGREE),
    degrees: real(1, 1, (x) => x * (180 / Math.PI)),
  };
}

/** An exact half goes to the even side. */
function round(value: PythonValue, digits?: PythonValue): PythonValue {
  const x = toFloat(value);
  const places = Math.min(99, Number(toInteger(digits ?? 0n)));
  const unit = 10 ** Math.abs(places);
  const scaled = places < 0 ? x / unit : x * unit;
  // `toFixed` rounds the float's exact value, as Python does, but takes a half away from zero.
  const near = Number(places < 0 ? scaled.toFixed(0) : x.toFixed(places));
  const half = Math.abs((places < 0 ? scaled : x * 2 ** places) % 1) === 0.5;
  const even = 2 * Math.round(scaled / 2);
  const result = places < 0 ? (half ? even : near) * unit : half ? even / unit : near;
  return digits === undefined || typeof value !== 'number' ? toInteger(result) : result;
}

function pythonNames(budget: Budget): Record<string, PythonValue> {
  const items = (value: PythonValue): PythonValue[] => itemsOf(value, budget);
  const extreme = (sign: number): Builtin =>
    builtin(1, MOST_VALUES, (...values) => {
      const all = values.length === 1 ? items(values[0]) : values;
      const better = (a: PythonValue, b: PythonValue): PythonValue =>
        sign * order(b, a, budget) > 0 ? b : a;
      return all.reduce(better, itemAt(all, 0n));
    });
  const range = (...values: PythonValue[]): PythonValue => {
    const numbers = values.map((value) => Number(toInteger(value)));
    const [from, to, step = 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
    if (step === 0) throw new XacroError('the step of a range must not be zero');
    const length = Math.max(0, Math.ceil((to - from) / step));
    budget.spend(length);
    return Array.from({ length }, (_, i) => BigInt(from + i * step));
  };
  const zip = (...values: PythonValue[]): PythonValue => {
    const lists = values.map(items);
    const length = Math.min(...lists.map((list) => list.length));
    return Array.from({ length }, (_, i) => lists.map((list) => list[i]));
  };
  const dict: Builtin = ([first = []], named) => {
    const pairs = items(first).map((item): [PythonValue, PythonValue] =>
      first instanceof Map ? [item, itemAt(first, item)] : [itemAt(item, 0n), itemAt(item, 1n)],
    );
    return new Map([...pairs, ...named]);
  };
  const list = builtin(0, 1, (value = []) => items(value));
  return {
    True: true,
    False: false,
    None: null,
    int: builtin(1, 1, toInteger),
    float: builtin(1, 1, (x) => toFloat(typeof x === 'string' ? (parseFloatText(x) ?? x) : x)),
    str: builtin(1, 1, (x) => toText(x, budget)),
    bool: builtin(1, 1, isTrue),
    abs: builtin(1, 1, (x) => (toFloat(x) < 0 ? calculate('*', x, -1n, budget) : x)),
    round: builtin(1, 2, round),
    min: extreme(-1),
    max: extreme(1),
    len: builtin(1, 1, (x) => BigInt(items(x).length)),
    sum: builtin(1, 1, (x) => items(x).reduce((a, b) => calculate('+', a, b, budget), 0n)),
    any: builtin(1, 1, (x) => items(x).some(isTrue)),
    all: builtin(1, 1, (x) => items(x).every(isTrue)),
    sorted: builtin(1, 1, (x) => items(x).toSorted((a, b) => order(a, b, budget))),
    reversed: builtin(1, 1, (x) => items(x).toReversed()),
    enumerate: builtin(1, 1, (x) => items(x).map((item, i) => [BigInt(i), item])),
    map: builtin(2, 2, (callee, x) => items(x).map((item) => call(callee, [item], new Map()))),
    range: builtin(1, 3, range),
    zip: builtin(1, MOST_VALUES, zip),
    list,
    tuple: list,
    dict,
  };
}

export function call(callee: PythonValue, values: PythonValue[], named: Dictionary): PythonValue {
  if (typeof callee === 'function') return callee(values, named);
  throw new XacroError(`${describe(callee)} is not a function`);
}

/** Each name stands alone and in its module: `sin` and `math.sin`. */
export function builtinNames(
  budget: Budget,
  xacro: Record<string, PythonValue>,
): Map<string, PythonValue> {
  const modules = Object.entries({ math: mathNames(), python: pythonNames(budget), xacro });
  return new Map(
    modules.flatMap(([module, names]): [string, PythonValue][] => {
      const entries = Object.entries(names);
      return [...entries, [module, new Map(entries)]];
    }),
  );
}

function stripped(text: string, characters: string, ends: 'start' | 'end' | 'both'): string {
  const unwanted = new Set(characters);
  let [from, to] = [0, text.length];
  if (ends !== 'end') while (from < to && unwanted.has(text[from])) from++;
  if (ends !== 'start') while (from < to && unwanted.has(text[to - 1])) to--;
  return text.slice(from, to);
}

function textMethods(text: string, budget: Budget): Record<string, Builtin> {
  const words = (value: PythonValue): string => toText(value, budget);
  const strip = (ends: 'start' | 'end' | 'both'): Builtin =>
    builtin(0, 1, (characters = ' \t\r\n') => stripped(words(text), words(characters), ends));
  const joined = (parts: PythonValue[], glue: PythonValue): string => {
    budget.spendOnText(parts.length * words(glue).length);
    return parts.map(words).join(words(glue));
  };
  return {
    lower: builtin(0, 0, () => words(text).toLowerCase()),
    upper: builtin(0, 0, () => words(text).toUpperCase()),
    strip: strip('both'),
    lstrip: strip('start'),
    rstrip: strip('end'),
    startswith: builtin(1, 1, (part) => text.startsWith(words(part))),
    endswith: builtin(1, 1, (part) => text.endsWith(words(part))),
    find: builtin(1, 1, (part) => BigInt(words(text).indexOf(words(part)))),
    replace: builtin(2, 2, (old, by) => joined(words(text).split(words(old)), by)),
    join: builtin(1, 1, (parts) => joined(itemsOf(parts, budget), text)),
    split: builtin(0, 1, (at = null) =>
      at === null ? [...(words(text).match(/\S+/g) ?? [])] : words(text).split(words(at)),
    ),
  };
}

function methodsOf(owner: PythonValue, budget: Budget): Record<string, Builtin> {
  if (typeof owner === 'string') return textMethods(owner, budget);
  if (Array.isArray(owner)) {
    const pop = (index: PythonValue = -1n): PythonValue => {
      const item = itemAt(owner, index);
      budget.spend(owner.length);
      owner.splice(Number(index), 1);
      return item;
    };
    return { pop: builtin(0, 1, pop) };
  }
  if (!(owner instanceof Map)) return {};
  const keys = (): PythonValue[] => itemsOf(owner, budget);
  return {
    get: builtin(1, 2, (key, otherwise = null) => (owner.has(key) ? owner.get(key)! : otherwise)),
    keys: builtin(0, 0, keys),
    values: builtin(0, 0, () => keys().map((key) => owner.get(key)!)),
    items: builtin(0, 0, () => keys().map((key) => [key, owner.get(key)!])),
  };
}

/** `owner.name`. It never looks at the JavaScript object's own properties. */
export function memberOf(owner: PythonValue, name: string, budget: Budget): PythonValue {
  const searchable = typeof owner === 'object' && owner !== null && !Array.isArray(owner);
  const found = searchable ? owner.get(name) : undefined;
  if (found !== undefined) return found;
  budget.spend(20);
  const methods = methodsOf(owner, budget);
  if (Object.hasOwn(methods, name)) return methods[name];
  throw new XacroError(
    `"${name}" is not ${searchable ? 'defined in' : 'a method of'} what comes before its dot`,
  );
}
