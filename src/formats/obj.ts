import { decodeBytes } from '../model/text.ts';
import { MeshError, parseVertex, type Vertices } from './mesh.ts';

/** The vertices that the faces of a Wavefront OBJ file use, or all of them if it has no faces. */
export function objVertices(bytes: Uint8Array): Vertices {
  const text = decodeBytes(bytes).replace(/\\\r?\n/g, ' ');
  const points: number[][] = [];
  const used = new Set<number>();
  for (const [, keyword, rest] of text.matchAll(/^[^\S\r\n]*([vf])[^\S\r\n]([^#\r\n]*)/gm)) {
    if (keyword === 'v') {
      points.push(parseVertex(rest));
      continue;
    }
    for (const corner of rest.trim().split(/\s+/)) {
      // Counted from 1, or backwards from the latest vertex.
      const number = Number.parseInt(corner, 10);
      used.add(number < 0 ? points.length + number : number - 1);
    }
  }
  const kept = used.size > 0 ? [...used].map((index) => points[index]) : points;
  if (kept.some((point) => !point)) throw new MeshError('a face names a vertex that is not there');
  return Float64Array.from(kept.flat());
}
