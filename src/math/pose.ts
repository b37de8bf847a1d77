import {
  normalizeQuat,
  conjugate,
  multiply,
  NO_ROTATION,
  rotate,
  unrotate,
  type Quat,
} from './quat.ts';
import { lerp, add, sub, ZERO, type Vec3 } from './vec3.ts';

/** Where one frame lies in another. */
export interface Pose {
  /** m */
  readonly position: Vec3;
  readonly quaternion: Quat;
}

export const IDENTITY: Pose = { position: ZERO, quaternion: NO_ROTATION };

/** A point of the pose's own frame, in the outer frame. */
export function toOuter(pose: Pose, point: Vec3): Vec3 {
  return add(pose.position, rotate(pose.quaternion, point));
}

/** A point of the outer frame, in the pose's own frame. */
export function toInner(pose: Pose, point: Vec3): Vec3 {
  return unrotate(pose.quaternion, sub(point, pose.position));
}

/** The pose of C in A, given B in A (`outer`) and C in B (`inner`). */
export function compose(outer: Pose, inner: Pose): Pose {
  return {
    position: toOuter(outer, inner.position),
    quaternion: multiply(outer.quaternion, inner.quaternion),
  };
}

export function invert(pose: Pose): Pose {
  return { position: toInner(pose, ZERO), quaternion: conjugate(pose.quaternion) };
}

/** Part of the way from `a` to `b`. The turn is not quite even, which only a wide one shows. */
export function blend(a: Pose, b: Pose, fraction: number): Pose {
  const [p, q] = [a.quaternion, b.quaternion];
  const sign = p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3] < 0 ? -1 : 1;
  const [x, y, z, w] = p.map((part, i) => part + fraction * (sign * q[i] - part));
  return {
    position: lerp(a.position, b.position, fraction),
    quaternion: normalizeQuat([x, y, z, w]),
  };
}
