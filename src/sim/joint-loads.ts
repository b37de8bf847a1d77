// The force and moment in every joint and closure, from the accelerations that an engine solved.
// Each link needs a force and a moment to move as it does. The closures supply what the joints'
// own efforts cannot, and each joint then carries the rest of what the links beyond it need.

import type { Inspection, Motion } from '../engine/engine.ts';
import { bodyPose, configurationOf } from '../engine/motion.ts';
import { closureRows, findFreedoms, postureAt } from '../kinematics/freedoms.ts';
import type { Posture } from '../kinematics/freedoms.ts';
import { RowFactors } from '../kinematics/least-norm.ts';
import { times } from '../math/mat3.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { readQuat, rotate, unrotate } from '../math/quat.ts';
import { GRAVITY } from '../math/scalar.ts';
import { add, addScaled, cross, dot, readVec3, scale, sub, ZERO, type Vec3 } from '../math/vec3.ts';
import { cached } from '../model/memo.ts';
import type { Link, Model } from '../model/model.ts';
import type { Mechanism } from '../model/weld.ts';
import { ballSpringOf, ballTorque } from '../vehicle/elements/springs.ts';
import type { ClosureLoad, JointLoad, JointLoads, LinkLoad } from './api.ts';

/** A force through `point`, and a moment. */
type Wrench = Omit<JointLoad, 'name'>;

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
  /** s */
  readonly timeStep: number;
  /** Links that take their body's outside loads; in other bodies the topmost link does. */
  readonly loadedLinks: readonly number[];
}

/** They depend on the model alone, and loads may be asked for at every step. */
const freedomsOf = cached(findFreedoms);

/** For each joint, N·m on its child. An engine is handed them as outside loads on both bodies. */
function ballSpringMoments({ mechanism, motion }: LoadCase): Vec3[] {
  return mechanism.model.joints.map((joint) => {
    if (joint.type !== 'spherical' || joint.stiffness === 0) return ZERO;
    const [parent, child] = [joint.parent, joint.child].map((body) => {
      return { rotation: readQuat(motion.rotation, 4 * body), angularVelocity: ZERO };
    });
    return ballTorque(ballSpringOf(joint, 0), parent, child) as Vec3;
  });
}

function linkLoads(loadCase: LoadCase, { poses }: Posture, springs: readonly Vec3[]): LinkLoad[] {
  const { model, mechanism, motion, inspection, loadedLinks } = loadCase;
  const torques = mechanism.model.links.map((_, body) =>
    readVec3(inspection.loads.torque, 3 * body),
  );
  mechanism.model.joints.forEach(({ parent, child }, joint) => {
    torques[child] = sub(torques[child], springs[joint]);
    torques[parent] = add(torques[parent], springs[joint]);
  });
  return model.links.map(({ name, com }, link): LinkLoad => {
    const body = mechanism.bodyOfLink[link];
    const read = (array: Float64Array): Vec3 => readVec3(array, 3 * body);
    const [spin, turning] = [read(motion.angularVelocity), read(inspection.angular)];
    const point = toOuter(poses[link], com);
    const arm = sub(point, read(motion.position));
    const carried = add(cross(turning, arm), cross(spin, cross(spin, arm)));
    const loaded = loadedLinks.find((other) => mechanism.bodyOfLink[other] === body);
    const bears = link === (loaded ?? mechanism.bodyOfLink.indexOf(body));
    const force = bears ? read(inspection.loads.force) : ZERO;
    return {
      name,
      point,
      force,
      moment: bears ? sub(torques[body], cross(arm, force)) : ZERO,
      acceleration: add(read(inspection.linear), carried),
      angularVelocity: spin,
      angularAcceleration: turning,
    };
  });
}

/** N·m, in the world's axes, that it takes to turn a link as it does. */
export function turningMoment(link: Link, { quaternion }: Pose, load: LinkLoad): Vec3 {
  const spin = unrotate(quaternion, load.angularVelocity);
  const turning = unrotate(quaternion, load.angularAcceleration);
  const gyroscopic = cross(spin, times(link.inertia, spin));
  return rotate(quaternion, add(times(link.inertia, turning), gyroscopic));
}

/** What a link's joints and closures must supply. */
function need(link: Link, pose: Pose, load: LinkLoad): Wrench {
  return {
    point: load.point,
    force: sub(scale(add(load.acceleration, [0, 0, GRAVITY]), link.mass), load.force),
    moment: sub(turningMoment(link, pose, load), load.moment),
  };
}

