// The velocities that a mechanism's loops allow.

import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { sum } from '../math/scalar.ts';
import { closureRows, columnsOf, RANK_TOLERANCE, type Posture } from './freedoms.ts';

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

/**
 * The allowed motion that does most for its size along `row`, which gives a speed for each column.
 * It has no idle spin in it, and is zero where the loops forbid that speed.
 */
export function motionAlong(motions: readonly number[][], row: readonly number[]): number[] {
  const result = row.map(() => 0);
  for (const motion of motions) {
    const share = sum(motion.map((rate, column) => rate * row[column]));
    motion.forEach((rate, column) => (result[column] += share * rate));
  }
  return result;
}

/** The allowed motions in which the base and the given joints stand still. */
export function motionsWithout(posture: Posture, joints: readonly number[]): number[][] {
  const { freedoms } = posture;
  const base = freedoms.model.floating ? [0, 1, 2, 3, 4, 5] : [];
  const held = [...base, ...joints.flatMap((joint) => columnsOf(freedoms, joint))];
  return allowedMotions(posture, new Set(held));
}
