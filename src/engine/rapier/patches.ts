// The ground, as height fields. A shape that slides over the rim of one catches on it, so patches
// never meet: each lies under a whole group of bodies, with room to spare.

import type RAPIER from '@dimforge/rapier3d-compat';
import type { Vec3 } from '../../math/vec3.ts';
import type { Ground } from '../../world/ground.ts';
import type { Sphere } from '../bounds.ts';
import { FRICTION, GROUPS, Y_TO_Z } from './colliders.ts';
import { toRotation, toVector, type Rapier } from './library.ts';

/** m. A patch's sides lie on multiples of the larger, so that it is seldom made anew. */
const CELL_SIZE = 0.25;
const BLOCK_SIZE = 2;

/** A rectangle in plan, m. */
export interface GroundPatch {
  readonly west: number;
  readonly east: number;
  readonly south: number;
  readonly north: number;
  /** The z from which the ground is looked for. */
  readonly level: number;
}

function meet(a: GroundPatch, b: GroundPatch): boolean {
  return a.west <= b.east && b.west <= a.east && a.south <= b.north && b.south <= a.north;
}

/** Rectangles, apart from each other, that hold these spheres. */
export function patchesUnder(spheres: readonly Sphere[]): GroundPatch[] {
  const below = (value: number): number => Math.floor(value / BLOCK_SIZE) * BLOCK_SIZE;
  const patches: GroundPatch[] = [];
  for (const { centre, radius } of spheres) {
    const [x, y, level] = centre;
    let patch: GroundPatch = {
      west: below(x - radius),
      east: below(x + radius) + BLOCK_SIZE,
      south: below(y - radius),
      north: below(y + radius) + BLOCK_SIZE,
      level,
    };
    for (;;) {
      const index = patches.findIndex((other) => meet(other, patch));
      if (index < 0) break;
      const [other] = patches.splice(index, 1);
      patch = {
        west: Math.min(patch.west, other.west),
        east: Math.max(patch.east, other.east),
        south: Math.min(patch.south, other.south),
        north: Math.max(patch.north, other.north),
        level: other.level,
      };
    }
    patches.push(patch);
  }
  return patches;
}

/** The collider of a patch, and where in the world its middle is. */
export function describePatch(
  rapier: Rapier,
  ground: Ground,
  { west, east, south, north, level }: GroundPatch,
): { collider: RAPIER.ColliderDesc; position: Vec3 } {
  const columns = (east - west) / CELL_SIZE;
  const rows = (north - south) / CELL_SIZE;
  const middleX = (west + east) / 2;
  const middleY = (south + north) / 2;
  const middleZ = ground.height(middleX, middleY, level);
  const heights = new Float32Array((columns + 1) * (rows + 1));
  // Rapier's columns run along x, and its rows along its own z, which is our -y.
  for (let i = 0; i <= columns; i++) {
    for (let j = 0; j <= rows; j++) {
      const height = ground.height(west + i * CELL_SIZE, north - j * CELL_SIZE, level);
      heights[i * (rows + 1) + j] = height - middleZ;
    }
  }
  const size = toVector([east - west, 1, north - south]);
  const flags = rapier.HeightFieldFlags.FIX_INTERNAL_EDGES;
  const collider = rapier.ColliderDesc.heightfield(rows, columns, heights, size, flags)
    .setRotation(toRotation(Y_TO_Z))
    .setCollisionGroups(GROUPS.ground)
    .setFriction(FRICTION);
  return { collider, position: [middleX, middleY, middleZ] };
}
