// Vectors and rotations of traced values.

import { inverse, minus, negate, plus, select, sqrt, sum, times } from './arithmetic.ts';
import { polynomial } from './functions.ts';
import type { Condition, Value } from './trace.ts';

export type Vector = readonly Value[];
/** x y z w */
export type Quaternion = readonly Value[];
/** Three columns. */
export type Matrix = readonly Vector[];

export const ZERO: Vector = [0, 0, 0];
export const AXES: Matrix = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export function add(...vectors: Vector[]): Vector {
  return ZERO.map((_, i) => sum(vectors.map((vector) => vector[i])));
}

export function sub(a: Vector, b: Vector): Vector {
  return a.map((part, i) => minus(part, b[i]));
}

export function scale(a: Vector, factor: Value): Vector {
  return a.map((part) => times(part, factor));
}

export function dot(a: Vector, b: Vector): Value {
  return sum(a.map((part, i) => times(part, b[i])));
}

export function cross(a: Vector, b: Vector): Vector {
  return [
    minus(times(a[1], b[2]), times(a[2], b[1])),
    minus(times(a[2], b[0]), times(a[0], b[2])),
    minus(times(a[0], b[1]), times(a[1], b[0])),
  ];
}

export function length(a: Vector): Value {
  return sqrt(dot(a, a));
}

export function choose(condition: Condition, then: Vector, otherwise: Vector = ZERO): Vector {
  return then.map((part, i) => select(condition, part, otherwise[i]));
}

export function isZero(a: Vector): boolean {
  return a.every((part) => part === 0);
}

export function transform(m: Matrix, v: Vector): Vector {
  return add(...m.map((column, i) => scale(column, v[i])));
}

/** By the transpose. */
export function transformBack(m: Matrix, v: Vector): Vector {
  return m.map((column) => dot(column, v));
}

export function multiply(a: Quaternion, b: Quaternion): Quaternion {
  const [u, v] = [a.slice(0, 3), b.slice(0, 3)];
  const vector = add(scale(v, a[3]), scale(u, b[3]), cross(u, v));
  return [...vector, minus(times(a[3], b[3]), dot(u, v))];
}

export function conjugate([x, y, z, w]: Quaternion): Quaternion {
  return [negate(x), negate(y), negate(z), w];
}

export function rotate(q: Quaternion, v: Vector): Vector {
  return transform(matrixOf(q), v);
}

export function matrixOf([x, y, z, w]: Quaternion): Matrix {
  const [x2, y2, z2] = scale([x, y, z], 2);
  const [xx, yy, zz] = [times(x, x2), times(y, y2), times(z, z2)];
  const [xy, xz, yz] = [times(x, y2), times(x, z2), times(y, z2)];
  const [wx, wy, wz] = [times(w, x2), times(w, y2), times(w, z2)];
  return [
    [minus(1, plus(yy, zz)), plus(xy, wz), minus(xz, wy)],
    [minus(xy, wz), minus(1, plus(xx, zz)), plus(yz, wx)],
    [plus(xz, wy), minus(yz, wx), minus(1, plus(xx, yy))],
  ];
}

/** `q` turned further by a rotation vector of one step: exact to its seventh power. */
export function turned(q: Quaternion, angle: Vector): Quaternion {
  // tan(θ/2) / θ
  const tangent = polynomial([1 / 2, 1 / 24, 1 / 240], dot(angle, angle));
  const product = multiply([...scale(angle, tangent), 1], q);
  return scale(product, inverse(length(product)));
}
