// What the cameras have in common.

import { DEGREE } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';

/** Where a camera is and what it looks at, in the world frame. */
export interface Shot {
  readonly position: Vec3;
  readonly target: Vec3;
  readonly up: Vec3;
  /** Degrees, from the bottom of a wide picture to its top. */
  readonly fov: number;
  /** m, the nearest that is drawn. */
  readonly near: number;
}

/** What the user has done with the mouse. */
export interface Adjustment {
  /** rad: round the car anticlockwise from above, and upward. */
  yaw: number;
  pitch: number;
  /** Multiplies the distance. */
  zoom: number;
}

/** rad. A camera that looked straight down would have no way up. */
export const STEEPEST = 85 * DEGREE;

/** The unit vector at `yaw` from +x towards +y, and `pitch` above the horizontal. */
export function direction(yaw: number, pitch: number): Vec3 {
  return [Math.cos(pitch) * Math.cos(yaw), Math.cos(pitch) * Math.sin(yaw), Math.sin(pitch)];
}
