// A mesh's convex hull, thinned to few enough corners to collide quickly.

import { cross, dot, length, normalize, readVec3, reject, sub, type Vec3 } from '../math/vec3.ts';
import type { Vertices } from './mesh.ts';

/** Directions go to the whole-numbered points on a cube of this half-width: 386 of them. */
const GRID = 4;

/** One of each opposite pair. They include the axes, so the hull has the mesh's bounding box. */
function directions(): Vec3[] {
  const steps = Array.from({ length: 2 * GRID + 1 }, (_, i) => i - GRID);
  return steps
    .flatMap((x) => steps.flatMap((y) => steps.map((z): Vec3 => [x, y, z])))
    .filter((point) => point.some((part) => Math.abs(part) === GRID))
    .filter(([x, y, z]) => (x || y || z) > 0);
}

/** The offsets in `vertices` of the first and the last along a direction. */
function ends(vertices: Vertices, [x, y, z]: Vec3): [number, number] {
  let [least, most, first, last] = [Infinity, -Infinity, 0, 0];
  for (let at = 0; at < vertices.length; at += 3) {
    const along = x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2];
    if (along < least) {
      least = along;
      first = at;
    }
    if (along > most) {
      most = along;
      last = at;
    }
  }
  return [first, last];
}

function furthest(points: readonly Vec3[], measure: (point: Vec3) => number): Vec3 {
  return points.reduce((best, point) => (measure(point) > measure(best) ? point : best));
}

/** The vertices that lie furthest out. They are the mesh's own, so the hull is never too large. */
export function hullCorners(vertices: Vertices): Vec3[] {
  const sizes = [0, 1, 2].map((axis) => {
    const [first, last] = ends(vertices, [+(axis === 0), +(axis === 1), +(axis === 2)]);
    return vertices[last + axis] - vertices[first + axis] || 1;
  });
  // Stretched with the mesh, or most directions would find the two ends of a long one.
  const found = directions().flatMap(([x, y, z]) =>
    ends(vertices, [x / sizes[0], y / sizes[1], z / sizes[2]]),
  );
  return [...new Set(found)].map((at) => readVec3(vertices, at));
}

/** m: the size of a set of points along its longest line, across that, and across both. */
export function spreadOf(points: readonly Vec3[]): { extents: Vec3; normal: Vec3 } {
  const start = furthest(points, (point) => length(sub(point, points[0])));
  const offsets = points.map((point) => sub(point, start));
  const long = furthest(offsets, length);
  const across = offsets.map((offset) => reject(offset, normalize(long)));
  const wide = furthest(across, length);
  const normal = normalize(cross(long, wide));
  const thick = Math.max(...offsets.map((offset) => Math.abs(dot(offset, normal))));
  return { extents: [length(long), length(wide) || 0, thick || 0], normal };
}
