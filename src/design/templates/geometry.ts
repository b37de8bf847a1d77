// Checks on hardpoints that all templates share.

import {
  cross,
  distance,
  dot,
  length,
  normalize,
  reject,
  sub,
  type Vec3,
} from '../../math/vec3.ts';

/** m. Hardpoints nearer than this to each other, or to a line, count as on it. */
const TOLERANCE = 0.001;

/** Two points that coincide, or else the first of `triangles` that is no triangle. */
export function degenerate<Point extends string>(
  points: Readonly<Record<Point, Vec3>>,
  triangles: readonly (readonly Point[])[],
): string | undefined {
  for (const names of triangles) {
    for (const [i, a] of names.entries()) {
      const b = names.slice(0, i).find((other) => distance(points[a], points[other]) < TOLERANCE);
      if (b) return `${b} and ${a} are the same point`;
    }
    const [a, b, c] = names.map((name) => points[name]);
    if (c && length(reject(sub(c, a), normalize(sub(b, a)))) < TOLERANCE) {
      return `${names[2]} lies on the line through ${names[0]} and ${names[1]}`;
    }
  }
  return undefined;
}

/** The unit normal of the plane through three points. */
export function normalOf([a, b, c]: readonly Vec3[]): Vec3 {
  return normalize(cross(sub(b, a), sub(c, a)));
}

export function distanceToPlane(point: Vec3, plane: readonly Vec3[]): number {
  return Math.abs(dot(sub(point, plane[0]), normalOf(plane)));
}
