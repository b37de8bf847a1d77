// Cheap answers to "is anything near?", so that collision detection only sees what is.

import type { Vector } from '../math/packed.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { length, scale, UNIT_AXES, type Vec3 } from '../math/vec3.ts';
import type { SolidShape, World } from '../world/world.ts';

export interface Sphere {
  /** m, in the world. */
  readonly centre: Vec3;
  readonly radius: number;
}

/** A box in the world. */
export interface OrientedBox {
  /** m */
  readonly centre: Vector;
  readonly half: Vector;
  readonly axes: readonly Vector[];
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

/** Grown by `margin`, m. */
export function boundingBox(shape: SolidShape, pose: Pose, margin: number): OrientedBox {
  return {
    centre: Float64Array.from(pose.position),
    half: Float64Array.from(halfExtents(shape), (half) => half + margin),
    axes: UNIT_AXES.map((axis) => Float64Array.from(rotate(pose.quaternion, axis))),
  };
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

/** A small integer, which a map looks up without allocating. Squares 262 km apart share one. */
function cellKey(column: number, row: number): number {
  return ((column & 0x7fff) << 15) | (row & 0x7fff);
}

/** The squares of a grid that a sphere's plan may touch. */
function cellsUnder({ centre, radius }: Sphere): number[] {
  const keys: number[] = [];
  const lastColumn = Math.floor((centre[0] + radius) / INDEX_CELL);
  const lastRow = Math.floor((centre[1] + radius) / INDEX_CELL);
  for (let column = Math.floor((centre[0] - radius) / INDEX_CELL); column <= lastColumn; column++) {
    for (let row = Math.floor((centre[1] - radius) / INDEX_CELL); row <= lastRow; row++) {
      keys.push(cellKey(column, row));
    }
  }
  return keys;
}

function overlap(a: Sphere, b: Sphere): boolean {
  const x = a.centre[0] - b.centre[0];
  const y = a.centre[1] - b.centre[1];
  const z = a.centre[2] - b.centre[2];
  const reach = a.radius + b.radius;
  return x * x + y * y + z * z < reach * reach;
}

/** Numbered spheres, found by place. */
export class SphereIndex {
  private readonly spheres: Sphere[] = [];
  private readonly cells = new Map<number, number[]>();

  /** Adds sphere `id`, or moves it. */
  set(id: number, sphere: Sphere): void {
    const { cells } = this;
    for (const key of this.spheres[id] ? cellsUnder(this.spheres[id]) : []) {
      const ids = cells.get(key)!;
      ids.splice(ids.indexOf(id), 1);
    }
    this.spheres[id] = sphere;
    for (const key of cellsUnder(sphere)) {
      // In order, so that searches do not depend on what has moved before.
      const ids = [...(cells.get(key) ?? []), id].toSorted((a, b) => a - b);
      cells.set(key, ids);
    }
  }

  /** Whether a sphere that overlaps `query` passes `test`. It allocates nothing. */
  some(query: Sphere, test: (sphere: Sphere, id: number) => boolean): boolean {
    if (this.spheres.length === 0) return false;
    const { centre, radius } = query;
    const firstRow = Math.floor((centre[1] - radius) / INDEX_CELL);
    const lastRow = Math.floor((centre[1] + radius) / INDEX_CELL);
    const firstColumn = Math.floor((centre[0] - radius) / INDEX_CELL);
    const lastColumn = Math.floor((centre[0] + radius) / INDEX_CELL);
    for (let column = firstColumn; column <= lastColumn; column++) {
      for (let row = firstRow; row <= lastRow; row++) {
        const ids = this.cells.get(cellKey(column, row));
        if (!ids) continue;
        for (let i = 0; i < ids.length; i++) {
          const sphere = this.spheres[ids[i]];
          if (overlap(sphere, query) && test(sphere, ids[i])) return true;
        }
      }
    }
    return false;
  }

  /** Calls `visit`, perhaps more than once, for each sphere that overlaps `query`. */
  forEachTouching(query: Sphere, visit: (id: number, sphere: Sphere) => void): void {
    this.some(query, (sphere, id) => {
      visit(id, sphere);
      return false;
    });
  }
}

/** A world's solids by place, and the box around each. */
export interface SolidIndex {
  readonly spheres: SphereIndex;
  readonly boxes: readonly OrientedBox[];
}

const solidIndices = new WeakMap<World['solids'], SolidIndex>();

export function indexSolids(world: World): SolidIndex {
  let index = solidIndices.get(world.solids);
  if (!index) {
    const spheres = new SphereIndex();
    const boxes = world.solids.map(({ shape, pose }, id) => {
      spheres.set(id, boundingSphere(shape, pose));
      return boundingBox(shape, pose, 0);
    });
    index = { spheres, boxes };
    solidIndices.set(world.solids, index);
  }
  return index;
}
