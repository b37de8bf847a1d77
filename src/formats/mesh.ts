import type { Vec3 } from '../math/vec3.ts';

/** Corners in m, anticlockwise seen from outside. */
export type Triangle = readonly [Vec3, Vec3, Vec3];

/** A surface. Meshes are joined by concatenation. */
export type Mesh = readonly Triangle[];

/** x, y, z of each vertex in turn. */
export type Vertices = Float64Array;

/** Why a mesh file cannot be read, as a clause: "it is cut short". */
export class MeshError extends Error {}

/** Text in UTF-8, or in UTF-16 with a byte order mark. Only its ASCII part matters in a mesh. */
export function meshText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  return new TextDecoder().decode(bytes);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The first three numbers of a vertex's line of text. */
export function parseVertex(text: string): number[] {
  const values = text.trim().split(/\s+/, 3).map(Number);
  if (values.length === 3 && values.every(Number.isFinite)) return values;
  throw new MeshError(`the vertex "${text.trim().slice(0, 60)}" is not three numbers`);
}
