import { cross, length, scale, sub, type Vec3 } from '../math/vec3.ts';
import { decodeBytes } from '../model/text.ts';
import { MeshError, parseVertex, viewOf, type Mesh, type Vertices } from './mesh.ts';

const HEADER_BYTES = 80;
const TRIANGLE_BYTES = 50;

/** To the micrometre and without -0, so that rounding noise does not change the file's bytes. */
function round(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

function snap(v: Vec3): Vec3 {
  return [round(v[0]), round(v[1]), round(v[2])];
}

/** Binary STL, in metres. Triangles without area are left out. */
export function encodeStl(mesh: Mesh): Uint8Array {
  const facets = mesh.flatMap((triangle) => {
    const [a, b, c] = triangle.map(snap);
    const normal = cross(sub(b, a), sub(c, a));
    const size = length(normal);
    return size === 0 ? [] : [[snap(scale(normal, 1 / size)), a, b, c].flat()];
  });

  const bytes = new Uint8Array(HEADER_BYTES + 4 + TRIANGLE_BYTES * facets.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(HEADER_BYTES, facets.length, true);
  facets.forEach((numbers, facet) => {
    const start = HEADER_BYTES + 4 + TRIANGLE_BYTES * facet;
    numbers.forEach((value, i) => view.setFloat32(start + 4 * i, value, true));
  });
  return bytes;
}

function binaryVertices(view: DataView, triangles: number): Vertices {
  const vertices = new Float64Array(9 * triangles);
  for (let triangle = 0; triangle < triangles; triangle++) {
    // The corners follow the normal.
    const start = HEADER_BYTES + 4 + TRIANGLE_BYTES * triangle + 12;
    for (let i = 0; i < 9; i++) vertices[9 * triangle + i] = view.getFloat32(start + 4 * i, true);
  }
  return vertices;
}

/** Binary or text. Size tells them apart, since some binary files also begin with "solid". */
export function stlVertices(bytes: Uint8Array): Vertices {
  const view = viewOf(bytes);
  const triangles = bytes.length < HEADER_BYTES + 4 ? 0 : view.getUint32(HEADER_BYTES, true);
  const fits = HEADER_BYTES + 4 + TRIANGLE_BYTES * triangles <= bytes.length;
  if (triangles > 0 && fits) return binaryVertices(view, triangles);

  const text = decodeBytes(bytes);
  if (!/endsolid/i.test(text)) throw new MeshError('it is cut short, or is not an STL file');
  const values: number[] = [];
  for (const [, line] of text.matchAll(/^[^\S\r\n]*vertex\b(.*)/gim)) {
    values.push(...parseVertex(line));
  }
  return Float64Array.from(values);
}
