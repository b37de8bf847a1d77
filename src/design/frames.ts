import type { Pose } from '../math/pose.ts';
import { fromAxes, NO_ROTATION } from '../math/quat.ts';
import { cross, lerp, normalize, perpendicular, reject, sub, type Vec3 } from '../math/vec3.ts';

/** A frame at `position`, not turned. */
export function frameAt(position: Vec3): Pose {
  return { position, quaternion: NO_ROTATION };
}

/** A frame at `position` whose z axis is along `direction`, and whose x axis is near the outer x. */
export function frameAlong(position: Vec3, direction: Vec3): Pose {
  const z = normalize(direction);
  const x = perpendicular(z);
  return { position, quaternion: fromAxes(x, cross(z, x), z) };
}

/** A frame halfway between two points, whose z axis runs from the first to the second. */
export function frameBetween(from: Vec3, to: Vec3): Pose {
  return frameAlong(lerp(from, to, 0.5), sub(to, from));
}

/** A point of the left side (`side` 1), or its mirror image on the right (`side` -1). */
export function onSide(point: Vec3, side: number): Vec3 {
  return [point[0], side * point[1], point[2]];
}

/** The frame of something stuck on a surface: z is the surface's `normal`, and y is towards `up`. */
export function facing(position: Vec3, normal: Vec3, up: Vec3 = [0, 0, 1]): Pose {
  const z = normalize(normal);
  const y = normalize(reject(up, z));
  return { position, quaternion: fromAxes(cross(y, z), y, z) };
}
