import { STLLoader } from 'three/examples/jsm/loaders/STLLoader.js';
import { expect, test } from 'vitest';
import { encodeStl } from './stl.ts';

test('three.js reads the corners and normal back, less the triangle without area', () => {
  // prettier-ignore
  const [face, sliver] = [[[0, 0, 1], [2, 0, 1], [0, 0.5, 1]], [[0, 0, 0], [1, 1, 1], [1, 1, 1]]];
  const { attributes } = new STLLoader().parse(encodeStl([sliver, face]).buffer);
  expect([...attributes.position.array]).toEqual(face.flat());
  expect([...attributes.normal.array]).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1]);
});
