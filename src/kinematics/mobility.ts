// How readily a mechanism gives way to an impulse: the inverse of the mass that the impulse meets.

import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { square } from '../math/elementary.ts';
import { principalAxes, rotateTensor, times, type Mat3 } from '../math/mat3.ts';
import { toOuter } from '../math/pose.ts';
import { unrotate } from '../math/quat.ts';
import { sum } from '../math/scalar.ts';
import { add, cross, dot, normalize, readVec3, scale, UNIT_AXES, type Vec3 } from '../math/vec3.ts';
import { Memo } from '../model/memo.ts';
import type { Configuration, Link, Model } from '../model/model.ts';
import { along, angularJacobian, closureJacobian, columnsOf, findFreedoms } from './freedoms.ts';
import { closureRows, pointJacobian, postureAt, RANK_TOLERANCE } from './freedoms.ts';
import { velocityFrom, type Posture } from './freedoms.ts';
import { allowedMotions } from './motions.ts';

/** Of the largest inertia, added to every freedom so that a massless one is light, not singular. */
export const LEAST_INERTIA = 1e-14;

/** The last push along each axis of the world is kept for each link. */
const PUSHES = ['push along x', 'push along y', 'push along z'];

/** Effective masses in one configuration, with loops and mimics enforced and all else free. */
export interface Mobility {
  /** kg, met by a push on a link at a world point, along a world direction. */
  massAt(link: number, point: Vec3, direction: Vec3): number;
  /** kg or kg·m², met by a joint's own effort. See `effectiveInertias`. */
  jointInertia(joint: number): number;
}

