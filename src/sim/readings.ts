// An engine's packed motion, in the terms of the model's own links and of the vehicle.

import type { Motion } from '../engine/engine.ts';
import { bodyPose } from '../engine/motion.ts';
import { compose, type Pose } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { dot, readVec3, UNIT_X, UNIT_Z } from '../math/vec3.ts';
import type { Mechanism } from '../model/weld.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import type { Telemetry } from './api.ts';

/** The cosine of the greatest tilt that counts as upright. */
const UPRIGHT = 0.5;

export function readLinkPoses(
  { model, bodyOfLink, linkInBody }: Mechanism,
  motion: Motion,
): Pose[] {
  const bodies = model.links.map((_, body) => bodyPose(model, motion, body));
  return bodyOfLink.map((body, link) => compose(bodies[body], linkInBody[link]));
}

export function readBody(
  mechanism: Mechanism,
  vehicle: Vehicle,
  motion: Motion,
): Pick<Telemetry, 'pose' | 'velocity' | 'angularVelocity' | 'speed' | 'upright'> {
  const pose = compose(bodyPose(mechanism.model, motion, 0), vehicle.frame);
  const velocity = readVec3(motion.velocity, 0);
  return {
    pose,
    velocity,
    angularVelocity: readVec3(motion.angularVelocity, 0),
    speed: dot(velocity, rotate(pose.quaternion, UNIT_X)),
    upright: rotate(pose.quaternion, UNIT_Z)[2] > UPRIGHT,
  };
}
