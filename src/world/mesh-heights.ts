// The height of a triangle mesh under a point. Triangles are sorted into the cells of a plan.

import { clamp } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';

export interface TriangleMesh {
  /** m: x, y and z of each vertex. */
  readonly vertices: ArrayLike<number>;
  /** Three to a triangle, anticlockwise seen from outside. By default the vertices in order. */
  readonly indices?: ArrayLike<number>;
  /** `z` by default. With `y`, as in glTF, the mesh's (x, y, z) is the world's (x, −z, y). */
  readonly up?: 'y' | 'z';
}

/** A triangle as its first corner and the two edges from there. */
interface Face {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly first: Float64Array;
  readonly second: Float64Array;
  /** Twice its area in plan, m²; negative if it faces down. */
  readonly area: number;
}

/** The share by which a triangle is grown, so that no point falls between two. */
const OVERLAP = 1e-9;

const MOST_CELLS_ACROSS = 1024;

function readFaces({ vertices = [], indices, up = 'z' }: TriangleMesh): Face[] {
  const count = vertices.length / 3;
  const corners = indices?.length ?? count;
  if (!Number.isInteger(count) || corners % 3 !== 0) {
    throw new InputError('a mesh needs three numbers to a vertex, and three corners to a triangle');
  }
  function corner(at: number): Float64Array {
    const index = indices ? indices[at] : at;
    if (!(Number.isInteger(index) && index >= 0 && index < count)) {
      throw new InputError(`a triangle names vertex ${index}, of a mesh that has ${count}`);
    }
    const [x, y, z] = [vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]];
    if (!Number.isFinite(x + y + z)) throw new InputError(`vertex ${index} is not finite`);
    return up === 'y' ? Float64Array.of(x, -z, y) : Float64Array.of(x, y, z);
  }

  const faces: Face[] = [];
  for (let at = 0; at < corners; at += 3) {
    const start = corner(at);
    const first = corner(at + 1).map((part, i) => part - start[i]);
    const second = corner(at + 2).map((part, i) => part - start[i]);
    const area = first[0] * second[1] - first[1] * second[0];
    if (area !== 0) faces.push({ x: start[0], y: start[1], z: start[2], first, second, area });
  }
  if (faces.some(({ area }) => area > 0)) return faces;
  throw new InputError(
    `no triangle of the mesh faces +${up}; check \`up\`, and that corners run anticlockwise`,
  );
}

/** The least and the greatest coordinate along an axis. */
function spanOf(faces: readonly Face[], axis: 0 | 1 | 2): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const { x, y, z, first, second } of faces) {
    const start = [x, y, z][axis];
    least = Math.min(least, start, start + first[axis], start + second[axis]);
    most = Math.max(most, start, start + first[axis], start + second[axis]);
  }
  return [least, most];
}

export class MeshHeights {
  private readonly cells: Face[][];
  private readonly across: number;
  private readonly spans: readonly (readonly [number, number])[];

  constructor(mesh: TriangleMesh) {
    const faces = readFaces(mesh);
    this.spans = [spanOf(faces, 0), spanOf(faces, 1), spanOf(faces, 2)];
    this.across = Math.min(Math.ceil(Math.sqrt(faces.length / 2)), MOST_CELLS_ACROSS);
    this.cells = Array.from({ length: this.across * this.across }, () => []);
    for (const face of faces) {
      const [west, east] = spanOf([face], 0).map((x) => this.cellAlong(0, x));
      const [south, north] = spanOf([face], 1).map((y) => this.cellAlong(1, y));
      for (let row = south; row <= north; row++) {
        for (let column = west; column <= east; column++) {
          this.cells[row * this.across + column].push(face);
        }
      }
    }
  }

  /** The top of the solid that the point is in, or else the first top below it. */
  under(x: number, y: number, z: number): number {
    const cell = this.cells[this.cellAlong(1, y) * this.across + this.cellAlong(0, x)];
    if (!cell) return NaN;
    let below = this.spans[2][0];
    let topAbove = Infinity;
    let ceiling = Infinity;
    for (const face of cell) {
      const { first, second, area } = face;
      const u = ((x - face.x) * second[1] - (y - face.y) * second[0]) / area;
      const v = ((y - face.y) * first[0] - (x - face.x) * first[1]) / area;
      if (u < -OVERLAP || v < -OVERLAP || u + v > 1 + OVERLAP) continue;
      const height = face.z + u * first[2] + v * second[2];
      if (area > 0 && height <= z) below = Math.max(below, height);
      else if (area > 0) topAbove = Math.min(topAbove, height);
      else if (height > z) ceiling = Math.min(ceiling, height);
    }
    return topAbove < ceiling ? topAbove : below;
  }

  private cellAlong(axis: 0 | 1, coordinate: number): number {
    const span = this.spans[axis];
    const share = (coordinate - span[0]) / (span[1] - span[0]);
    return clamp(Math.floor(share * this.across), 0, this.across - 1);
  }
}