export function massMatrix(posture: Posture): Matrix {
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
  model.joints.forEach(({ armature = 0 }, joint) => {
    const term = armature * square(posture.freedoms.rate[joint]);
    for (const i of columnsOf(posture.freedoms, joint)) matrix.set(i, i, matrix.get(i, i) + term);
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

/** A configuration, with the motions that its loops allow as the coordinates. */
interface Reduced {
  readonly posture: Posture;
  readonly motions: readonly number[][];
  /** For each link and motion: the angular velocity, and the velocity of the origin, in link axes. */
  readonly twists: readonly Float64Array[];
}

function reduce(model: Model, configuration: Configuration): Reduced {
  const posture = postureAt(findFreedoms(model), configuration);
  const motions = allowedMotions(posture);
  const twists = posture.poses.map(({ position, quaternion }, link) => {
    const jacobians = [angularJacobian(posture, link), pointJacobian(posture, link, position)];
    const twistOf = (motion: number[]): number[] =>
      jacobians.flatMap((jacobian) => unrotate(quaternion, velocityFrom(jacobian, motion)));
    return Float64Array.from(motions.flatMap(twistOf));
  });
  return { posture, motions, twists };
}

/** What one link adds to the reduced mass matrix: its lower triangle, row by row. */
function massTerms({ mass, com, inertia }: Link, twists: Float64Array): Float64Array {
  const count = twists.length / 6;
  const terms = new Float64Array((count * (count + 1)) / 2);
  for (let i = 0, at = 0; i < count; i++) {
    const spin = readVec3(twists, 6 * i);
    const momentum = scale(add(readVec3(twists, 6 * i + 3), cross(spin, com)), mass);
    const [px, py, pz] = momentum;
    const [hx, hy, hz] = add(times(inertia, spin), cross(com, momentum));
    for (let j = 0; j <= 6 * i; j += 6) {
      const turning = hx * twists[j] + hy * twists[j + 1] + hz * twists[j + 2];
      terms[at++] = turning + px * twists[j + 3] + py * twists[j + 4] + pz * twists[j + 5];
    }
  }
  return terms;
}

/** The same of an armature, whose joint moves at `rates` with the motions. */
function armatureTerms(armature: number, rates: readonly number[]): Float64Array {
  const rows = rates.map((rate, i) =>
    rates.slice(0, i + 1).map((other) => armature * rate * other),
  );
  return Float64Array.from(rows.flat());
}

/** The function that takes a row J to L⁻¹ Jᵀ, where L Lᵀ is the sum of `terms`. */
function whitener(terms: readonly Float64Array[], count: number): (row: number[]) => number[] {
  const lower = new Float64Array((count * (count + 1)) / 2);
  for (const own of terms) for (let k = 0; k < lower.length; k++) lower[k] += own[k];
  const diagonal = Array.from({ length: count }, (_, i) => lower[(i * (i + 3)) / 2]);
  const least = LEAST_INERTIA * (Math.max(...diagonal) || 1);
  for (let i = 0, row = 0; i < count; row += ++i) {
    for (let j = 0, other = 0; j <= i; other += ++j) {
      let rest = lower[row + j];
      for (let k = 0; k < j; k++) rest -= lower[row + k] * lower[other + k];
      lower[row + j] = j < i ? rest / lower[other + j] : Math.sqrt(Math.max(rest, 0) + least);
    }
  }
  return (given) => {
    const solved = given.slice();
    for (let i = 0, row = 0; i < count; row += ++i) {
      let rest = solved[i];
      for (let k = 0; k < i; k++) rest -= lower[row + k] * solved[k];
      solved[i] = rest / lower[row + i];
    }
    return solved;
  };
}

function inner(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Rows over the columns as rows over the allowed motions. None if the loops forbid them all. */
function allowedRows({ motions }: Reduced, rows: readonly number[][]): number[][] {
  const allowed = rows.map((row) => motions.map((motion) => inner(row, motion)));
  const size = (all: readonly number[][]): number => Math.sqrt(sum(all.map((r) => inner(r, r))));
  return size(allowed) > RANK_TOLERANCE * size(rows) ? allowed : [];
}

function jointRows(reduced: Reduced, joint: number): number[][] {
  const { freedoms } = reduced.posture;
  const rows = columnsOf(freedoms, joint).map((column) =>
    Array.from({ length: freedoms.count }, (_, i) => (i === column ? freedoms.rate[joint] : 0)),
  );
  return allowedRows(reduced, rows);
}

/** Factors the mechanism once, for a caller with many questions about one configuration. */
export function mobilityOf(
  model: Model,
  configuration: Configuration,
  memo = new Memo(),
): Mobility {
  const reduced = memo.get('reduced', [], () => reduce(model, configuration));
  const { posture, motions, twists } = reduced;
  const whiten = memo.get('factors', [model.links], () => {
    const terms = model.links.map((link, i) =>
      memo.get('terms', [link], () => massTerms(link, twists[i]), i),
    );
    const rotors = model.joints.flatMap(({ armature }, joint) =>
      armature ? jointRows(reduced, joint).map((row) => armatureTerms(armature, row)) : [],
    );
    return whitener([...terms, ...rotors], motions.length);
  });

  /** The least mass that an impulse along one row, or any mix of three, can meet. */
  const leastMass = (rows: number[][]): number => {
    if (rows.length === 0) return Infinity;
    const [x, y, z] = rows.map(whiten);
    if (rows.length === 1) return 1 / inner(x, x);
    const against = (row: number[]): Vec3 => [inner(row, x), inner(row, y), inner(row, z)];
    return 1 / principalAxes([against(x), against(y), against(z)]).values[2];
  };

  return {
    massAt(link, point, direction) {
      const rowOf = (): number[] =>
        along(pointJacobian(posture, link, point), normalize(direction));
      const name = PUSHES[direction.findIndex((part) => Math.abs(part) > 0.5)] ?? 'push';
      const inputs = [...point, ...direction];
      return leastMass(memo.get(name, inputs, () => allowedRows(reduced, [rowOf()]), link));
    },
    jointInertia(joint) {
      if (model.joints[joint].type === 'fixed') return 0;
      return leastMass(memo.get('joint rows', [], () => jointRows(reduced, joint), joint));
    },
  };
}

/**
 * For each joint, the kg or kg·m² that its own effort meets, with loops and mimics enforced and
 * all else free. Zero for a fixed joint, the smallest principal value for a ball, and infinite
 * for a joint that its loops lock.
 */
export function effectiveInertias(
  model: Model,
  configuration: Configuration,
  memo?: Memo,
): number[] {
  const mobility = mobilityOf(model, configuration, memo);
  return model.joints.map((_, joint) => mobility.jointInertia(joint));
}
