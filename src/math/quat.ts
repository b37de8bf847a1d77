import { cos, sin } from './elementary.ts';
import { add, addScaled, cross, length, scale, UNIT_X, UNIT_Y, UNIT_Z, type Vec3 } from './vec3.ts';

/** A rotation as a unit quaternion, scalar last. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

export const NO_ROTATION: Quat = [0, 0, 0, 1];

/** The rotation `b` followed by the rotation `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  const [ax, ay, az, aw] = a;
  const [bx, by, bz, bw] = b;
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

export function conjugate(q: Quat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

export function normalizeQuat(q: Quat): Quat {
  const size = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  return [q[0] / size, q[1] / size, q[2] / size, q[3] / size];
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const axis: Vec3 = [q[0], q[1], q[2]];
  const twice = scale(cross(axis, v), 2);
  return add(addScaled(v, twice, q[3]), cross(axis, twice));
}

export function unrotate(q: Quat, v: Vec3): Vec3 {
  return rotate(conjugate(q), v);
}

/** Right-handed rotation by `angle` (rad) about the unit vector `axis`. */
export function fromAxisAngle(axis: Vec3, angle: number): Quat {
  return [...scale(axis, sin(angle / 2)), cos(angle / 2)];
}

/** Rotation about `vector` by its length (rad). */
export function fromRotationVector(vector: Vec3): Quat {
  const angle = length(vector);
  return angle === 0 ? NO_ROTATION : fromAxisAngle(scale(vector, 1 / angle), angle);
}

/** URDF's angles: R = Rz(yaw) Ry(pitch) Rx(roll). */
export function fromRpy([roll, pitch, yaw]: Vec3): Quat {
  const tilt = multiply(fromAxisAngle(UNIT_Y, pitch), fromAxisAngle(UNIT_X, roll));
  return multiply(fromAxisAngle(UNIT_Z, yaw), tilt);
}

/** The rotation that takes the unit axes to the right-handed orthonormal axes `x`, `y` and `z`. */
export function fromAxes(x: Vec3, y: Vec3, z: Vec3): Quat {
  // Each row is the quaternion times four times one of its parts; the largest part is the safest.
  const rows: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const diagonal = rows.map((row, index) => row[index]);
  return normalizeQuat(rows[diagonal.indexOf(Math.max(...diagonal))]);
}

export function readQuat(array: ArrayLike<number>, at: number): Quat {
  return [array[at], array[at + 1], array[at + 2], array[at + 3]];
}