/** For each link, its own wrench with those of all the links beyond it. */
function gathered({ joints }: Model, own: readonly Wrench[]): Wrench[] {
  const wrenches = [...own];
  for (const { parent, child } of joints.toReversed()) {
    wrenches[parent] = combined(wrenches[parent], wrenches[child]);
  }
  return wrenches;
}

/** For each freedom, the power that the closures must supply to a unit of it. */
function shortfall(
  loadCase: LoadCase,
  { freedoms, twists }: Posture,
  needs: readonly Wrench[],
  springs: readonly Vec3[],
): number[] {
  const { model, mechanism, motion, inspection, timeStep } = loadCase;
  const total = Array<number>(freedoms.count).fill(0);
  const wrenches = gathered(model, needs);
  const spinOf = (body: number): Vec3 => readVec3(motion.angularVelocity, 3 * body);
  const gainOf = (body: number): Vec3 => readVec3(inspection.angular, 3 * body);
  const nextSpinOf = (body: number): Vec3 => addScaled(spinOf(body), gainOf(body), timeStep);
  model.joints.forEach((joint, index) => {
    const moving = mechanism.jointIndex[index];
    if (moving < 0) return;
    const damping = inspection.implicitDampers.includes(moving) ? joint.damping : 0;
    const { armature = 0 } = joint;
    let ownMoment = ZERO;
    if (joint.type === 'spherical') {
      const { parent, child } = mechanism.model.joints[moving];
      ownMoment = addScaled(springs[moving], sub(nextSpinOf(parent), nextSpinOf(child)), damping);
      const gain = sub(sub(gainOf(child), gainOf(parent)), cross(spinOf(parent), spinOf(child)));
      ownMoment = addScaled(ownMoment, gain, -armature);
    } else {
      const rate = motion.jointVelocity[moving] + timeStep * inspection.joint[moving];
      const effort =
        inspection.loads.jointEffort[moving] - damping * rate - armature * inspection.joint[moving];
      total[freedoms.column[index]] -= freedoms.rate[index] * effort;
    }
    const wrench = wrenches[joint.child];
    for (const twist of twists[joint.child].slice(twists[joint.parent].length)) {
      const moment = sub(momentAbout(wrench, twist.pivot), ownMoment);
      total[twist.column] += dot(twist.linear, wrench.force) + dot(twist.angular, moment);
    }
  });
  return total;
}

/** N on each closure's second link. Of the many that redundant rows allow, these are the least. */
function closureForces(posture: Posture, powers: readonly number[]): Vec3[] {
  const { model, size, count } = posture.freedoms;
  const rows = model.closures.flatMap((closure) => closureRows(posture, closure));
  const forces = new RowFactors(rows, count).solveTransposed(powers.map((power) => power / size));
  let row = 0;
  return model.closures.map(({ link1, axes }) => {
    const local = axes.reduce((force, axis) => addScaled(force, axis, forces[row++]), ZERO);
    return rotate(posture.poses[link1].quaternion, local);
  });
}

export function solveJointLoads(loadCase: LoadCase): JointLoads {
  const { model, mechanism, motion } = loadCase;
  const welded = configurationOf(mechanism.model, motion).coordinates;
  const posture = postureAt(freedomsOf(model), {
    base: bodyPose(mechanism.model, motion, 0),
    coordinates: mechanism.jointIndex.map((moving) => welded[moving] ?? 0),
  });
  const springs = ballSpringMoments(loadCase);
  const links = linkLoads(loadCase, posture, springs);
  const needs = links.map((load, i) => need(model.links[i], posture.poses[i], load));
  const forces = closureForces(posture, shortfall(loadCase, posture, needs, springs));
  const closures = model.closures.map(({ name, link1, link2, anchor2 }, i): ClosureLoad => {
    const point = toOuter(posture.poses[link2], anchor2);
    const wrench = { point, force: forces[i], moment: ZERO };
    needs[link2] = combined(needs[link2], wrench, -1);
    needs[link1] = combined(needs[link1], wrench);
    return { name, point, force: wrench.force };
  });
  const carried = gathered(model, needs);
  const joints = model.joints.map(({ name, child }): JointLoad => {
    const point = posture.poses[child].position;
    return { name, point, force: carried[child].force, moment: momentAbout(carried[child], point) };
  });
  return { joints, closures, links };
}
