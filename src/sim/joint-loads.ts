// The force and moment in every joint and closure, from the accelerations that an engine solved.
// Each link needs a force and a moment to move as it does. The closures supply what the joints'
// own efforts cannot, and each joint then carries the rest of what the links beyond it need.

import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { createLoads, TIME_STEP, type Inspection, type Motion } from '../engine/engine.ts';
import { bodyPose, configurationOf } from '../engine/motion.ts';
import {
  along,
  angularJacobian,
  closureRows,
  findFreedoms,
  pointJacobian,
  postureAt,
  RANK_TOLERANCE,
  type Posture,
} from '../kinematics/freedoms.ts';
import { rotateTensor, times } from '../math/mat3.ts';
import { toOuter } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { GRAVITY } from '../math/scalar.ts';
import { add, addScaled, cross, readVec3, scale, sub, ZERO, type Vec3 } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import type { Mechanism } from '../model/weld.ts';
import { BallSpring } from '../vehicle/elements/ball-spring.ts';
import type { ClosureLoad, JointLoad, JointLoads } from './api.ts';

/** A force through `point`, and a moment. */
interface Wrench {
  readonly point: Vec3;
  readonly force: Vec3;
  readonly moment: Vec3;
}

function momentAbout({ point, force, moment }: Wrench, centre: Vec3): Vec3 {
  return add(moment, cross(sub(point, centre), force));
}

function combined(wrench: Wrench, other: Wrench, factor = 1): Wrench {
  return {
    point: wrench.point,
    force: addScaled(wrench.force, other.force, factor),
    moment: addScaled(wrench.moment, momentAbout(other, wrench.point), factor),
  };
}

export interface LoadCase {
  /** As the user wrote it, with its fixed joints. */
  readonly model: Model;
  readonly mechanism: Mechanism;
  readonly motion: Motion;
  readonly inspection: Inspection;
  /** Links that take their body's outside loads; in other bodies the topmost link does. */
  readonly loadedLinks: readonly number[];
}

/** For each link, what its joints and closures must supply. */
function needs(loadCase: LoadCase, { poses }: Posture): Wrench[] {
  const { model, mechanism, motion, inspection, loadedLinks } = loadCase;
  return model.links.map(({ mass, com, inertia }, link) => {
    const body = mechanism.bodyOfLink[link];
    const read = (array: Float64Array): Vec3 => readVec3(array, 3 * body);
    const [spin, turning] = [read(motion.angularVelocity), read(inspection.angular)];
    const point = toOuter(poses[link], com);
    const arm = sub(point, read(motion.position));
    const carried = add(cross(turning, arm), cross(spin, cross(spin, arm)));
    const tensor = rotateTensor(poses[link].quaternion, inertia);
    const need = {
      point,
      force: scale(add(add(read(inspection.linear), carried), [0, 0, GRAVITY]), mass),
      moment: add(times(tensor, turning), cross(spin, times(tensor, spin))),
    };
    const loaded = loadedLinks.find((other) => mechanism.bodyOfLink[other] === body);
    if (link !== (loaded ?? mechanism.bodyOfLink.indexOf(body))) return need;
    const { force, torque } = inspection.loads;
    return combined(
      need,
      { point: read(motion.position), force: read(force), moment: read(torque) },
      -1,
    );
  });
}

