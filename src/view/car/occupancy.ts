// Where a car has surfaces, as a coarse grid of cubes. Its shader reads from this how much of the
// sky a point can see.

import {
  Box3,
  Data3DTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RedFormat,
  Vector3,
  type BufferAttribute,
} from 'three';

/** Cubes along the car's longest side. */
const CUBES = 96;
/** Empty cubes all round, and the multiple to which each side is rounded up, for the mipmaps. */
const MARGIN = 16;

export interface Occupancy {
  /** 255 in each cube that a surface passes through, else 0. */
  readonly texture: Data3DTexture;
  /** m: the grid's lowest corner, and a cube's edge. */
  readonly corner: Vector3;
  readonly cube: number;
}

/** `corners` has three points for each triangle. */
export function findOccupancy(corners: BufferAttribute): Occupancy {
  const bounds = new Box3().setFromBufferAttribute(corners);
  const size = bounds.getSize(new Vector3());
  const cube = Math.max(...size) / CUBES || 1;
  const corner = bounds.min.subScalar(MARGIN * cube);
  const [columns, rows, layers] = size
    .toArray()
    .map((side) => MARGIN * (Math.ceil(side / cube / MARGIN) + 2));
  const filled = new Uint8Array(columns * rows * layers);

  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  const read = (point: Vector3, index: number): Vector3 =>
    point.fromBufferAttribute(corners, index).sub(corner).divideScalar(cube);
  for (let first = 0; first + 2 < corners.count; first += 3) {
    read(a, first);
    read(b, first + 1).sub(a);
    read(c, first + 2).sub(a);
    const stepsToB = Math.ceil(1.5 * b.length()) || 1;
    const stepsToC = Math.ceil(1.5 * c.length()) || 1;
    for (let i = 0; i <= stepsToB; i++) {
      const u = i / stepsToB;
      for (let j = 0; j <= (1 - u) * stepsToC; j++) {
        const v = j / stepsToC;
        const column = Math.floor(a.x + u * b.x + v * c.x);
        const row = Math.floor(a.y + u * b.y + v * c.y);
        const layer = Math.floor(a.z + u * b.z + v * c.z);
        filled[(layer * rows + row) * columns + column] = 255;
      }
    }
  }

  const texture = new Data3DTexture(filled, columns, rows, layers);
  texture.format = RedFormat;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return { texture, corner, cube };
}
