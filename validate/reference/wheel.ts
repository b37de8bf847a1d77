// A wheel's geometry over the level plane z = 0, from its link's frame.

import type { Vector3 } from 'three';
import type { Wheel } from '../../src/index.ts';
import { UP, type Frame } from './frames.ts';

/** Where the tread is felt, as fractions of the tyre's width from its middle. */
const SLICES = [-1 / 3, 0, 1 / 3];
/** The nearly rigid contact under a sprung slide is felt in the middle only. */
const RIGID_SLICES = [0];

export interface Footprint {
  /** m, the mean over the tread; negative when the tyre is clear of the ground. */
  readonly deflection: number;
  /** Where the load acts. */
  readonly point: Vector3;
  /** Unit vectors in the plane. */
  readonly forward: Vector3;
  readonly left: Vector3;
}

export function footprintOf(wheel: Wheel, frames: readonly Frame[]): Footprint {
  const { radius, width } = wheel.tyre;
  const hub = frames[wheel.link].point(wheel.centre);
  const axle = frames[wheel.link].direction(wheel.axis);
  const forward = axle.clone().cross(UP).normalize();
  const left = UP.clone().cross(forward);
  const down = axle.clone().cross(forward);
  const bottom = hub.addScaledVector(down, radius);

  const slices = wheel.radialSlide === undefined ? SLICES : RIGID_SLICES;
  const depths = slices.map((slice) => -bottom.z - slice * width * axle.z);
  const deepest = Math.max(...depths);
  if (deepest <= 0) return { deflection: deepest, point: bottom, forward, left };

  const pressed = depths.map((depth) => Math.max(depth, 0));
  const total = pressed.reduce((sum, depth) => sum + depth);
  const offset = pressed.reduce((sum, depth, i) => sum + depth * slices[i] * width, 0) / total;
  const point = bottom.addScaledVector(axle, offset).setZ(0);
  return { deflection: total / slices.length, point, forward, left };
}

export interface WheelAngles {
  /** rad, positive to the left. */
  readonly steer: number;
  /** rad, positive with the top leaning to the right. */
  readonly lean: number;
}

/** The wheel's angles in `body`, a frame with x forward and z up. */
export function wheelAngles(wheel: Wheel, frames: readonly Frame[], body: Frame): WheelAngles {
  const axle = body.inverse().carry(frames[wheel.link]).direction(wheel.axis);
  return { steer: Math.atan2(-axle.x, axle.y), lean: Math.asin(axle.z) };
}
