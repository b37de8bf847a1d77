// The eigenvalues of a state matrix, with their vectors and the part that each state takes in them.

import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { sum } from '../../math/scalar.ts';

export type Complex = readonly [real: number, imaginary: number];

export function product([a, b]: Complex, [c, d]: Complex): Complex {
  return [a * c - b * d, a * d + b * c];
}

export interface Eigenpair {
  /** 1/s. Of a complex pair, the one above the real axis. */
  readonly value: Complex;
  readonly vector: readonly Complex[];
  /** Participation factors, |left · right| for each state. They add up to 1, whatever the units. */
  readonly shares: readonly number[];
}

/** Scales of the states that bring each row and its column to a like size. It spares the small eigenvalues. */
function balancing(a: readonly (readonly number[])[]): number[] {
  const scales = a.map(() => 1);
  for (let sweep = 0; sweep < 8; sweep++) {
    a.forEach((row, i) => {
      const out = sum(row.map((entry, j) => (j === i ? 0 : Math.abs(entry) * scales[j])));
      const into = sum(a.map((other, j) => (j === i ? 0 : Math.abs(other[i]) / scales[j])));
      if (out > 0 && into > 0) scales[i] = Math.min(Math.max(Math.sqrt(out / into), 1e-6), 1e6);
    });
  }
  return scales;
}

function decompose(matrix: Matrix): Pick<Eigenpair, 'value' | 'vector'>[] {
  const { realEigenvalues, imaginaryEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    matrix,
  );
  return imaginaryEigenvalues.flatMap((imaginary, i) => {
    if (imaginary < 0) return [];
    // A complex pair's two columns hold the real and the imaginary part of its vector.
    const vector = eigenvectorMatrix
      .getColumn(i)
      .map((real, row): Complex => [real, imaginary > 0 ? eigenvectorMatrix.get(row, i + 1) : 0]);
    return { value: [realEigenvalues[i], imaginary], vector };
  });
}

/** From the slowest to the fastest. */
export function eigenpairs(a: readonly (readonly number[])[]): Eigenpair[] {
  if (a.length === 0) return [];
  const scales = balancing(a);
  const balanced = new Matrix(a.map((row, i) => row.map((x, j) => (x * scales[j]) / scales[i])));
  const lefts = decompose(balanced.transpose());
  const pairs = decompose(balanced).map(({ value, vector }) => {
    const overlaps = (left: readonly Complex[]): number[] =>
      vector.map((own, i) => Math.hypot(...own) * Math.hypot(...left[i]));
    const gaps = lefts.map((left) =>
      Math.hypot(left.value[0] - value[0], left.value[1] - value[1]),
    );
    const nearest = Math.min(...gaps) + 1e-7 * Math.hypot(...value);
    // An eigenvalue that is repeated has several left vectors, and the one most like this goes with it.
    const [sizes] = lefts
      .filter((_, i) => gaps[i] <= nearest)
      .map((left) => overlaps(left.vector))
      .toSorted((x, y) => sum(y) - sum(x));
    return {
      value,
      vector: vector.map((own, i) => product(own, [scales[i], 0])),
      shares: sizes.map((size) => size / sum(sizes)),
    };
  });
  return pairs.toSorted((x, y) => Math.hypot(...x.value) - Math.hypot(...y.value));
}
