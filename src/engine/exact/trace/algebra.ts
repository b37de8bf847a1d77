// Vectors and rotations of traced values.

import { inverse, minus, negate, plus, round, sqrt, sum, times } from './arithmetic.ts';
import type { Value } from './trace.ts';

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

/** Σ coefficients[i] · xⁱ, in pairs, which halves the chain of dependent operations. */
function polynomial(coefficients: readonly Value[], x: Value): Value {
  if (coefficients.length === 1) return coefficients[0];
  const pairs: Value[] = [];
  for (let i = 0; i < coefficients.length; i += 2) {
    pairs.push(plus(coefficients[i], times(coefficients[i + 1] ?? 0, x)));
  }
  return polynomial(pairs, times(x, x));
}

/** `q` turned further by a rotation vector of one step: exact to its seventh power. */
export function turned(q: Quaternion, angle: Vector): Quaternion {
  // tan(θ/2) / θ
  const tangent = polynomial([1 / 2, 1 / 24, 1 / 240], dot(angle, angle));
  const product = multiply([...scale(angle, tangent), 1], q);
  return scale(product, inverse(sqrt(dot(product, product))));
}

/** 2π in two parts, the first so short that whole multiples of it are exact. */
const TURN = [6.2831853069365025, 2.430840202602477e-10];

/** The Taylor series of sin(x)/x in x², to the last bit while |x| ≤ π/4. */
const SINE_SERIES: number[] = [1];
for (let n = 2; n < 16; n += 2) SINE_SERIES.push(-SINE_SERIES[n / 2 - 1] / (n * (n + 1)));

export interface Angle {
  readonly sin: Value;
  readonly cos: Value;
}

export function doubled({ sin, cos }: Angle): Angle {
  const twice = times(2, sin);
  return { sin: times(twice, cos), cos: minus(1, times(twice, sin)) };
}

/** Half of an angle in rad, whole turns left out. */
export function halfAngle(angle: Value): Angle {
  const turns = round(times(angle, 0.5 / Math.PI));
  const rest = TURN.reduce((left: Value, part) => plus(left, negate(times(turns, part))), angle);
  const quarter = times(rest, 0.25);
  const sin = times(quarter, polynomial(SINE_SERIES, times(quarter, quarter)));
  return doubled({ sin, cos: sqrt(minus(1, times(sin, sin))) });
}
