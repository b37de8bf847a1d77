// Where everything lies in the memory that a car shares with its generated code.

import type { Cell, Lanes } from './trace.ts';

/** The number of doubles in each field. */
export type Sizes<Name extends string> = Readonly<Record<Name, number>>;
export type Fields<Name extends string> = Readonly<Record<Name, Float64Array>>;

/** The doubles of one field. */
export type Room = Readonly<Record<'start' | 'size', number>>;

/** The sizes of fields that have `widths` doubles for each of `count` things. */
export function sizesFor<Name extends string>(widths: Sizes<Name>, count: number): Sizes<Name> {
  const entries = Object.entries<number>(widths).map(([name, width]) => [name, width * count]);
  return Object.fromEntries(entries);
}

export class Layout<Name extends string = string> {
  /** The first double of each field. It is even, so that vectors stored there are aligned. */
  readonly start = {} as Record<Name, number>;
  readonly size: Sizes<Name>;
  /** The fields that outlast a step. They come first, and fill `stateSize` doubles. */
  readonly stateNames: readonly string[];
  readonly stateSize: number;
  readonly end: number;

  /** What is in `scratch` follows from the state, or is used up within a step. */
  constructor(state: Partial<Sizes<Name>>, scratch: Partial<Sizes<Name>>) {
    this.size = { ...state, ...scratch } as Sizes<Name>;
    this.stateNames = Object.keys(state);
    this.stateSize = this.place(this.stateNames, 0);
    this.end = this.place(Object.keys(scratch), this.stateSize);
  }

  /** Views of `memory`, which may be a state alone if only the `stateNames` are asked for. */
  fieldsOf(memory: Float64Array, names: readonly string[] = Object.keys(this.size)): Fields<Name> {
    const { start, size } = this as Layout;
    const views = names.map((name) => [
      name,
      memory.subarray(start[name], start[name] + size[name]),
    ]);
    return Object.fromEntries(views);
  }

  roomOf(name: Name): Room {
    return { start: this.start[name], size: this.size[name] };
  }

  /** One part of the entry for each lane, in a field that has `width` doubles an entry. */
  cell(name: Name, lanes: Lanes, width = 1, part = 0): Cell {
    return lanes.map((index) => this.start[name] + width * index + part);
  }

  private place(names: readonly string[], first: number): number {
    return (names as Name[]).reduce((start, name) => {
      this.start[name] = start;
      return start + this.size[name] + (this.size[name] % 2);
    }, first);
  }
}