/** For each freedom, the power that the closures must supply to a unit of it. */
function shortfall(loadCase: LoadCase, posture: Posture, wrenches: readonly Wrench[]): number[] {
  const { model, mechanism, motion, inspection } = loadCase;
  const { freedoms } = posture;
  const total = Array.from({ length: freedoms.count }, () => 0);
  const supply = (row: readonly number[], sign: number): void =>
    row.forEach((power, column) => (total[column] += sign * power));
  wrenches.forEach(({ point, force, moment }, link) => {
    supply(along(pointJacobian(posture, link, point), force), 1);
    supply(along(angularJacobian(posture, link), moment), 1);
  });
  mechanism.jointIndex.forEach((moving, index) => {
    if (moving < 0) return;
    const { type, parent, child } = mechanism.model.joints[moving];
    const damping = inspection.implicitDampers.includes(moving) ? model.joints[index].damping : 0;
    if (type === 'spherical') {
      const spinOf = (body: number): Vec3 =>
        addScaled(
          readVec3(motion.angularVelocity, 3 * body),
          readVec3(inspection.angular, 3 * body),
          TIME_STEP,
        );
      const moment = scale(sub(spinOf(parent), spinOf(child)), damping);
      supply(along(angularJacobian(posture, model.joints[index].child), moment), -1);
      supply(along(angularJacobian(posture, model.joints[index].parent), moment), 1);
    } else {
      const rate = motion.jointVelocity[moving] + TIME_STEP * inspection.joint[moving];
      const effort = inspection.loads.jointEffort[moving] - damping * rate;
      total[freedoms.column[index]] -= freedoms.rate[index] * effort;
    }
  });
  return total;
}

/** N on each closure's second link. Of the many that redundant rows allow, these are the least. */
function closureForces(posture: Posture, powers: readonly number[]): Vec3[] {
  const { model, size } = posture.freedoms;
  const rows = model.closures.flatMap((closure) => closureRows(posture, closure));
  if (rows.length === 0 || powers.length === 0) return model.closures.map(() => ZERO);
  const svd = new SingularValueDecomposition(new Matrix(rows), { autoTranspose: true });
  const parts = Matrix.rowVector([...powers])
    .mmul(svd.rightSingularVectors)
    .to1DArray()
    .map((part, i) => (svd.diagonal[i] > RANK_TOLERANCE ? part / svd.diagonal[i] / size : 0));
  const forces = svd.leftSingularVectors.mmul(Matrix.columnVector(parts)).to1DArray();
  let row = 0;
  return model.closures.map(({ link1, axes }) => {
    const local = axes.reduce((force, axis) => addScaled(force, axis, forces[row++]), ZERO);
    return rotate(posture.poses[link1].quaternion, local);
  });
}

/** N·m on the child. An engine is handed it as outside loads on the two bodies. */
function ballSpringMoment({ mechanism, motion }: LoadCase, index: number): Vec3 {
  const { links, joints } = mechanism.model;
  const joint = joints[mechanism.jointIndex[index]];
  if (joint?.type !== 'spherical' || joint.stiffness === 0) return ZERO;
  const loads = createLoads(links.length, joints.length);
  new BallSpring({ ...joint, damping: 0 }, 1).apply(motion, loads);
  return readVec3(loads.torque, 3 * joint.child);
}

export function solveJointLoads(loadCase: LoadCase): JointLoads {
  const { model, mechanism, motion } = loadCase;
  const welded = configurationOf(mechanism.model, motion).coordinates;
  const posture = postureAt(findFreedoms(model), {
    base: bodyPose(mechanism.model, motion, 0),
    coordinates: mechanism.jointIndex.map((moving) => welded[moving] ?? 0),
  });
  const wrenches = needs(loadCase, posture);
  const forces = closureForces(posture, shortfall(loadCase, posture, wrenches));
  const closures = model.closures.map(({ name, link1, link2, anchor2 }, i): ClosureLoad => {
    const wrench = {
      point: toOuter(posture.poses[link2], anchor2),
      force: forces[i],
      moment: ZERO,
    };
    wrenches[link2] = combined(wrenches[link2], wrench, -1);
    wrenches[link1] = combined(wrenches[link1], wrench);
    return { name, point: wrench.point, force: wrench.force };
  });
  for (const { parent, child } of model.joints.toReversed()) {
    wrenches[parent] = combined(wrenches[parent], wrenches[child]);
  }
  const joints = model.joints.map(({ name, child }, i): JointLoad => {
    const point = posture.poses[child].position;
    const moment = add(momentAbout(wrenches[child], point), ballSpringMoment(loadCase, i));
    return { name, point, force: wrenches[child].force, moment };
  });
  return { joints, closures };
}
