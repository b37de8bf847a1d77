// The velocity coordinates of a mechanism, and how fast points and links move with each of them.

import { toOuter, type Pose } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { add, addScaled, cross, distance, dot, scale, sub } from '../math/vec3.ts';
import { UNIT_AXES, ZERO, type Vec3 } from '../math/vec3.ts';
import type { Closure, Configuration, Model } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';
import { gearings, isScalar, jointsInLoops, loopJoints, type Gearing } from './topology.ts';

/** Singular values of a scaled loop Jacobian below this are redundant rows, blurred by rounding. */
export const RANK_TOLERANCE = 1e-4;

/**
 * One column for each freedom: six for a floating base, three for a ball joint (about its child's
 * axes) and one for each other joint that follows no mimic. Columns are scaled to be
 * dimensionless, so that tolerances mean the same on a mechanism of any size.
 */
export interface Freedoms {
  readonly model: Model;
  readonly count: number;
  /** m, the longest lever in any loop. */
  readonly size: number;
  /** For each joint: its first column (a follower's is its leader's), or -1 if it cannot move. */
  readonly column: readonly number[];
  /** For each joint: its m or rad per unit of that column. */
  readonly rate: readonly number[];
  readonly gearings: readonly Gearing[];
}

/** What one unit of a column adds to a link's motion, in the world. */
interface Twist {
  readonly column: number;
  readonly angular: Vec3;
  /** The velocity of `pivot`. */
  readonly linear: Vec3;
  readonly pivot: Vec3;
}

/** A mechanism in one configuration. */
export interface Posture {
  readonly freedoms: Freedoms;
  readonly poses: readonly Pose[];
  /** For each link, everything that moves it. */
  readonly twists: readonly (readonly Twist[])[];
}

function longestLever(model: Model): number {
  const poses = linkPoses(model.joints, model.nominal);
  let longest = 0;
  for (const closure of model.closures) {
    const anchor = toOuter(poses[closure.link2], closure.anchor2);
    for (const index of loopJoints(model, closure)) {
      const { type, child } = model.joints[index];
      if (type === 'prismatic') continue;
      longest = Math.max(longest, distance(anchor, poses[child].position));
    }
  }
  return longest > 1e-9 ? longest : 1;
}

export function findFreedoms(model: Model): Freedoms {
  const size = longestLever(model);
  const gears = gearings(model);
  const unit = model.joints.map((joint) => (joint.type === 'prismatic' ? size : 1));

  // A train of mimics is scaled by its fastest member in a loop: the rack, not the steering wheel.
  const fastest = model.joints.map(() => 0);
  for (const joint of jointsInLoops(model)) {
    const { root, multiplier } = gears[joint];
    fastest[root] = Math.max(fastest[root], Math.abs(multiplier) / unit[joint]);
  }

  let count = model.floating ? 6 : 0;
  const ownColumn = model.joints.map((joint) => {
    if (joint.type === 'fixed' || joint.mimic) return -1;
    const first = count;
    count += isScalar(joint) ? 1 : 3;
    return first;
  });
  const column = gears.map(({ root }) => ownColumn[root]);
  const rate = gears.map(({ root, multiplier }) =>
    fastest[root] > 0 ? multiplier / fastest[root] : multiplier * unit[root],
  );
  return { model, count, size, column, rate, gearings: gears };
}

function turn(column: number, angular: Vec3, pivot: Vec3): Twist {
  return { column, angular, linear: ZERO, pivot };
}

function slide(column: number, linear: Vec3): Twist {
  return { column, angular: ZERO, linear, pivot: ZERO };
}

export function postureAt(freedoms: Freedoms, configuration: Configuration): Posture {
  const { model, size } = freedoms;
  const poses = linkPoses(model.joints, configuration);

  const base = UNIT_AXES.flatMap((axis, i) => [
    slide(i, scale(axis, size)),
    turn(3 + i, axis, poses[0].position),
  ]);
  const twists: Twist[][] = [model.floating ? base : []];
  model.joints.forEach((joint, index) => {
    const { position, quaternion } = poses[joint.child];
    const column = freedoms.column[index];
    const axes = column < 0 ? [] : joint.type === 'spherical' ? UNIT_AXES : [joint.axis];
    const own = axes.map((local, i) => {
      const axis = scale(rotate(quaternion, local), freedoms.rate[index]);
      return joint.type === 'prismatic' ? slide(column, axis) : turn(column + i, axis, position);
    });
    twists.push([...twists[joint.parent], ...own]);
  });
  return { freedoms, poses, twists };
}

/** For each column, the velocity that it gives to a world point that is carried by a link. */
export function pointJacobian(posture: Posture, link: number, point: Vec3): Vec3[] {
  const columns = Array<Vec3>(posture.freedoms.count).fill(ZERO);
  for (const { column, angular, linear, pivot } of posture.twists[link]) {
    columns[column] = add(columns[column], add(linear, cross(angular, sub(point, pivot))));
  }
  return columns;
}

/** For each column, the angular velocity that it gives to a link. */
export function angularJacobian(posture: Posture, link: number): Vec3[] {
  const columns = Array<Vec3>(posture.freedoms.count).fill(ZERO);
  for (const { column, angular } of posture.twists[link]) {
    columns[column] = add(columns[column], angular);
  }
  return columns;
}

/** The row of a Jacobian that gives the speed along one direction. */
export function along(jacobian: readonly Vec3[], direction: Vec3): number[] {
  return jacobian.map((column) => dot(column, direction));
}

/** The velocity that a Jacobian gives for these rates of the columns. */
export function velocityFrom(jacobian: readonly Vec3[], rates: readonly number[]): Vec3 {
  return jacobian.reduce((total, column, i) => addScaled(total, column, rates[i]), ZERO);
}

/** The velocity of a closure's second anchor relative to the first link, in world axes. */
export function closureJacobian(posture: Posture, closure: Closure): Vec3[] {
  const point = toOuter(posture.poses[closure.link2], closure.anchor2);
  const first = pointJacobian(posture, closure.link1, point);
  return pointJacobian(posture, closure.link2, point).map((column, i) => sub(column, first[i]));
}

/** For each blocked direction of a closure, its gap in units of the mechanism's size. */
export function closureGaps(posture: Posture, closure: Closure): number[] {
  const first = posture.poses[closure.link1];
  const second = posture.poses[closure.link2];
  const gap = sub(toOuter(second, closure.anchor2), toOuter(first, closure.anchor1));
  return closure.axes.map(
    (axis) => dot(rotate(first.quaternion, axis), gap) / posture.freedoms.size,
  );
}

/** The derivatives of `closureGaps` by each column. */
export function closureRows(posture: Posture, closure: Closure): number[][] {
  const jacobian = closureJacobian(posture, closure);
  const { quaternion } = posture.poses[closure.link1];
  return closure.axes.map((axis) =>
    along(jacobian, scale(rotate(quaternion, axis), 1 / posture.freedoms.size)),
  );
}

/** The columns that move a joint: none, one or three. */
export function columnsOf(freedoms: Freedoms, joint: number): number[] {
  const first = freedoms.column[joint];
  if (first < 0) return [];
  return isScalar(freedoms.model.joints[joint]) ? [first] : [first, first + 1, first + 2];
}
