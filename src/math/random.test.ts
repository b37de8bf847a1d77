import { expect, test } from 'vitest';
import { below, createRandom } from './random.ts';

const draw = (seed: number, stream?: string) =>
  Array.from({ length: 8 }, createRandom(seed, stream));

test('a seed and a stream fix the sequence', () => {
  expect(draw(5, 'a')).toEqual(draw(5, 'a'));
  const all = [draw(0), draw(1), draw(5, 'a'), draw(5, 'b'), draw(6, 'a')].flat();
  expect(new Set(all).size).toBe(all.length);
});

test('successive pairs are evenly spread', () => {
  const random = createRandom(0);
  const counts = new Uint32Array(100);
  for (let i = 0; i < 100_000; i++) counts[10 * below(random, 10) + below(random, 10)]++;
  const chiSquared = counts.reduce((total, count) => total + (count - 1000) ** 2 / 1000, 0);
  // The central 99.8 % of the distribution with 99 degrees of freedom.
  expect(chiSquared).toBeGreaterThan(61);
  expect(chiSquared).toBeLessThan(149);
});
