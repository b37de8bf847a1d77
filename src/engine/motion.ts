// Between an engine's packed `Motion` and the model's own terms. None of this runs every step.

import { toOuter, type Pose } from '../math/pose.ts';
import { conjugate, multiply, readQuat, rotate } from '../math/quat.ts';
import { add, addScaled, cross, readVec3, scale, sub } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Configuration, Coordinate, Model } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';
import type { EngineState, Launch, Motion } from './engine.ts';

/** The pose of a body's link frame. */
export function bodyPose(model: Model, motion: Motion, body: number): Pose {
  const quaternion = readQuat(motion.rotation, 4 * body);
  const centre = readVec3(motion.position, 3 * body);
  return { position: sub(centre, rotate(quaternion, model.links[body].com)), quaternion };
}

export function configurationOf(model: Model, motion: Motion): Configuration {
  const coordinates = model.joints.map((joint, i): Coordinate => {
    if (joint.type !== 'spherical') return motion.jointPosition[i];
    const frame = multiply(readQuat(motion.rotation, 4 * joint.parent), joint.origin.quaternion);
    return multiply(conjugate(frame), readQuat(motion.rotation, 4 * joint.child));
  });
  return { base: bodyPose(model, motion, 0), coordinates };
}

/** Overwrites `motion` with that of the model as it is put down. */
export function startMotion(
  motion: Motion,
  model: Model,
  configuration: Configuration,
  launch: Launch,
): void {
  const poses = linkPoses(model.joints, configuration);
  // At each link's origin.
  const velocities = [launch.velocity];
  const spins = [launch.angularVelocity];
  model.joints.forEach((joint, i) => {
    const coordinate = configuration.coordinates[i];
    const scalar = typeof coordinate === 'number';
    const given = launch.jointVelocity[i] ?? 0;
    const rate = scalar ? Number(given) : 0;
    const axis = rotate(poses[joint.child].quaternion, joint.axis);
    const arm = sub(poses[joint.child].position, poses[joint.parent].position);
    const carried = add(velocities[joint.parent], cross(spins[joint.parent], arm));
    velocities.push(addScaled(carried, axis, joint.type === 'prismatic' ? rate : 0));
    const turning = scale(axis, joint.type === 'revolute' ? rate : 0);
    spins.push(add(spins[joint.parent], typeof given === 'number' ? turning : given));
    motion.jointPosition[i] = scalar ? coordinate : 0;
    motion.jointVelocity[i] = rate;
  });
  poses.forEach((pose, i) => {
    const centre = toOuter(pose, model.links[i].com);
    motion.position.set(centre, 3 * i);
    motion.rotation.set(pose.quaternion, 4 * i);
    motion.velocity.set(add(velocities[i], cross(spins[i], sub(centre, pose.position))), 3 * i);
    motion.angularVelocity.set(spins[i], 3 * i);
  });
}

/** Copies the entry of each of `target`'s names, after `prefix`, out of a saved state. */
export function restoreArrays(target: object, state: EngineState, prefix = ''): void {
  for (const [name, array] of Object.entries(target) as [string, Float64Array][]) {
    const saved: Float64Array | undefined = state[prefix + name];
    if (saved?.length !== array.length) {
      throw new InputError(`the saved "${prefix + name}" does not fit this car`);
    }
    array.set(saved);
  }
}

export function saveArrays(source: object, prefix = ''): EngineState {
  const entries = Object.entries(source) as [string, Float64Array][];
  return Object.fromEntries(entries.map(([name, array]) => [prefix + name, array.slice()]));
}
