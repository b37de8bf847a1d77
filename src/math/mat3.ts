import { EigenvalueDecomposition } from 'ml-matrix';
import { fromAxes, rotate, unrotate, type Quat } from './quat.ts';
import { add, cross, dot, readVec3, UNIT_X, UNIT_Y, UNIT_Z, ZERO, type Vec3 } from './vec3.ts';

/** A 3 × 3 matrix, by rows. */
export type Mat3 = readonly [Vec3, Vec3, Vec3];

export const ZERO_MATRIX: Mat3 = [ZERO, ZERO, ZERO];

/** The symmetric matrix that does what the linear function `apply` does. */
export function symmetricFrom(apply: (v: Vec3) => Vec3): Mat3 {
  return [apply(UNIT_X), apply(UNIT_Y), apply(UNIT_Z)];
}

export function times(m: Mat3, v: Vec3): Vec3 {
  return [dot(m[0], v), dot(m[1], v), dot(m[2], v)];
}

export function addMatrices(a: Mat3, b: Mat3): Mat3 {
  return [add(a[0], b[0]), add(a[1], b[1]), add(a[2], b[2])];
}

/** R T Rᵀ: a symmetric tensor of a turned frame, in the outer frame's axes. */
export function rotateTensor(q: Quat, tensor: Mat3): Mat3 {
  return symmetricFrom((v) => rotate(q, times(tensor, unrotate(q, v))));
}

/** Eigenvalues of a symmetric tensor, ascending, and the frame in which it is diagonal. */
export function principalAxes(tensor: Mat3): { values: Vec3; frame: Quat } {
  const rows = tensor.map((row) => [...row]);
  const eigen = new EigenvalueDecomposition(rows, { assumeSymmetric: true });
  const x = readVec3(eigen.eigenvectorMatrix.getColumn(0), 0);
  const y = readVec3(eigen.eigenvectorMatrix.getColumn(1), 0);
  return { values: readVec3(eigen.realEigenvalues, 0), frame: fromAxes(x, y, cross(x, y)) };
}
