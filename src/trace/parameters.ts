// The figures that code is generated from: masses, rates, tables. They are plain data. A figure is a
// constant of the code, which lets zeros and ones fold away, until it is first changed. The code is
// then made again to read that figure from memory, and later changes are only a copy.

import type { Room } from './layout.ts';
import type { Lanes, Trace, Value } from './trace.ts';

/** Keys whose numbers say which thing is meant, and are no figures. */
const INDEX_KEYS = ['joint', 'partner', 'body', 'parent', 'wheel', 'axle'] as const;
type IndexKey = (typeof INDEX_KEYS)[number];

/**
 * Keys of places, which become slots one by one. Sums of constant places that cancel are dropped,
 * where slots would leave their rounding, and a tuned car would differ from its file in the last bit.
 */
const PLACES = ['point', 'anchors', 'centre'];

type Mirrored<T> = T extends number
  ? Value
  : T extends readonly (infer Item)[]
    ? readonly Mirrored<Item>[]
    : T extends object
      ? Given<T>
      : T;

/** Figures as a law takes them: traced, or as plain numbers. */
export type Given<T> = { readonly [Key in keyof T as Exclude<Key, IndexKey>]: Mirrored<T[Key]> };

/** The figures of one thing, or of two that are alike, with their indices as lanes. */
export type Traced<T> = Given<T> & { readonly [Key in keyof T & IndexKey]: Lanes };

interface Flat {
  readonly values: number[];
  /** For each value, the key that it stands under. */
  readonly keys: string[];
  /** The place in `values` of each object's first. */
  readonly starts: Map<object, number>;
}

function isIndex(key: string): boolean {
  return (INDEX_KEYS as readonly string[]).includes(key);
}

function flatten(
  node: unknown,
  key = '',
  flat: Flat = { values: [], keys: [], starts: new Map() },
): Flat {
  if (typeof node === 'number' && !isIndex(key)) {
    flat.values.push(node);
    flat.keys.push(key);
  } else if (typeof node === 'object' && node) {
    flat.starts.set(node, flat.values.length);
    for (const [name, child] of Object.entries(node)) {
      flatten(child, Array.isArray(node) ? key : name, flat);
    }
  }
  return flat;
}

export function countFigures(figures: object): number {
  return flatten(figures).values.length;
}

/**
 * Whether `other` differs from `own` only in figures, which are added to `values`. With `anyIndex`
 * it may differ in indices too.
 */
function isAlike(own: unknown, other: unknown, values: number[], anyIndex = false): boolean {
  if (typeof own !== 'object' || typeof other !== 'object' || !own || !other) return own === other;
  if (Array.isArray(own)) {
    if (!Array.isArray(other) || own.length !== other.length) return false;
    for (let i = 0; i < own.length; i++) {
      if (typeof own[i] === 'number' && typeof other[i] === 'number') values.push(other[i]);
      else if (!isAlike(own[i], other[i], values, anyIndex)) return false;
    }
    return true;
  }
  const names = Object.keys(own);
  const mine = Object.values(own);
  for (let i = 0; i < names.length; i++) {
    const theirs = (other as Record<string, unknown>)[names[i]];
    if (typeof theirs === 'number' && typeof mine[i] === 'number') {
      if (!isIndex(names[i])) values.push(theirs);
      else if (!anyIndex && mine[i] !== theirs) return false;
    } else if (!isAlike(mine[i], theirs, values, anyIndex)) return false;
  }
  return names.length === Object.keys(other).length;
}

export class Parameters<Figures extends object> {
  readonly figures: Figures;
  /** The first of the parameters that differ from these in figures alone. */
  readonly shape: Parameters<Figures>;
  private readonly flat: Flat;
  /** For each value, whether it is read from memory. */
  private readonly live: readonly boolean[];
  private readonly room: Room;

