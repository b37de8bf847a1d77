// Arithmetic on traced values. Signs are carried outwards, so that most end up inside a
// subtraction for nothing, and operands are ordered, so that a·b and b·a are one term.

import type { Binary, Term, Value } from './trace.ts';

function record(op: Binary, a: Value, b: Value): Value {
  const { trace } = (typeof a === 'number' ? b : a) as Term;
  const [first, second] = [trace.term(a), trace.term(b)];
  if (op === 'div' || first.id <= second.id) return trace.apply(op, first, second);
  const swapped = trace.apply(op, second, first);
  return op === 'sub' ? negate(swapped) : swapped;
}

function isNegated(a: Value): boolean {
  if (typeof a === 'number') return a < 0;
  return a.op === 'negate' || (a.op === 'constant' && a.samples[0] < 0);
}

function unsigned(a: Value): Value {
  return isNegated(a) ? negate(a) : a;
}

export function negate(a: Value): Value {
  if (typeof a === 'number') return 0 - a;
  return a.op === 'negate' ? a.operands[0] : a.trace.apply('negate', a);
}

export function plus(a: Value, b: Value): Value {
  if (typeof a === 'number' && typeof b === 'number') return a + b;
  if (a === 0) return b;
  if (b === 0) return a;
  const size = record(isNegated(a) === isNegated(b) ? 'add' : 'sub', unsigned(a), unsigned(b));
  return isNegated(a) ? negate(size) : size;
}

export function minus(a: Value, b: Value): Value {
  return plus(a, negate(b));
}

export function times(a: Value, b: Value): Value {
  if (a === 0 || b === 0) return 0;
  if (typeof a === 'number' && typeof b === 'number') return a * b;
  const [x, y] = [unsigned(a), unsigned(b)];
  let size: Value;
  if (x === 1) size = y;
  else if (y === 1) size = x;
  else if (x === 2) size = record('add', y, y);
  else if (y === 2) size = record('add', x, x);
  else size = record('mul', x, y);
  return isNegated(a) === isNegated(b) ? size : negate(size);
}

export function inverse(a: Value): Value {
  if (typeof a === 'number') return 1 / a;
  return isNegated(a) ? negate(inverse(negate(a))) : record('div', 1, a);
}

export function sum(values: readonly Value[]): Value {
  return values.reduce(plus, 0);
}

export function least(values: readonly Value[]): Value {
  return values.reduce((a, b) =>
    typeof a === 'number' && typeof b === 'number' ? Math.min(a, b) : record('min', a, b),
  );
}

export function greatest(values: readonly Value[]): Value {
  return values.reduce((a, b) =>
    typeof a === 'number' && typeof b === 'number' ? Math.max(a, b) : record('max', a, b),
  );
}

export function abs(a: Value): Value {
  const size = unsigned(a);
  return typeof size === 'number' ? size : size.trace.apply('abs', size);
}

export function sqrt(a: Value): Value {
  return typeof a === 'number' ? Math.sqrt(a) : a.trace.apply('sqrt', a);
}

export function round(a: Value): Value {
  return typeof a === 'number' ? Math.round(a) : a.trace.apply('round', a);
}

/** Each lane takes the other's value. */
export function swapLanes(a: Value): Value {
  if (typeof a === 'number') return a;
  return a.op === 'negate' ? negate(swapLanes(negate(a))) : a.trace.apply('swap', a);
}

/** Both lanes take the sum of the two. */
export function sumLanes(a: Value): Value {
  return plus(a, swapLanes(a));
}
