import { BoxGeometry, Vector3, type BufferAttribute } from 'three';
import { expect, test } from 'vitest';
import { findOccupancy } from './occupancy.ts';

test('the walls of a box fill their cubes without gaps, and leave inside and outside empty', () => {
  const box = new BoxGeometry(2, 1, 0.7).toNonIndexed();
  const { texture, corner, cube } = findOccupancy(box.attributes.position as BufferAttribute);
  const { data, width, height } = texture.image;
  const at = (x: number, y: number, z: number) => {
    const cell = new Vector3(x, y, z).sub(corner).divideScalar(cube).floor();
    return data![(cell.z * height + cell.y) * width + cell.x];
  };
  for (let x = -0.95; x < 0.95; x += 0.013) expect(at(x, 0.31 * x, 0.35)).toBe(255);
  expect([at(0, 0, 0), at(0, 0, 0.45), at(1.1, 0, 0)]).toEqual([0, 0, 0]);
});
