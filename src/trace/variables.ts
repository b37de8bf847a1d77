// A memory's fields as variables of traced code: read what is there, assign to it, or add to it.

import type { Store } from './wasm/emit.ts';
import type { Vector } from './algebra.ts';
import { fromLane, plus, sum } from './arithmetic.ts';
import type { Layout, Sizes } from './layout.ts';
import { Trace, type Cell, type Lanes, type Value } from './trace.ts';

/** One thing's entries in a table of fields, or those of two things in two lanes. */
export type Members<Widths> = {
  -readonly [Name in keyof Widths]: Widths[Name] extends 1 ? Value : Vector;
};

export class Variables {
  readonly trace = new Trace();
  private readonly layout: Layout;
  private assigned = new Map<string, Store>();
  private added = new Map<string, Store>();

  constructor(layout: Layout) {
    this.layout = layout;
  }

  /** An entry must always be reached by the same `lanes`. A short vector sets its first parts. */
  at<Widths extends Sizes<string>>(widths: Widths, lanes: Lanes = [0]): Members<Widths> {
    const members = {};
    for (const [name, width] of Object.entries(widths)) {
      const cell = (part: number): Cell => this.layout.cell(name, lanes, width, part);
      const get = (part: number): Value =>
        this.assigned.get(String(cell(part)))?.value ?? this.trace.load(cell(part));
      Object.defineProperty(members, name, {
        get: () => (width === 1 ? get(0) : Array.from({ length: width }, (_, part) => get(part))),
        set: (values: Value | Vector) => {
          [values].flat().forEach((value, part) => {
            this.assigned.set(String(cell(part)), { cell: cell(part), value });
          });
        },
      });
    }
    return members as Members<Widths>;
  }

  /** The entry becomes the sum of all that is added to it, by whatever lanes. */
  add(name: string, lanes: Lanes, values: Vector): void {
    values.forEach((value, part) => {
      const cell = this.layout.cell(name, lanes, values.length, part);
      const before = this.added.get(String(cell))?.value ?? 0;
      this.added.set(String(cell), { cell, value: plus(before, value) });
    });
  }

  /** Part `first + place` of an entry, where `place` is known only as the code runs. */
  gather(name: string, lanes: Lanes, width: number, first: number, place: Value): Value {
    return this.trace.gather(this.layout.cell(name, lanes, width, first), place);
  }

  /** Ends a routine. The next one reads memory afresh. */
  takeStores(): Store[] {
    const sums = [...this.added.values()];
    const adding = (address: number): Store[] => sums.filter(({ cell }) => cell.includes(address));
    const apart = sums.filter(({ cell }) => cell.every((address) => adding(address).length === 1));
    const shared = new Set(sums.flatMap((store) => (apart.includes(store) ? [] : store.cell)));
    const merged = [...shared].map((address) => {
      const parts = adding(address).map(({ cell, value }) =>
        fromLane(value, cell.indexOf(address)),
      );
      return { cell: [address], value: sum(parts) };
    });
    const stores = [...this.assigned.values(), ...apart, ...merged];
    this.assigned = new Map();
    this.added = new Map();
    return stores;
  }
}
