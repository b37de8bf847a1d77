// Solves the loop equations for some of the speeds, which then depend on the rest: a sparse LU
// factorisation of the loop Jacobian, traced with its pivots fixed.

import { inverse, minus, negate, sum, times } from '../../../trace/arithmetic.ts';
import type { Value } from '../../../trace/trace.ts';
import { Loop } from './closures.ts';
import type { Kinematics } from './kinematics.ts';
import type { Rates, Speed } from './tree.ts';

export interface Row {
  readonly loop: Loop;
  /** Its place among the rows of all loops. */
  readonly index: number;
  /** Its entries that are not always zero, as the elimination has left them so far. */
  readonly entries: Map<Speed, Value>;
}

/** A row's index, and the place of its dependent speed in the tree's `speeds`. */
export type Pivot = readonly [row: number, speed: number];

interface Stage {
  readonly row: Row;
  readonly speed: Speed;
  readonly pivot: Value;
  /** The multiple of this row that was taken from each later one. */
  readonly multiples: readonly (readonly [Row, Value])[];
}

export class Elimination {
  readonly loops: readonly Loop[];
  readonly stages: Stage[] = [];
  /** The rows without a pivot yet; in the end, the redundant ones. */
  readonly open: Row[];
  readonly kinematics: Kinematics;
  private readonly rows: readonly Row[];

  constructor(kinematics: Kinematics) {
    const { tree } = kinematics;
    this.kinematics = kinematics;
    this.loops = tree.closures.map((lanes) => new Loop(kinematics, lanes));
    this.rows = this.loops
      .flatMap((loop) => loop.errors.map(() => loop))
      .map((loop, index) => ({ loop, index, entries: new Map() }));
    this.open = [...this.rows];
    for (const speed of tree.speeds) {
      this.rowRates(new Map([[speed, 1]])).forEach((entry, i) => {
        if (entry !== 0) this.rows[i].entries.set(speed, entry);
      });
    }
  }

  /** The joint speeds that no row is solved for. */
  get free(): Speed[] {
    const dependent = new Set(this.stages.map(({ speed }) => speed));
    return this.kinematics.tree.speeds.filter((speed) => !dependent.has(speed));
  }

  get errors(): Value[] {
    return this.loops.flatMap((loop) => loop.errors);
  }

  eliminate([rowIndex, speedIndex]: Pivot): void {
    const row = this.rows[rowIndex];
    const speed = this.kinematics.tree.speeds[speedIndex];
    const pivot = row.entries.get(speed)!;
    row.entries.delete(speed);
    this.open.splice(this.open.indexOf(row), 1);
    const touched = this.open.filter(({ entries }) => entries.has(speed));
    const multiples = touched.map((other) => {
      const multiple = times(other.entries.get(speed)!, inverse(pivot));
      other.entries.delete(speed);
      for (const [column, entry] of row.entries) {
        const rest = minus(other.entries.get(column) ?? 0, times(multiple, entry));
        if (rest === 0) other.entries.delete(column);
        else other.entries.set(column, rest);
      }
      return [other, multiple] as const;
    });
    this.stages.push({ row, speed, pivot, multiples });
  }

  /** `free`, with the dependent speeds that make J·speeds + offsets = 0 in every solved row. */
  complete(free: Rates, offsets: readonly Value[] = []): Rates {
    const reduced = this.rows.map((_, i) => offsets[i] ?? 0);
    for (const { row, multiples } of this.stages) {
      for (const [{ index }, multiple] of multiples) {
        reduced[index] = minus(reduced[index], times(multiple, reduced[row.index]));
      }
    }
    const rates = new Map(free);
    for (const { row, speed, pivot } of this.stages.toReversed()) {
      const known = [...row.entries].map(([other, entry]) => times(entry, rates.get(other) ?? 0));
      rates.set(speed, negate(times(sum([reduced[row.index], ...known]), inverse(pivot))));
    }
    return rates;
  }

  /** m/s², how each row's error would accelerate if all `rates` stayed as they are. */
  rowDrift(rates: Rates): Value[] {
    const velocities = this.kinematics.twists(rates);
    const accelerations = this.kinematics.drift(rates);
    return this.loops.flatMap((loop) => loop.accelerations(accelerations, velocities));
  }

  private rowRates(rates: Rates): Value[] {
    const velocities = this.kinematics.twists(rates);
    return this.loops.flatMap((loop) => loop.rates(velocities));
  }
}
