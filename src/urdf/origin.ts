import { norm } from '../math/elementary.ts';
import { IDENTITY, type Pose } from '../math/pose.ts';
import { fromRpy, normalizeQuat, readQuat, type Quat } from '../math/quat.ts';
import { ZERO } from '../math/vec3.ts';
import type { XmlElement } from './element.ts';

/** Wide enough for a quaternion that was typed to two decimals. */
const UNIT_TOLERANCE = 0.02;

/** Refuses four numbers that are no rotation: the usual sign of values in the wrong order. */
export function unitQuaternion(quaternion: Quat, element: XmlElement, what: string): Quat {
  const size = norm(quaternion);
  if (Math.abs(size - 1) > UNIT_TOLERANCE) {
    throw element.error(`${what} is not a unit quaternion: its length is ${size.toPrecision(3)}`);
  }
  return normalizeQuat(quaternion);
}

/** The `<origin>` of an element. */
export function readOrigin(owner: XmlElement): Pose {
  const origin = owner.child('origin');
  return origin ? readPose(origin) : IDENTITY;
}

/** The pose in an element's own attributes. */
export function readPose(origin: XmlElement): Pose {
  const position = origin.vector('xyz') ?? ZERO;
  const xyzw = origin.numbers('quat_xyzw', 4);
  if (!xyzw) return { position, quaternion: fromRpy(origin.vector('rpy') ?? ZERO) };
  if (origin.has('rpy')) throw origin.error('give rpy or quat_xyzw, not both');
  return { position, quaternion: unitQuaternion(readQuat(xyzw, 0), origin, 'quat_xyzw') };
}
