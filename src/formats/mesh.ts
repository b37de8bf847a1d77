import type { Vec3 } from '../math/vec3.ts';

/** Corners in m, anticlockwise seen from outside. */
export type Triangle = readonly [Vec3, Vec3, Vec3];

/** A surface. Meshes are joined by concatenation. */
export type Mesh = readonly Triangle[];
