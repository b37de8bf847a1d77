// Arithmetic on traced values. Signs are carried outwards, so that most end up inside a
// subtraction for nothing, and operands are ordered, so that a·b and b·a are one term. Nothing is
// regrouped, so a result has the same bits whether its operands are constants or not.

import {
  EVALUATE,
  type Condition,
  type Lanes,
  type Operation,
  type Term,
  type Value,
} from './trace.ts';

/** At least one operand is a term. */
function record(op: Operation, ...operands: Value[]): Value {
  const { trace } = operands.find((operand) => typeof operand !== 'number')!;
  return trace.apply(op, ...operands.map((operand) => trace.term(operand)));
}

function recordInOrder(op: Operation, a: Value, b: Value): Value {
  const { trace } = (typeof a === 'number' ? b : a) as Term;
  const [first, second] = [trace.term(a), trace.term(b)];
  if (first.id <= second.id) return trace.apply(op, first, second);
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
  const op = isNegated(a) === isNegated(b) ? 'add' : 'sub';
  const size = recordInOrder(op, unsigned(a), unsigned(b));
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
  else if (x === 2) size = recordInOrder('add', y, y);
  else if (y === 2) size = recordInOrder('add', x, x);
  else size = recordInOrder('mul', x, y);
  return isNegated(a) === isNegated(b) ? size : negate(size);
}

export function inverse(a: Value): Value {
  if (typeof a === 'number') return 1 / a;
  return isNegated(a) ? negate(inverse(negate(a))) : record('div', 1, a);
}

/** By the inverse, which quotients with one divisor share. */
export function over(a: Value, b: Value): Value {
  return times(a, inverse(b));
}

export function sum(values: readonly Value[]): Value {
  return values.reduce(plus, 0);
}

export function product(...factors: Value[]): Value {
  return factors.reduce(times);
}

export function square(a: Value): Value {
  return times(a, a);
}

function extreme(op: 'min' | 'max', values: readonly Value[]): Value {
  return values.reduce((a, b) =>
    typeof a === 'number' && typeof b === 'number' ? Math[op](a, b) : recordInOrder(op, a, b),
  );
}

export function min(...values: Value[]): Value {
  return extreme('min', values);
}

export function max(...values: Value[]): Value {
  return extreme('max', values);
}

export function clamp(a: Value, least: Value, most: Value): Value {
  return max(min(a, most), least);
}

/** Held to ±`size`. */
export function within(a: Value, size: Value): Value {
  return clamp(a, negate(size), size);
}

/** The nearest to `goal` that is no further than `stride` from `start`. */
export function approach(start: Value, goal: Value, stride: Value): Value {
  return clamp(goal, minus(start, stride), plus(start, stride));
}

export function lerp(from: Value, to: Value, share: Value): Value {
  return plus(from, times(share, minus(to, from)));
}

function unary(op: 'abs' | 'sqrt' | 'round' | 'floor', a: Value): Value {
  return typeof a === 'number' ? EVALUATE[op](a) : a.trace.apply(op, a);
}

export function abs(a: Value): Value {
  return unary('abs', unsigned(a));
}

export function sqrt(a: Value): Value {
  return unary('sqrt', a);
}

export function round(a: Value): Value {
  return unary('round', a);
}

export function floor(a: Value): Value {
  return unary('floor', a);
}

export function less(a: Value, b: Value): Condition {
  return typeof a === 'number' && typeof b === 'number' ? a < b : (record('less', a, b) as Term);
}

export function equal(a: Value, b: Value): Condition {
  return typeof a === 'number' && typeof b === 'number' ? a === b : (record('equal', a, b) as Term);
}

export function isPositive(a: Value): Condition {
  return less(0, a);
}

export function not(a: Condition): Condition {
  return typeof a === 'boolean' ? !a : (record('not', a) as Term);
}

function combine(op: 'and' | 'or', conditions: readonly Condition[]): Condition {
  const decisive = op === 'or';
  if (conditions.includes(decisive)) return decisive;
  const terms = conditions.filter((condition) => typeof condition !== 'boolean');
  return terms.length === 0 ? !decisive : terms.reduce((a, b) => record(op, a, b) as Term);
}

export function and(...conditions: Condition[]): Condition {
  return combine('and', conditions);
}

export function or(...conditions: Condition[]): Condition {
  return combine('or', conditions);
}

/** Both values are worked out, but the one that is not taken does no harm, even if it is NaN. */
export function select(condition: Condition, then: Value, otherwise: Value = 0): Value {
  if (typeof condition === 'boolean') return condition ? then : otherwise;
  if (then === otherwise) return then;
  if (otherwise === 0) return record('and', then, condition);
  return then === 0
    ? select(not(condition), otherwise)
    : record('select', then, otherwise, condition);
}

/** 1 or -1, and 0 for zero. */
export function sign(a: Value): Value {
  return minus(select(isPositive(a), 1), select(less(a, 0), 1));
}

function shuffle(op: 'swap' | 'first' | 'second', a: Value): Value {
  if (typeof a === 'number') return a;
  return a.op === 'negate' ? negate(shuffle(op, negate(a))) : a.trace.apply(op, a);
}

/** Each lane takes the other's value. */
export function swapLanes(a: Value): Value {
  return shuffle('swap', a);
}

/** Both lanes take the value of one. */
export function fromLane(a: Value, lane: number): Value {
  return shuffle(lane === 0 ? 'first' : 'second', a);
}

/** Both lanes take the sum of the two. */
export function sumLanes(a: Value): Value {
  return plus(a, swapLanes(a));
}

/** One value for each of the things in `groups`, which are pairs or lone ones. */
export function eachOf<Group extends { readonly lanes: Lanes }>(
  groups: readonly Group[],
  read: (group: Group, index: number) => Value,
): Value[] {
  return groups.flatMap((group, index) => {
    const value = read(group, index);
    return group.lanes.length === 2 ? [value, swapLanes(value)] : [value];
  });
}

/** The sum over all the things in `groups`, in both lanes. */
export function total<Group extends { readonly lanes: Lanes }>(
  groups: readonly Group[],
  read: (group: Group, index: number) => Value,
): Value {
  const values = groups.map(read);
  const ofSize = (size: number): Value =>
    sum(values.filter((_, i) => groups[i].lanes.length === size));
  return plus(sumLanes(ofSize(2)), ofSize(1));
}
