// Records arithmetic as a graph instead of doing it. Whatever is known beforehand is folded away,
// and an expression that is asked for twice is recorded once. Every value has two lanes, so that
// the left and right limbs of a mechanism share their instructions.

import { createRandom } from '../math/random.ts';

/** What each operation does in one lane. A condition is 1 where it holds, and 0 elsewhere. */
export const EVALUATE = {
  negate: (a: number) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  // As WebAssembly has it, a tie goes to the even number.
  round: (a: number) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
  floor: Math.floor,
  add: (a: number, b: number) => a + b,
  sub: (a: number, b: number) => a - b,
  mul: (a: number, b: number) => a * b,
  div: (a: number, b: number) => a / b,
  min: (a: number, b: number) => Math.min(a, b),
  max: (a: number, b: number) => Math.max(a, b),
  less: (a: number, b: number) => Number(a < b),
  equal: (a: number, b: number) => Number(a === b),
  not: (a: number) => Number(!a),
  and: (a: number, b: number) => (b ? a : 0),
  or: (a: number, b: number) => a || b,
  select: (a: number, b: number, condition: number) => (condition ? a : b),
};

/** The lane that each of a result's two lanes is taken from. */
export const SHUFFLES = { swap: [1, 0], first: [0, 0], second: [1, 1] };

export type Operation = keyof typeof EVALUATE | keyof typeof SHUFFLES;
const OPERATIONS = [...Object.keys(EVALUATE), ...Object.keys(SHUFFLES)];

/** These give a condition, for which there is no constant. */
const COMPARISONS = new Set(['less', 'equal']);

/** These have kinks or jumps, so a few samples say nothing of what they give elsewhere. */
const PIECEWISE = new Set(['abs', 'round', 'floor', 'min', 'max', 'and', 'select']);

/** Where a value's lanes lie in memory, counted in doubles. One address serves both lanes. */
export type Cell = readonly number[];

/** Indices of bodies, joints or wheels, one for each lane. A lone one fills both lanes. */
export type Lanes = readonly number[];

export interface Term {
  readonly trace: Trace;
  /** Greater than that of each operand. */
  readonly id: number;
  readonly op: Operation | 'constant' | 'load' | 'gather';
  readonly operands: readonly Term[];
  /** Of a load, or the first of the table of a gather. */
  readonly cell?: Cell;
  /** What it comes to on each of the trace's images: two lanes an image. */
  readonly samples: readonly number[];
}

/** A number is a constant that both lanes share. So a traced function works on plain numbers too. */
export type Value = number | Term;
export type Condition = boolean | Term;

/** A power of two, so that a place which is not a number stays near its table. */
export const LONGEST_TABLE = 128;

/** A sum that keeps less than this share of its operands on every random image is zero. */
const CANCELLED = 1e-13;

/** Well beyond any trace that compiles. Two ids and an operation make one exact number. */
const MOST_TERMS = 150_000;

/** The code would be more than WebAssembly takes. */
export class CodeTooLarge extends Error {}

export class Trace {
  private readonly known = new Map<string | number, Term>();
  private readonly images: readonly Float64Array[];
  private readonly random = createRandom(0, 'piecewise');

  /**
   * Each image is a whole memory. The first is the state as it is, on which choices such as pivots
   * are made. The others are random states, which expose the sums that always cancel.
   */
  constructor(actual: Float64Array = new Float64Array(), random: readonly Float64Array[] = []) {
    this.images = [actual, ...random];
  }

  load(cell: Cell): Term {
    const [first, second = first] = cell;
    return this.record(`load ${first} ${second}`, 'load', [], cell, () =>
      this.images.flatMap((image) => [image[first], image[second]]),
    );
  }

  /** The entry at `place`, a whole number below `LONGEST_TABLE`, of the table that begins at `cell`. */
  gather(cell: Cell, place: Value): Term {
    // Adding 2⁵² leaves the count of bytes in the lower half of the double.
    const bytes = this.apply('mul', this.term(place), this.term(8));
    const offset = this.term(this.apply('add', this.term(bytes), this.term(2 ** 52)));
    return this.record(`gather ${cell} ${offset.id}`, 'gather', [offset], cell, () =>
      offset.samples.map(() => this.random()),
    );
  }

  /** A constant with one number for both lanes, or one for each. */
  constant([first, second = first]: readonly number[]): Value {
    return first === second ? first : this.constantTerm(first, second);
  }

  term(value: Value): Term {
    return typeof value === 'number' ? this.constantTerm(value, value) : value;
  }

  apply(op: Operation, ...operands: Term[]): Value {
    const [a, b, c] = operands;
    if ((op === 'add' || op === 'sub') && cancels(op, a, b)) return 0;
    if (operands.every((term) => term.op === 'constant') && !COMPARISONS.has(op)) {
      return this.constant(evaluate(op, operands));
    }
    const key = (a.id * MOST_TERMS + (b?.id ?? 0)) * OPERATIONS.length + OPERATIONS.indexOf(op);
    return this.record(c ? `${key} ${c.id}` : key, op, operands, undefined, () => {
      const samples = evaluate(op, operands);
      // On the random images it is an unknown of its own: a stop that none of them touches may
      // still push, and only a sum that cancels whatever it gives may be dropped.
      return PIECEWISE.has(op) ? samples.map((x, i) => (i < 2 ? x : this.random() / 2)) : samples;
    });
  }

  private constantTerm(first: number, second: number): Term {
    return this.record(`${first} ${second}`, 'constant', [], undefined, () =>
      this.images.flatMap(() => [first, second]),
    );
  }

  private record(
    key: string | number,
    op: Term['op'],
    operands: Term[],
    cell: Cell | undefined,
    sample: () => number[],
  ): Term {
    let term = this.known.get(key);
    if (!term) {
      if (this.known.size === MOST_TERMS) throw new CodeTooLarge('a trace has too many terms');
      term = { trace: this, id: this.known.size, op, operands, cell, samples: sample() };
      this.known.set(key, term);
    }
    return term;
  }
}

export function isShuffle(op: Operation): op is keyof typeof SHUFFLES {
  return op in SHUFFLES;
}

function evaluate(op: Operation, [a, b, c]: readonly Term[]): number[] {
  if (isShuffle(op)) return a.samples.map((_, i) => a.samples[i - (i % 2) + SHUFFLES[op][i % 2]]);
  return a.samples.map((x, i) => EVALUATE[op](x, b?.samples[i], c?.samples[i]));
}

function cancels(op: 'add' | 'sub', a: Term, b: Term): boolean {
  if (a.samples.length === 2) return false;
  for (let i = 2; i < a.samples.length; i++) {
    const result = EVALUATE[op](a.samples[i], b.samples[i]);
    if (!(Math.abs(result) <= CANCELLED * Math.abs(a.samples[i]))) return false;
  }
  return true;
}

/** What a value comes to in the state as it is. */
export function actualLanes(value: Value): [number, number] {
  return typeof value === 'number' ? [value, value] : [value.samples[0], value.samples[1]];
}
