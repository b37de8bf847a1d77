// A collider as it is, for kinds of solid that have no model.

import { Vector3 } from 'three';
import { ConvexHull } from 'three/addons/math/ConvexHull.js';
import type { Vec3 } from '../../../math/vec3.ts';
import type { SolidShape } from '../../../world/obstacles.ts';
import type { Mesher } from '../mesher.ts';
import type { Maker } from '../model.ts';
import { CONCRETE } from '../palette.ts';
import { block, lathe, type LathePoint } from '../shapes.ts';

const SIDES = 24;
const DOME_STEPS = 8;

/** The triangles of the convex hull of `points`, raised by `lift`. */
export function hullFaces(points: readonly Vec3[], lift: number): Vec3[][] {
  const hull = new ConvexHull().setFromPoints(
    points.map(([x, y, z]) => new Vector3(x, y, z + lift)),
  );
  return hull.faces.map(({ edge }) =>
    [edge, edge.next, edge.prev].map((each) => each.head().point.toArray()),
  );
}

function capsule(radius: number, length: number): LathePoint[] {
  const lower = Array.from({ length: DOME_STEPS + 1 }, (_, i): LathePoint => {
    const angle = (Math.PI * i) / (2 * DOME_STEPS);
    return [radius * Math.sin(angle), radius * (1 - Math.cos(angle)), CONCRETE];
  });
  const upper = lower
    .toReversed()
    .map(([r, z]): LathePoint => [r, length + 2 * radius - z, CONCRETE]);
  return [...lower, ...upper.slice(length > 0 ? 0 : 1)];
}

function addShape(mesh: Mesher, shape: SolidShape, height: number): void {
  if (shape.type === 'box') {
    block(mesh, [0, 0, 0], shape.size, CONCRETE);
  } else if (shape.type === 'hull') {
    for (const face of hullFaces(shape.points, height / 2)) mesh.face(face, CONCRETE);
  } else if (shape.type === 'sphere' || shape.type === 'capsule') {
    lathe(mesh, capsule(shape.radius, height - 2 * shape.radius), SIDES);
  } else {
    const rim = (z: number): LathePoint => [shape.radius, z, CONCRETE];
    const rims = shape.type === 'cone' ? [rim(0)] : [rim(0), rim(height)];
    lathe(mesh, [[0, 0, CONCRETE], ...rims, [0, height, CONCRETE]], SIDES);
  }
}

export const plainShape: Maker = ({ solid: { shape }, size }) => [
  {
    key: JSON.stringify(shape),
    finish: 'paint',
    reaches: [Infinity],
    build: (mesh) => addShape(mesh, shape, size[2]),
  },
];
