// Shortest solutions of J·x = b, by Gram-Schmidt on the rows of J. Curves and joint loads solve
// thousands of small, sparse systems, where a general decomposition would take most of the time.

import { RANK_TOLERANCE } from './freedoms.ts';

/** A unit row of Q, by its entries that are not zero. */
interface Unit {
  /** The row of J that it came from. */
  readonly row: number;
  readonly columns: readonly number[];
  readonly values: readonly number[];
}

function partAlong({ columns, values }: Unit, vector: Float64Array): number {
  let total = 0;
  for (let i = 0; i < columns.length; i++) total += values[i] * vector[columns[i]];
  return total;
}

function addAlong({ columns, values }: Unit, vector: Float64Array, factor: number): void {
  for (let i = 0; i < columns.length; i++) vector[columns[i]] += factor * values[i];
}

/** J = L·Q, with orthonormal rows in Q. A row of J that depends on earlier ones adds none. */
export class RowFactors {
  private readonly units: Unit[] = [];
  /** For each row of J, its parts along the units up to its own. */
  private readonly lower: number[][] = [];
  private readonly work: Float64Array;

  constructor(rows: readonly (readonly number[])[], columnCount: number) {
    this.work = new Float64Array(columnCount);
    for (const row of rows) this.add(row);
  }

  isIndependent(row: number): boolean {
    return this.units.some((unit) => unit.row === row);
  }

  /** The shortest x with J·x = b in the independent rows. */
  solve(b: readonly number[]): number[] {
    const x = this.work.fill(0);
    const y: number[] = [];
    for (const unit of this.units) {
      const parts = this.lower[unit.row];
      let rest = b[unit.row];
      for (let i = 0; i < y.length; i++) rest -= parts[i] * y[i];
      y.push(rest / parts[y.length]);
      addAlong(unit, x, y[y.length - 1]);
    }
    const result: number[] = [];
    for (let i = 0; i < x.length; i++) result.push(x[i]);
    return result;
  }

  /** The shortest y for which Jᵀ·y comes nearest to c: that with Lᵀ·y = Q·c. */
  solveTransposed(c: readonly number[]): number[] {
    const { units, lower, work } = this;
    work.set(c);
    const transposed = units.map((_, i) => lower.map((parts) => (i < parts.length ? parts[i] : 0)));
    return new RowFactors(transposed, lower.length).solve(
      units.map((unit) => partAlong(unit, work)),
    );
  }

  private add(row: readonly number[]): void {
    const { units, work } = this;
    work.set(row);
    const parts: number[] = [];
    for (const unit of units) {
      const part = partAlong(unit, work);
      if (part !== 0) addAlong(unit, work, -part);
      parts.push(part);
    }
    let squared = 0;
    for (let i = 0; i < work.length; i++) squared += work[i] * work[i];
    const size = Math.sqrt(squared);
    if (size > RANK_TOLERANCE) {
      const [columns, values]: number[][] = [[], []];
      for (let i = 0; i < work.length; i++) {
        if (work[i] === 0) continue;
        columns.push(i);
        values.push(work[i] / size);
      }
      units.push({ row: this.lower.length, columns, values });
      parts.push(size);
    }
    this.lower.push(parts);
  }
}
