import { describe, expect, test } from 'vitest';
import { createRandom } from '../math/random.ts';
import * as traced from './arithmetic.ts';
import { abs, clamp, floor, less, max, min, minus, plus, round, select } from './arithmetic.ts';
import { sign, times } from './arithmetic.ts';
import { compiled } from './testing/compiled.ts';
import { Trace } from './trace.ts';

const INPUTS = 4;
/** Those that fold away, and some that tie when compared or rounded. */
const SPECIAL = [0, 1, -1, 2, -2, 0.5, -1.5, 2.5, 3];

const MOVES = {
  swap: [traced.swapLanes, ([a, b]) => [b, a]],
  first: [(a) => traced.fromLane(a, 0), ([a]) => [a, a]],
  second: [(a) => traced.fromLane(a, 1), ([, b]) => [b, b]],
  sum: [traced.sumLanes, ([a, b]) => [a + b, a + b]],
};

/** Bounded, so that a long chain of them stays finite. */
const LAWS = [
  plus,
  minus,
  (a, b) => traced.within(times(a, b), 50),
  (a, b) => traced.over(a, plus(abs(b), 1)),
  (a, b) => traced.over(a, minus(-1, abs(b))),
  (a, b) => min(a, b),
  (a, b) => max(a, b),
  (a) => traced.sqrt(abs(a)),
  traced.negate,
  floor,
  round,
  sign,
  (a, b, c, d) => select(less(a, b), c, d),
  (a, b, c, d) => select(traced.equal(a, b), c, d),
  (a, b, c) => select(traced.not(less(a, b)), c),
  (a, b, c, d) => select(traced.and(less(a, b), less(c, d)), 0, a),
  (a, b, c, d) => select(traced.or(less(a, b), traced.equal(c, d)), b, c),
];

/** Adding 0 makes -0 into 0, since the sign of a zero is not kept. */
const flat = (results) => results.flat().map((x) => x + 0);

/** Random states between 0 and 1, on which sums that always cancel are found. */
function traceWithImages() {
  const random = createRandom(0, 'images');
  const [actual, ...others] = [0, 1, 2].map(() => Float64Array.from({ length: 8 }, random));
  return new Trace(actual, others);
}

test.each(Array.from({ length: 40 }, (_, seed) => seed))(
  'generated code gives the bits of plain numbers for random expressions, seed %i',
  (seed) => {
    const random = createRandom(seed, 'expressions');
    const pick = (items) => items[Math.floor(random() * items.length)];
    const number = () => (random() < 0.5 ? pick(SPECIAL) : 8 * random() - 4);
    const pairs = (length) => Array.from({ length }, () => [number(), number()]);
    const constants = [...pairs(3), ...pairs(3).map(([x]) => [x, x])];
    // Each uses any earlier values, so many more are alive than there are registers.
    const steps = Array.from({ length: 200 }, (_, i) => ({
      move: random() < 0.15 ? pick(Object.values(MOVES)) : undefined,
      law: pick(LAWS),
      from: [0, 1, 2, 3].map(() => Math.floor(random() * (INPUTS + constants.length + i))),
    }));
    const evaluate = (values, apply) => {
      for (const step of steps)
        values.push(
          apply(
            step,
            step.from.map((i) => values[i]),
          ),
        );
      return values.filter((_, i) => i % 3 === 0);
    };

    const trace = new Trace();
    const run = compiled(
      INPUTS,
      (inputs) =>
        evaluate(
          [...inputs, ...constants.map((pair) => trace.constant(pair))],
          ({ move, law }, operands) => (move ? move[0](operands[0]) : law(...operands)),
        ),
      trace,
    );
    for (let i = 0; i < 10; i++) {
      const inputs = pairs(INPUTS);
      const expected = evaluate([...inputs, ...constants], ({ move, law }, operands) =>
        move ? move[1](operands[0]) : [0, 1].map((lane) => law(...operands.map((x) => x[lane]))),
      );
      expect(flat(run(inputs))).toEqual(flat(expected));
    }
  },
);

test('the branch that is not taken does no harm, even if it is NaN', () => {
  const run = compiled(1, ([x]) =>
    [0, 7].map((other) => select(less(0, x), traced.sqrt(x), other)),
  );
  expect(run([[-4, 4]])).toEqual([
    [0, 2],
    [7, 2],
  ]);
});

describe('a sum', () => {
  test('that always cancels is dropped', () => {
    const trace = traceWithImages();
    const [a, b] = [trace.load([0]), max(trace.load([1]), 0.5)];
    expect(minus(times(plus(a, b), minus(a, b)), minus(times(a, a), times(b, b)))).toBe(0);
  });

  test.each([
    ['max', (x) => max(minus(x, 5), 0), 7, 2],
    ['min', (x) => min(plus(x, 5), 0), -7, -2],
    ['clamp', (x) => minus(x, clamp(x, -5, 5)), 7, 2],
    ['select', (x) => select(less(5, x), x), 7, 7],
    ['select of two', (x) => minus(select(less(5, x), 9, x), x), 7, 2],
    ['abs', (x) => minus(abs(x), x), -7, 14],
    ['floor', floor, 7.5, 7],
    ['round', (x) => round(times(x, 0.1)), 70, 7],
  ])('keeps a %s that is zero on every random image', (_, stop, beyond, push) => {
    const law = ([x, y]) => [minus(plus(y, stop(x)), y), plus(stop(x), stop(y))];
    const run = compiled(2, law, traceWithImages());
    const inputs = [
      [beyond, 0.25],
      [0.5, 0.5],
    ];
    expect(flat(run(inputs))).toEqual([push, 0, push, 0]);
  });
});
