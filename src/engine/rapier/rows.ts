import type RAPIER from '@dimforge/rapier3d-compat';
import type { Pose } from '../../math/pose.ts';
import { fromAxes, type Quat } from '../../math/quat.ts';
import { cross, perpendicular, UNIT_X, ZERO, type Vec3 } from '../../math/vec3.ts';
import { toRotation, toVector } from './library.ts';
import type { Space } from './space.ts';

/** A frame whose x is the unit vector `axis`. */
export function frameAlong(axis: Vec3): Quat {
  const y = perpendicular(axis);
  return fromAxes(axis, y, cross(axis, y));
}

/**
 * An impulse joint that locks the first `lockedAxes` linear axes of frame 1, and nothing else. With
 * none locked it is a carrier for a limit or a motor. Each locked axis is one row of the solver.
 */
export function createRows(
  space: Space,
  bodies: readonly [RAPIER.RigidBody, RAPIER.RigidBody],
  frames: readonly [Pose, Pose],
  lockedAxes: number,
): RAPIER.ImpulseJoint {
  const mask = (1 << lockedAxes) - 1;
  const origin = toVector(ZERO);
  const data = space.rapier.JointData.generic(origin, origin, toVector(UNIT_X), mask);
  const joint = space.world.createImpulseJoint(data, bodies[0], bodies[1], false);
  joint.setLocalFrame1(toVector(frames[0].position), toRotation(frames[0].quaternion));
  joint.setLocalFrame2(toVector(frames[1].position), toRotation(frames[1].quaternion));
  return joint;
}