  /** Whatever differs from `earlier` is read from `room`, and so is all of its kind but zeros. */
  constructor(figures: Figures, room: Room, earlier?: Parameters<Figures>) {
    const flat = flatten(figures);
    const { values, keys } = flat;
    const comparable = earlier?.valuesOf(figures) && values.length <= room.size;
    const changed = values.map(
      (value, i) => Boolean(comparable) && (earlier!.live[i] || earlier!.flat.values[i] !== value),
    );
    const kinds = new Set(keys.filter((key, i) => changed[i] && !PLACES.includes(key)));
    this.figures = figures;
    this.shape = comparable ? earlier!.shape : this;
    this.flat = flat;
    this.room = room;
    this.live = values.map((value, i) => changed[i] || (value !== 0 && kinds.has(keys[i])));
  }

  /** Writes `values` to memory, and says so, if code made from these parameters can take them. */
  load(values: readonly number[], memory: Float64Array): boolean {
    const { live, flat, room } = this;
    for (let i = 0; i < values.length; i++) {
      if (!live[i] && values[i] !== flat.values[i]) return false;
    }
    if (live.includes(true)) memory.set(values, room.start);
    return true;
  }

  /** One of the objects among the figures, or two that are alike. */
  read<Item extends object>(trace: Trace, items: readonly Item[]): Traced<Item> {
    const { values, starts } = this.flat;
    const firsts = items.map((item) => starts.get(item)!);
    let next = 0;
    const mirror = (nodes: readonly unknown[], key: string): unknown => {
      const [node] = nodes;
      if (typeof node === 'number') {
        if (isIndex(key)) return nodes;
        const places = firsts.map((first) => first + next);
        next++;
        if (!places.some((i) => this.live[i])) return trace.constant(places.map((i) => values[i]));
        return trace.load(places.map((i) => this.room.start + i));
      }
      if (typeof node !== 'object' || !node) return node;
      const entries = Object.keys(node).map((name) => {
        const children = nodes.map((each) => (each as Record<string, unknown>)[name]);
        return [name, mirror(children, name)];
      });
      return Array.isArray(node) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
    };
    return mirror(items, '') as Traced<Item>;
  }

  /** A list among the figures, with each two neighbours that are alike and `match` in two lanes. */
  pairs<Item extends object>(
    trace: Trace,
    items: readonly Item[],
    match: (a: Item, b: Item) => boolean,
  ): Traced<Item>[] {
    const groups: Item[][] = [];
    for (const item of items) {
      const last = groups.at(-1);
      if (last?.length === 1 && match(last[0], item) && isAlike(last[0], item, [], true)) {
        last.push(item);
      } else {
        groups.push([item]);
      }
    }
    return groups.map((group) => this.read(trace, group));
  }

  /** Nothing unless `figures` have the shape of these. */
  valuesOf(figures: Figures): number[] | undefined {
    const values: number[] = [];
    return isAlike(this.figures, figures, values) ? values : undefined;
  }
}

/** Besides the first, which is of the car as its file has it. */
const MOST_VARIANTS = 6;

/** The code of one kind that has been made for a model's cars, however they are tuned. */
export class Variants<Figures extends object, Code> {
  private readonly known: { parameters: Parameters<Figures>; code: Code }[] = [];
  private readonly room: Room;
  private readonly generate: (parameters: Parameters<Figures>) => Code;

  constructor(room: Room, generate: (parameters: Parameters<Figures>) => Code) {
    this.room = room;
    this.generate = generate;
  }

  /** Code for `figures`, with what it reads of them written to a car's memory. */
  load(figures: Figures, memory: Float64Array): Code {
    const { known } = this;
    let shape: Parameters<Figures> | undefined;
    let values: number[] | undefined;
    for (const { parameters, code } of known) {
      if (parameters.shape !== shape) values = parameters.valuesOf(figures);
      shape = parameters.shape;
      if (values && parameters.load(values, memory)) return code;
    }
    const parameters = new Parameters(figures, this.room, known.at(-1)?.parameters);
    const code = this.generate(parameters);
    if (known.push({ parameters, code }) > 1 + MOST_VARIANTS) known.splice(1, 1);
    parameters.load(parameters.valuesOf(figures)!, memory);
    return code;
  }
}
