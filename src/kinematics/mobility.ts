// How readily a mechanism gives way to an impulse: the inverse of the mass that the impulse meets.

import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { principalAxes, rotateTensor, times, type Mat3 } from '../math/mat3.ts';
import { toOuter } from '../math/pose.ts';
import { dot, normalize, readVec3, UNIT_AXES, type Vec3 } from '../math/vec3.ts';
import type { Configuration, Model } from '../model/model.ts';
import { along, angularJacobian, closureJacobian, columnsOf, findFreedoms } from './freedoms.ts';
import { closureRows, pointJacobian, postureAt, RANK_TOLERANCE, type Posture } from './freedoms.ts';
import { allowedMotions } from './motions.ts';

/** Of the largest inertia, added to every freedom so that a massless one is light, not singular. */
const LEAST_INERTIA = 1e-14;

/** Effective masses in one configuration, with loops and mimics enforced and all else free. */
export interface Mobility {
  /** kg, met by a push on a link at a world point, along a world direction. */
  massAt(link: number, point: Vec3, direction: Vec3): number;
  /** kg or kg·m², met by a joint's own effort. See `effectiveInertias`. */
  jointInertia(joint: number): number;
}

function massMatrix(posture: Posture): Matrix {
  const { model, count } = posture.freedoms;
  const matrix = Matrix.zeros(count, count);
  model.links.forEach((link, index) => {
    const pose = posture.poses[index];
    const linear = pointJacobian(posture, index, toOuter(pose, link.com));
    const angular = angularJacobian(posture, index);
    const inertia = rotateTensor(pose.quaternion, link.inertia);
    const columns = new Set(posture.twists[index].map((twist) => twist.column));
    for (const i of columns) {
      const momentum = times(inertia, angular[i]);
      for (const j of columns) {
        const term = link.mass * dot(linear[i], linear[j]) + dot(momentum, angular[j]);
        matrix.set(i, j, matrix.get(i, j) + term);
      }
    }
  });
  return matrix;
}

/** The function that takes rows J to J M⁻¹ Jᵀ. */
function inverseForm(mass: Matrix): (rows: Matrix) => Matrix {
  const least = LEAST_INERTIA * (Math.max(...mass.diag()) || 1);
  const symmetric = Matrix.add(mass, mass.transpose()).mul(0.5);
  const factors = new CholeskyDecomposition(symmetric.add(Matrix.eye(mass.rows).mul(least)));
  return (rows) => rows.mmul(factors.solve(rows.transpose()));
}

function toMat3(matrix: Matrix): Mat3 {
  const entries = matrix.to1DArray();
  return [readVec3(entries, 0), readVec3(entries, 3), readVec3(entries, 6)];
}

/**
 * 1/kg, in world axes: the relative velocity of a closure's two ends for each unit of impulse
 * between them, with every loop open. Mimics hold.
 */
export function closureMobility(
  model: Model,
  configuration: Configuration,
  closureIndex: number,
): Mat3 {
  const posture = postureAt(findFreedoms(model), configuration);
  if (posture.freedoms.count === 0) return toMat3(Matrix.zeros(3, 3));
  const jacobian = closureJacobian(posture, model.closures[closureIndex]);
  const rows = new Matrix(UNIT_AXES.map((axis) => along(jacobian, axis)));
  return toMat3(inverseForm(massMatrix(posture))(rows));
}

/**
 * J M⁻¹ Jᵀ of the bare tree: the speed along each constraint for a unit impulse along each. There is
 * a row for each mimic, and then one for each blocked direction of each closure.
 */
export function constraintMobility(model: Model, configuration: Configuration): number[][] {
  const joints = model.joints.map((joint) => ({ ...joint, mimic: undefined }));
  const freedoms = findFreedoms({ ...model, joints });
  const { column, rate, count } = freedoms;
  const posture = postureAt(freedoms, configuration);
  const mimicRows = model.joints.flatMap(({ mimic }, joint) => {
    if (!mimic) return [];
    const row = Array<number>(count).fill(0);
    row[column[joint]] = 1;
    row[column[mimic.leader]] = (-mimic.multiplier * rate[mimic.leader]) / rate[joint];
    return [row];
  });
  const rows = [...mimicRows, ...model.closures.flatMap((one) => closureRows(posture, one))];
  if (rows.length === 0 || count === 0) return [];
  return inverseForm(massMatrix(posture))(new Matrix(rows)).to2DArray();
}

/** Factors the mechanism once, for a caller with many questions about one configuration. */
export function mobilityOf(model: Model, configuration: Configuration): Mobility {
  const freedoms = findFreedoms(model);
  const posture = postureAt(freedoms, configuration);
  const motions = allowedMotions(posture);
  const basis = motions.length > 0 ? new Matrix(motions).transpose() : undefined;
  const form = basis && inverseForm(basis.transpose().mmul(massMatrix(posture)).mmul(basis));

  /** The least mass that an impulse along one row, or any mix of three, can meet. */
  const leastMass = (rows: number[][]): number => {
    if (!basis || !form) return Infinity;
    const whole = new Matrix(rows);
    const allowed = whole.mmul(basis);
    if (allowed.norm() <= RANK_TOLERANCE * whole.norm()) return Infinity;
    const mobility = form(allowed);
    return 1 / (rows.length === 1 ? mobility.get(0, 0) : principalAxes(toMat3(mobility)).values[2]);
  };

  return {
    massAt: (link, point, direction) =>
      leastMass([along(pointJacobian(posture, link, point), normalize(direction))]),
    jointInertia(joint) {
      if (model.joints[joint].type === 'fixed') return 0;
      const rows = columnsOf(freedoms, joint).map((column) =>
        Array.from({ length: freedoms.count }, (_, i) => (i === column ? freedoms.rate[joint] : 0)),
      );
      return rows.length === 0 ? Infinity : leastMass(rows);
    },
  };
}

/**
 * For each joint, the kg or kg·m² that its own effort meets, with loops and mimics enforced and
 * all else free. Zero for a fixed joint, the smallest principal value for a ball, and infinite
 * for a joint that its loops lock.
 */
export function effectiveInertias(model: Model, configuration: Configuration): number[] {
  const mobility = mobilityOf(model, configuration);
  return model.joints.map((_, joint) => mobility.jointInertia(joint));
}
