import type { Vec3 } from '../math/vec3.ts';

/** Corners in m, anticlockwise seen from outside. */
export type Triangle = readonly [Vec3, Vec3, Vec3];

/** A surface. Meshes are joined by concatenation. */
export type Mesh = readonly Triangle[];

/** x, y, z of each vertex in turn. */
export type Vertices = Float64Array;

/** Why a mesh file cannot be read, as a clause: "it is cut short". */
export class MeshError extends Error {}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The first three numbers of a vertex's line of text. */
export function parseVertex(text: string): number[] {
  const values = text.trim().split(/\s+/, 3).map(Number);
  if (values.length === 3 && values.every(Number.isFinite)) return values;
  throw new MeshError(`the vertex "${text.trim().slice(0, 60)}" is not three numbers`);
}
