// The velocities that a mechanism's loops allow.

import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { closureRows, RANK_TOLERANCE, type Posture } from './freedoms.ts';

/**
 * An orthonormal basis, one vector a row, of the columns' rates that keep every loop shut and
 * leave the `held` columns still.
 */
export function allowedMotions(
  posture: Posture,
  held: ReadonlySet<number> = new Set(),
): number[][] {
  const { model, count } = posture.freedoms;
  const rows = model.closures.flatMap((closure) => closureRows(posture, closure));
  const columns = Array.from({ length: count }, (_, column) => column);
  const free = columns.filter((column) => !held.has(column));
  const tied = free.filter((column) => rows.some((row) => row[column] !== 0));
  const motions: number[][] = free
    .filter((column) => !tied.includes(column))
    .map((column) => columns.map((other) => (other === column ? 1 : 0)));
  if (tied.length === 0) return motions;

  // Padded to at least square, so that the decomposition gives the whole null space.
  const jacobian = Matrix.zeros(Math.max(rows.length, tied.length), tied.length);
  rows.forEach((row, i) => tied.forEach((column, j) => jacobian.set(i, j, row[column])));
  const svd = new SingularValueDecomposition(jacobian, { computeLeftSingularVectors: false });
  svd.diagonal.forEach((value, k) => {
    if (value > RANK_TOLERANCE) return;
    const motion = columns.map(() => 0);
    tied.forEach((column, j) => (motion[column] = svd.rightSingularVectors.get(j, k)));
    motions.push(motion);
  });
  return motions;
}
