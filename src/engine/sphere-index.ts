// Finds what is near a place, so that collision detection only sees that.

import { cached } from '../model/memo.ts';
import type { World } from '../world/world.ts';
import { boundingBox, boundingSphere, type OrientedBox, type Sphere } from './bounds.ts';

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

  /** All that overlap `query` and pass `test`, each once. */
  touching(query: Sphere, test?: (sphere: Sphere, id: number) => boolean): number[] {
    const ids = new Set<number>();
    this.some(query, (sphere, id) => {
      if (!test || test(sphere, id)) ids.add(id);
      return false;
    });
    return [...ids];
  }
}

/** A world's solids by place, and the box around each. */
export interface SolidIndex {
  readonly spheres: SphereIndex;
  readonly boxes: readonly OrientedBox[];
}

export const indexSolids = cached((solids: World['solids']): SolidIndex => {
  const spheres = new SphereIndex();
  solids.forEach(({ shape, pose }, id) => spheres.set(id, boundingSphere(shape, pose)));
  return { spheres, boxes: solids.map(({ shape, pose }) => boundingBox(shape, pose, 0)) };
});
