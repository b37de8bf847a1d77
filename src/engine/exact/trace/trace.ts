// Records arithmetic as a graph instead of doing it. Whatever is known beforehand is folded away,
// and an expression that is asked for twice is recorded once. Every value has two lanes, so that
// the left and right limbs of a mechanism share their instructions.

export type Unary = 'negate' | 'abs' | 'sqrt' | 'round' | 'swap';
export type Binary = 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max';

/** Where a value's lanes lie in memory, counted in doubles. One address serves both lanes. */
export type Cell = readonly number[];

export interface Term {
  readonly trace: Trace;
  /** Greater than that of each operand. */
  readonly id: number;
  readonly op: Unary | Binary | 'constant' | 'load';
  readonly operands: readonly Term[];
  readonly cell?: Cell;
  /** What it comes to on each of the trace's images: two lanes an image. */
  readonly samples: readonly number[];
}

/** A number is a constant that both lanes share. */
export type Value = number | Term;

/** A sum that keeps less than this share of its operands on every random image is zero. */
const CANCELLED = 1e-13;

const EVALUATE: Record<Exclude<Unary, 'swap'> | Binary, (a: number, b: number) => number> = {
  negate: (a) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  round: Math.round,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
};

const OPERATIONS = [...Object.keys(EVALUATE), 'swap'];

/** More than a map can hold, so that two ids and an operation make one exact number. */
const MOST_TERMS = 2 ** 24;

export class Trace {
  private readonly known = new Map<string | number, Term>();
  private readonly images: readonly Float64Array[];

  /**
   * Each image is a whole memory. The first is the state as it is, on which choices such as pivots
   * are made. The others are random states, which expose the sums that always cancel.
   */
  constructor(actual: Float64Array, random: readonly Float64Array[]) {
    this.images = [actual, ...random];
  }

  load(cell: Cell): Term {
    const [first, second = first] = cell;
    return this.record(`load ${first} ${second}`, 'load', [], cell, () =>
      this.images.flatMap((image) => [image[first], image[second]]),
    );
  }

  /** A constant with one number for both lanes, or one for each. */
  constant([first, second = first]: readonly number[]): Value {
    return first === second ? first : this.constantTerm(first, second);
  }

  term(value: Value): Term {
    return typeof value === 'number' ? this.constantTerm(value, value) : value;
  }

  apply(op: Unary | Binary, a: Term, b?: Term): Value {
    const evaluate = (): number[] =>
      a.samples.map((sample, i) =>
        op === 'swap' ? a.samples[i ^ 1] : EVALUATE[op](sample, b ? b.samples[i] : 0),
      );
    if ((op === 'add' || op === 'sub') && b && cancels(op, a, b)) return 0;
    if (a.op === 'constant' && (!b || b.op === 'constant')) return this.constant(evaluate());
    const key = (a.id * MOST_TERMS + (b?.id ?? 0)) * OPERATIONS.length + OPERATIONS.indexOf(op);
    return this.record(key, op, b ? [a, b] : [a], undefined, evaluate);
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
    evaluate: () => number[],
  ): Term {
    let term = this.known.get(key);
    if (!term) {
      term = { trace: this, id: this.known.size, op, operands, cell, samples: evaluate() };
      this.known.set(key, term);
    }
    return term;
  }
}

function cancels(op: 'add' | 'sub', a: Term, b: Term): boolean {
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
