// Immutable 3-vectors, for code that runs at load. The step works on typed arrays instead.

export type Vec3 = readonly [x: number, y: number, z: number];

export const ZERO: Vec3 = [0, 0, 0];
export const UNIT_X: Vec3 = [1, 0, 0];
export const UNIT_Y: Vec3 = [0, 1, 0];
export const UNIT_Z: Vec3 = [0, 0, 1];
export const UNIT_AXES: readonly Vec3[] = [UNIT_X, UNIT_Y, UNIT_Z];

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function sub(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

/** a + factor · b */
export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function lerp(a: Vec3, b: Vec3, fraction: number): Vec3 {
  return addScaled(a, sub(b, a), fraction);
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

export function distance(a: Vec3, b: Vec3): number {
  return length(sub(a, b));
}

export function normalize(a: Vec3): Vec3 {
  return scale(a, 1 / length(a));
}

/** What is left of `a` without its part along the unit vector `axis`. */
export function reject(a: Vec3, axis: Vec3): Vec3 {
  return addScaled(a, axis, -dot(a, axis));
}

/** Some unit vector at right angles to the unit vector `axis`. */
export function perpendicular(axis: Vec3): Vec3 {
  return normalize(reject(Math.abs(axis[0]) < 0.7 ? UNIT_X : UNIT_Y, axis));
}

export function readVec3(array: ArrayLike<number>, at: number): Vec3 {
  return [array[at], array[at + 1], array[at + 2]];
}

/** What is left of a zero or a one after rounding, as in cos(π/2). */
const ROUNDING = 1e-14;

/** With exact zeros and ones where rounding has spoilt them, since those save generated code work. */
export function tidy(vector: readonly number[]): number[] {
  return vector.map((value) => {
    const whole = Math.round(value);
    return Math.abs(value - whole) < ROUNDING && Math.abs(whole) <= 1 ? whole + 0 : value;
  });
}
