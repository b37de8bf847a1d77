// Joints that a file leaves free, but that must stand still for the vehicle to drive.

import { jointsAbove, jointsInLoops } from '../../kinematics/topology.ts';
import { compose, invert, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { cross, length, reject, sub } from '../../math/vec3.ts';
import type { Joint, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import type { RoadWheel } from './road-wheel.ts';
import { isEndless } from './wheels.ts';

/** rad, and wheel radii: two axes this close are one. */
const COAXIAL = 0.02;

/** The model with some joints fixed as they stand. Every link and joint keeps its index. */
export function withLocked(model: Model, locked: readonly number[]): Model {
  if (locked.length === 0) return model;
  const poses = linkPoses(model.joints, model.nominal);
  const joints = model.joints.map((joint, index): Joint => {
    if (!locked.includes(index)) return joint;
    const origin = compose(invert(poses[joint.parent]), poses[joint.child]);
    return { ...joint, type: 'fixed', origin, mimic: undefined, springRest: 0 };
  });
  const coordinates = model.nominal.coordinates.map((value, i) => (locked.includes(i) ? 0 : value));
  return { ...model, joints, nominal: { ...model.nominal, coordinates } };
}

/**
 * Joints that spin freely on a wheel's own axis and carry it, as the cage of a differential does
 * whose gears the file leaves uncoupled. The hub's torque would only spin them backwards.
 */
export function findCarriers(
  model: Model,
  poses: readonly Pose[],
  wheels: readonly RoadWheel[],
): number[] {
  const inLoops = jointsInLoops(model);
  const geared = new Set(model.joints.flatMap(({ mimic }, i) => (mimic ? [i, mimic.leader] : [])));
  const carries = (index: number, wheel: RoadWheel): boolean => {
    const joint = model.joints[index];
    const free = isEndless(joint) && joint.stiffness === 0;
    if (!free || index === wheel.joint || inLoops.has(index) || geared.has(index)) return false;
    const { position, quaternion } = poses[joint.child];
    const axis = rotate(quaternion, joint.axis);
    const runOut = length(reject(sub(wheel.centre, position), axis)) / wheel.radius;
    return length(cross(axis, wheel.axis)) < COAXIAL && runOut < COAXIAL;
  };
  const carriers = new Set(
    wheels.flatMap((wheel) => jointsAbove(model, wheel.link).filter((j) => carries(j, wheel))),
  );
  return [...carriers];
}
