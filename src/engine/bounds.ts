// Cheap answers to "is anything near?", so that collision detection only sees what is.

import { toOuter, type Pose } from '../math/pose.ts';
import { length, scale, type Vec3 } from '../math/vec3.ts';
import type { SolidShape } from '../world/world.ts';

export interface Sphere {
  /** m, in the world. */
  readonly centre: Vec3;
  readonly radius: number;
}

/** m, half the edges of the box around a shape, centred on its frame. */
export function halfExtents(shape: SolidShape): Vec3 {
  switch (shape.type) {
    case 'box':
      return scale(shape.size, 0.5);
    case 'sphere':
      return [shape.radius, shape.radius, shape.radius];
    case 'hull': {
      const reach = (axis: number): number =>
        Math.max(...shape.points.map((point) => Math.abs(point[axis])));
      return [reach(0), reach(1), reach(2)];
    }
    default: {
      const cap = shape.type === 'capsule' ? shape.radius : 0;
      return [shape.radius, shape.radius, shape.length / 2 + cap];
    }
  }
}

export function boundingSphere(shape: SolidShape, pose: Pose): Sphere {
  return { centre: pose.position, radius: length(halfExtents(shape)) };
}

/** Points on the faces of a box at `pose`, at most `spacing` apart. */
export function boxSurfacePoints(half: Vec3, pose: Pose, spacing: number): Vec3[] {
  const [xs, ys, zs] = half.map((extent) => {
    const gaps = Math.max(1, Math.ceil((2 * extent) / spacing));
    return Array.from({ length: gaps + 1 }, (_, i) => (2 * i) / gaps - 1);
  });
  const grid = xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vec3 => [x, y, z])));
  return grid
    .filter((point) => point.some((part) => Math.abs(part) === 1))
    .map(([x, y, z]) => toOuter(pose, [x * half[0], y * half[1], z * half[2]]));
}

/** m */
const INDEX_CELL = 8;

/** Calls `visit` for each square of a grid that a sphere's plan may touch. */
function forEachCell({ centre, radius }: Sphere, visit: (key: number) => void): void {
  const lastColumn = Math.floor((centre[0] + radius) / INDEX_CELL);
  const lastRow = Math.floor((centre[1] + radius) / INDEX_CELL);
  for (let column = Math.floor((centre[0] - radius) / INDEX_CELL); column <= lastColumn; column++) {
    for (let row = Math.floor((centre[1] - radius) / INDEX_CELL); row <= lastRow; row++) {
      visit(column * 2 ** 24 + row);
    }
  }
}

/** Numbered spheres, found by place. */
export class SphereIndex {
  private readonly spheres: Sphere[] = [];
  private readonly cells = new Map<number, Set<number>>();

  /** Adds sphere `id`, or moves it. */
  set(id: number, sphere: Sphere): void {
    const { cells } = this;
    const old = this.spheres[id];
    if (old) forEachCell(old, (key) => cells.get(key)?.delete(id));
    this.spheres[id] = sphere;
    forEachCell(sphere, (key) => cells.set(key, (cells.get(key) ?? new Set()).add(id)));
  }

  /** Calls `visit`, perhaps more than once, for each sphere that overlaps `query`. */
  forEachTouching(query: Sphere, visit: (id: number, sphere: Sphere) => void): void {
    forEachCell(query, (key) => {
      for (const id of this.cells.get(key) ?? []) {
        const sphere = this.spheres[id];
        const x = sphere.centre[0] - query.centre[0];
        const y = sphere.centre[1] - query.centre[1];
        const z = sphere.centre[2] - query.centre[2];
        const reach = sphere.radius + query.radius;
        if (x * x + y * y + z * z < reach * reach) visit(id, sphere);
      }
    });
  }
}
