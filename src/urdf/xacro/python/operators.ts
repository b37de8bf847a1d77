import { XacroError, type Budget } from '../budget.ts';
import {
  describe,
  isNumeric,
  itemsOf,
  toFloat,
  toInteger,
  toText,
  type PythonValue,
} from './values.ts';

export function power(base: number, exponent: number): number {
  const result = base ** exponent;
  if (Number.isFinite(result)) return result;
  throw new XacroError(`${base} to the power of ${exponent} is not a finite real number`);
}

/** Python's takes the sign of the divisor. */
function remainder(a: number, b: number): number {
  const rest = a % b;
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
}

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '//': (a, b) => Math.round((a - remainder(a, b)) / b),
  '%': remainder,
  '**': power,
};

/** `'%s_%d' % (a, b)` */
function format(template: string, given: PythonValue, budget: Budget): string {
  const values = Array.isArray(given) ? itemsOf(given, budget) : [given];
  const field = /%(0\d)?(?:\.(\d\d?))?(.?)/g;
  return toText(template, budget).replace(field, (whole, width = 0, digits = 6, kind) => {
    if (kind === '%') return '%';
    const value = values.shift();
    if (value === undefined) throw new XacroError(`there is no value for ${whole}`);
    if (kind === 's') return toText(value, budget);
    if (kind !== 'd' && kind !== 'f') throw new XacroError('only %s, %d and %f are read');
    const text = kind === 'd' ? String(toInteger(value)) : toFloat(value).toFixed(Number(digits));
    const sign = text.startsWith('-') ? '-' : '';
    return toText(sign + text.slice(sign.length).padStart(width - sign.length, '0'), budget);
  });
}

function repeat(sequence: string | PythonValue[], times: bigint, budget: Budget): PythonValue {
  const count = Math.max(0, Number(times));
  budget.spend(count * (1 + sequence.length));
  if (typeof sequence === 'string') return sequence.repeat(count);
  return Array.from({ length: count * sequence.length }, (_, i) => sequence[i % sequence.length]);
}

export function isSequence(value: PythonValue): value is string | PythonValue[] {
  return typeof value === 'string' || Array.isArray(value);
}

export function calculate(
  operator: string,
  a: PythonValue,
  b: PythonValue,
  budget: Budget,
): PythonValue {
  if (isNumeric(a) && isNumeric(b)) {
    if (Number(b) === 0 && ['/', '//', '%'].includes(operator)) {
      throw new XacroError('division by zero');
    }
    const result = ARITHMETIC[operator](Number(a), Number(b));
    const whole = typeof a !== 'number' && typeof b !== 'number' && operator !== '/';
    return whole && Number.isInteger(result) ? toInteger(result) : result;
  }
  if (operator === '+' && typeof a === 'string' && typeof b === 'string') {
    return toText(a + b, budget);
  }
  if (operator === '+' && Array.isArray(a) && Array.isArray(b)) {
    return itemsOf(a, budget).concat(itemsOf(b, budget));
  }
  if (operator === '*' && isSequence(a) && typeof b === 'bigint') return repeat(a, b, budget);
  if (operator === '*' && isSequence(b) && typeof a === 'bigint') return repeat(b, a, budget);
  if (operator === '%' && typeof a === 'string') return format(a, b, budget);
  throw new XacroError(`${operator} does not apply to ${describe(a)} and ${describe(b)}`);
}

function equal(a: PythonValue, b: PythonValue, budget: Budget): boolean {
  budget.spendOnText(typeof a === 'string' ? a.length : 0);
  if (isNumeric(a) && isNumeric(b)) return Number(a) === Number(b);
  const same = (x: PythonValue, y: PythonValue | undefined): boolean =>
    y !== undefined && budget.nested(() => equal(x, y, budget));
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, i) => same(item, b[i]));
  }
  if (a instanceof Map && b instanceof Map) {
    return a.size === b.size && itemsOf(a, budget).every((key) => same(a.get(key)!, b.get(key)));
  }
  return a === b;
}

function contains(whole: PythonValue, part: PythonValue, budget: Budget): boolean {
  if (typeof whole === 'string' && typeof part === 'string') {
    return toText(whole, budget).includes(part);
  }
  return itemsOf(whole, budget).some((item) => equal(item, part, budget));
}

/** Below zero if `a` comes first. */
export function order(a: PythonValue, b: PythonValue, budget: Budget): number {
  if (equal(a, b, budget)) return 0;
  if (typeof a === 'string' && typeof b === 'string') return a < b ? -1 : 1;
  return toFloat(a) - toFloat(b);
}

export const COMPARISONS: Record<
  string,
  (a: PythonValue, b: PythonValue, budget: Budget) => boolean
> = {
  '==': equal,
  '!=': (a, b, budget) => !equal(a, b, budget),
  '<': (a, b, budget) => order(a, b, budget) < 0,
  '<=': (a, b, budget) => order(a, b, budget) <= 0,
  '>': (a, b, budget) => order(a, b, budget) > 0,
  '>=': (a, b, budget) => order(a, b, budget) >= 0,
  in: (a, b, budget) => contains(b, a, budget),
  'not in': (a, b, budget) => !contains(b, a, budget),
  is: (a, b) => a === b,
  'is not': (a, b) => a !== b,
};

export function itemAt(owner: PythonValue, index: PythonValue): PythonValue {
  let item: PythonValue | undefined;
  if (owner instanceof Map) item = owner.get(index);
  else if (isSequence(owner) && typeof index === 'bigint') item = owner.at(Number(index));
  if (item !== undefined) return item;
  throw new XacroError(`${describe(owner)} has no item at ${describe(index)}`);
}
