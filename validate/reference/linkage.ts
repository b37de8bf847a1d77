// The constraints on a posture (loops, mimics and a held joint), and the motions that they leave.

import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { TestAborted } from '../aborted.ts';
import { accumulate, type Posture, type Row } from './posture.ts';
import { carries } from './tree.ts';

/** A hinge or slide that is kept at one coordinate. */
export interface Hold {
  readonly joint: number;
  readonly coordinate: number;
}

interface Constraint {
  /** m or rad; zero when it is met. */
  readonly gap: number;
  /** The gap's rate. */
  readonly row: Row;
}

/** A singular value below this fraction of the largest belongs to a redundant constraint. */
const RANK_TOLERANCE = 1e-7;
/** m. A file's rounding can keep redundant constraints from closing exactly. */
const LARGEST_GAP = 1e-6;
const SMALLEST_STEP = 1e-11;
const MAX_ITERATIONS = 30;

function loopConstraints(posture: Posture): Constraint[] {
  return posture.model.closures.flatMap(({ link1, link2, anchor1, anchor2, axes }) => {
    const point = posture.frames[link2].point(anchor2);
    const offset = point.clone().sub(posture.frames[link1].point(anchor1));
    return axes.map((inner) => {
      const axis = posture.frames[link1].direction(inner);
      // Both speeds are taken at one point, which accounts for the axis turning with link 1.
      const row = posture.pointRow(link2, point, axis);
      accumulate(row, posture.pointRow(link1, point, axis), -1);
      return { gap: offset.dot(axis), row };
    });
  });
}

function mimicConstraints(posture: Posture): Constraint[] {
  return posture.model.joints.flatMap(({ mimic }, joint) => {
    if (!mimic) return [];
    const wanted = mimic.multiplier * posture.coordinate(mimic.leader) + mimic.offset;
    const row = posture.jointRow(joint);
    accumulate(row, posture.jointRow(mimic.leader), -mimic.multiplier);
    return [{ gap: posture.coordinate(joint) - wanted, row }];
  });
}

/** A rod between a ball and a pin spins freely and moves nothing else, so its spin is stopped. */
function idleSpinConstraints(posture: Posture): Constraint[] {
  const { model, frames } = posture;
  return model.joints.flatMap((joint, index) => {
    if (joint.type !== 'spherical') return [];
    const carried = (link: number): boolean => carries(model, index, link);
    const rigid = model.joints.every((other) => other.type === 'fixed' || !carried(other.parent));
    const ends = model.closures.filter(({ link1, link2 }) => carried(link1) || carried(link2));
    if (!rigid || ends.length !== 1 || ends[0].axes.length < 3) return [];

    const pin = frames[ends[0].link1].point(ends[0].anchor1);
    const axis = pin.sub(frames[joint.child].origin).normalize();
    const row = posture.turnRow(joint.child, axis);
    return [{ gap: 0, row: accumulate(row, posture.turnRow(joint.parent, axis), -1) }];
  });
}

export function constraintsOf(posture: Posture, holds: readonly Hold[]): Constraint[] {
  const held = holds.map(({ joint, coordinate }) => ({
    gap: posture.coordinate(joint) - coordinate,
    row: posture.jointRow(joint),
  }));
  return [
    ...loopConstraints(posture),
    ...mimicConstraints(posture),
    ...idleSpinConstraints(posture),
    ...held,
  ];
}

/** The constraints at one posture, to first order. */
export interface Tangent {
  readonly gaps: number[];
  /** Columns: an orthonormal basis of the motions that the constraints allow. */
  readonly free: Matrix;
  /** The pseudo-inverse of the constraints' Jacobian. */
  readonly inverse: Matrix;
}

export function tangentOf(posture: Posture, holds: readonly Hold[]): Tangent {
  const constraints = constraintsOf(posture, holds);
  const rows = constraints.map(({ row }) => row);
  const size = posture.zeroRow().length;
  // Rows of zeros make the decomposition return a whole basis, its null space included.
  while (rows.length < size) rows.push(posture.zeroRow());
  const svd = new SingularValueDecomposition(rows);
  const { diagonal, leftSingularVectors: left, rightSingularVectors: right } = svd;
  const rank = diagonal.filter((value) => value > RANK_TOLERANCE * diagonal[0]).length;
  const reciprocals = diagonal.map((value, i) => (i < rank ? 1 / value : 0));
  return {
    gaps: rows.map((_, i) => constraints[i]?.gap ?? 0),
    free: right.subMatrix(0, size - 1, rank, size - 1),
    inverse: right.clone().mulRowVector(reciprocals).mmul(left.transpose()),
  };
}

export function largestMagnitude(values: readonly number[]): number {
  return Math.max(0, ...values.map(Math.abs));
}

/** The nearest posture that meets the constraints, by Gauss-Newton. */
export function assemble(start: Posture, holds: readonly Hold[]): Posture {
  let posture = start;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const { gaps, inverse } = tangentOf(posture, holds);
    const step = inverse.mmul(Matrix.columnVector(gaps)).to1DArray();
    posture = posture.moved(step, -1);
    const left = constraintsOf(posture, holds).map(({ gap }) => gap);
    if (largestMagnitude(left) < SMALLEST_STEP) return posture;
    if (largestMagnitude(step) < SMALLEST_STEP && largestMagnitude(left) < LARGEST_GAP) {
      return posture;
    }
  }
  throw new TestAborted('the reference solver cannot close the linkage', start.model.source);
}
