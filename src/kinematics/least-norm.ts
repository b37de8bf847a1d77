// The shortest x with J·x = b, by Gram-Schmidt on the rows of J. Curves and joint loads solve
// thousands of small, sparse systems, where a general decomposition would take most of the time.

import { RANK_TOLERANCE } from './freedoms.ts';

/** J = L·Q. A row that depends on earlier ones has no `basis` vector, and is left out of solves. */
export interface Factors {
  readonly basis: readonly (number[] | undefined)[];
  readonly lower: readonly number[][];
}

export function product(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

function addTo(target: number[], vector: readonly number[], factor: number): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * vector[i];
}

/** The rows are overwritten. */
export function factorRows(rows: number[][]): Factors {
  const basis: (number[] | undefined)[] = [];
  const lower = rows.map((row) => {
    const parts = basis.map((unit) => {
      if (!unit) return 0;
      const part = product(row, unit);
      if (part !== 0) addTo(row, unit, -part);
      return part;
    });
    const size = Math.sqrt(product(row, row));
    basis.push(size > RANK_TOLERANCE ? row.map((entry) => entry / size) : undefined);
    parts.push(size);
    return parts;
  });
  return { basis, lower };
}

export function solveRows(
  { basis, lower }: Factors,
  b: readonly number[],
  count: number,
): number[] {
  const x = Array<number>(count).fill(0);
  const y: number[] = [];
  basis.forEach((unit, i) => {
    y.push(unit ? (b[i] - product(y, lower[i])) / lower[i][i] : 0);
    if (unit) addTo(x, unit, y[i]);
  });
  return x;
}
