// Vector arithmetic for the step: results go into a caller's 3-vector, so nothing is allocated.
// `array, index` names the index-th vector or quaternion of a packed array.

export type PackedVector = Float64Array;

export function createVector(): PackedVector {
  return new Float64Array(3);
}

export function setVector(out: PackedVector, x: number, y: number, z: number): void {
  out[0] = x;
  out[1] = y;
  out[2] = z;
}

export function dotVectors(a: PackedVector, b: PackedVector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** out = a × b; `out` may be `a` or `b`. */
export function crossInto(out: PackedVector, a: PackedVector, b: PackedVector): void {
  const x = a[1] * b[2] - a[2] * b[1];
  const y = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
  out[0] = x;
  out[1] = y;
}

/** array[index] += factor · v */
export function addInto(array: Float64Array, index: number, v: PackedVector, factor: number): void {
  array[3 * index] += factor * v[0];
  array[3 * index + 1] += factor * v[1];
  array[3 * index + 2] += factor * v[2];
}

/** out += factor · array[index] */
export function addFrom(
  out: PackedVector,
  array: Float64Array,
  index: number,
  factor: number,
): void {
  out[0] += factor * array[3 * index];
  out[1] += factor * array[3 * index + 1];
  out[2] += factor * array[3 * index + 2];
}

function turn(
  out: PackedVector,
  rotations: Float64Array,
  index: number,
  v: PackedVector,
  sense: number,
): void {
  const x = rotations[4 * index];
  const y = rotations[4 * index + 1];
  const z = rotations[4 * index + 2];
  const w = rotations[4 * index + 3] * sense;
  const tx = 2 * (y * v[2] - z * v[1]);
  const ty = 2 * (z * v[0] - x * v[2]);
  const tz = 2 * (x * v[1] - y * v[0]);
  out[0] = v[0] + w * tx + y * tz - z * ty;
  out[1] = v[1] + w * ty + z * tx - x * tz;
  out[2] = v[2] + w * tz + x * ty - y * tx;
}

/** out = v turned by rotations[index]; `out` may be `v`. */
export function rotateInto(
  out: PackedVector,
  rotations: Float64Array,
  index: number,
  v: PackedVector,
): void {
  turn(out, rotations, index, v, 1);
}

/** out = v turned back by rotations[index]; `out` may be `v`. */
export function unrotateInto(
  out: PackedVector,
  rotations: Float64Array,
  index: number,
  v: PackedVector,
): void {
  turn(out, rotations, index, v, -1);
}

/** out = array[index] */
export function copyFrom(out: PackedVector, array: Float64Array, index: number): void {
  out[0] = array[3 * index];
  out[1] = array[3 * index + 1];
  out[2] = array[3 * index + 2];
}

/** array[index] = v */
export function copyInto(array: Float64Array, index: number, v: PackedVector): void {
  array[3 * index] = v[0];
  array[3 * index + 1] = v[1];
  array[3 * index + 2] = v[2];
}

/**
 * The quaternion product out[at] = a[i] · b[j]. A `senseA` or `senseB` of -1 takes that factor's
 * inverse instead.
 */
export function multiplyInto(
  out: Float64Array,
  at: number,
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
  senseA = 1,
  senseB = 1,
): void {
  const ax = a[4 * i] * senseA;
  const ay = a[4 * i + 1] * senseA;
  const az = a[4 * i + 2] * senseA;
  const aw = a[4 * i + 3];
  const bx = b[4 * j] * senseB;
  const by = b[4 * j + 1] * senseB;
  const bz = b[4 * j + 2] * senseB;
  const bw = b[4 * j + 3];
  out[4 * at] = aw * bx + ax * bw + ay * bz - az * by;
  out[4 * at + 1] = aw * by - ax * bz + ay * bw + az * bx;
  out[4 * at + 2] = aw * bz + ax * by - ay * bx + az * bw;
  out[4 * at + 3] = aw * bw - ax * bx - ay * by - az * bz;
}
