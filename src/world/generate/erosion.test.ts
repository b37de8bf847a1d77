import { expect, test } from 'vitest';
import { createRandom } from '../../math/random.ts';
import { range, spread } from '../testing/survey.ts';
import { cutValleys, rainOn, slump } from './erosion.ts';
import { createGrid, slopeAt, valueAt } from './fields.ts';

const total = (values: Float32Array) => values.reduce((sum, value) => sum + value);
const cone = (slope: number, radius: number) =>
  createGrid(2, (x, y) => slope * Math.max(0, radius - Math.hypot(x, y)));

test('a steep heap slumps to the angle of repose and keeps its volume', () => {
  const land = cone(2, 12);
  const volume = total(land.values);
  slump(land, 0.75, 200);
  expect(total(land.values) / volume).toBeCloseTo(1, 4);
  expect(Math.max(...range(0, 30, 1).map((x) => slopeAt(land, x, 0)))).toBeCloseTo(0.75, 1);
});

test('rain carries soil from a hill to its foot', () => {
  const land = cone(0.5, 40);
  const softness = createGrid(2, () => 1);
  rainOn(land, softness, { drops: 30_000, lifetime: 60, capacity: 0.2 }, createRandom(1));
  const before = cone(0.5, 40).values;
  const lostFromHill = total(before.map((z, node) => (z > 0 ? z - land.values[node] : 0)));
  const gainedByPlain = total(before.map((z, node) => (z === 0 ? land.values[node] : 0)));
  expect(gainedByPlain).toBeGreaterThan(0);
  // No soil is made, beyond the rounding of single-precision heights.
  expect(gainedByPlain).toBeLessThan(1.0001 * lostFromHill);
});

test('streams cut valleys into an even slope, and spare hard ground', () => {
  const land = createGrid(1, (x) => 0.3 * x);
  const softness = createGrid(1, (_, y) => Number(y > 0));
  cutValleys(land, softness, createRandom(1));
  expect(spread(range(20, 120, 1).map((y) => valueAt(land, 80, y)))).toBeGreaterThan(0.5);
  expect(spread(range(-120, -1, 1).map((y) => valueAt(land, 80, y)))).toBe(0);
});
