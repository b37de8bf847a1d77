import { expect, test } from 'vitest';
import { sum } from '../../math/scalar.ts';
import { cross, dot } from '../../math/vec3.ts';
import { ball, boss, extrusion, helix, lathe, stepped, tube } from './shapes.ts';

/** Positive only for a surface that faces outward. */
const volume = (mesh) => sum(mesh.map(([a, b, c]) => dot(a, cross(b, c)) / 6));
/** Of a regular polygon. */
const area = (radius, sides) => (sides / 2) * radius ** 2 * Math.sin((2 * Math.PI) / sides);
const key = (point) => point.map((value) => Math.round(value * 1e9) + 0).join();

function openEdges(mesh) {
  const edges = mesh.flatMap((corners) =>
    corners.map((corner, i) => [key(corner), key(corners[(i + 1) % 3])]),
  );
  const present = new Set(edges.map(([from, to]) => `${from} ${to}`));
  return edges.filter(([from, to]) => !present.has(`${to} ${from}`));
}

// prettier-ignore
test.each([
  ['tube', tube([[1, 2, 3], [3, 5, 9]], 0.1, 8), 7 * area(0.1, 8)],
  ['cone', tube([[0, 0, 0], [3, 0, 0]], [2, 1], 8), 7 * area(1, 8)],
  ['boss', boss([1, 2, 3], [1, 1, 0], 0.5, 2), 2 * area(0.5, 12)],
  ['steps', stepped(-1, [[1, 0], [2, 3]], 6), area(1, 6) + 3 * area(2, 6)],
  ['ring', lathe([[2, 0], [2, 1], [1, 1], [1, 0], [2, 0]], 9), area(2, 9) - area(1, 9)],
  ['extrusion', extrusion([[0, 0], [4, 0], [0, 3]], 0.5), 3],
])('a %s is closed, faces outward and has its volume', (_, mesh, expected) => {
  expect(openEdges(mesh)).toEqual([]);
  expect(volume(mesh)).toBeCloseTo(expected, 10);
});

test('a ball is closed and lies on its sphere', () => {
  const mesh = ball([1, 0, 0], 2);
  expect(openEdges(mesh)).toEqual([]);
  expect(volume(mesh)).toBeGreaterThan(0.8 * (4 / 3) * Math.PI * 8);
  for (const [x, y, z] of mesh.flat()) expect(Math.hypot(x - 1, y, z)).toBeCloseTo(2, 12);
});

test('a coil reaches from seat to seat', () => {
  const mesh = helix(0.04, 0.006, 0.5, 10);
  const heights = mesh.flat().map((point) => point[2]);
  expect(openEdges(mesh)).toEqual([]);
  expect(volume(mesh)).toBeGreaterThan(0.9 * area(0.006, 6) * 10 * 2 * Math.PI * 0.04);
  expect(Math.abs(Math.min(...heights))).toBeLessThan(0.001);
  expect(Math.abs(Math.max(...heights) - 0.5)).toBeLessThan(0.001);
});
