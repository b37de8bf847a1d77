import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../math/random.ts';
import { createGroundSample, GroundArea } from './ground.ts';
import type { Stone } from './stones.ts';
import { Terrain } from './terrain.ts';

const COUNT = 33;
const STONE: Stone = { x: 1, y: -0.9, heading: 0.6, halfLength: 0.9, halfWidth: 0.5, height: 0.15 };

/** 8 m square, with gravel east of x = 1 and meadow west of it. */
function terrainOf(field: (x: number, y: number) => number, stones: Stone[] = []) {
  const nodes = Array.from({ length: COUNT * COUNT }, (_, i) => ({
    x: (i % COUNT) / 4 - 4,
    y: Math.floor(i / COUNT) / 4 - 4,
  }));
  const values = Float32Array.from(nodes, ({ x, y }) => field(x, y));
  const gravel = Uint8Array.from(nodes, ({ x }) => (x > 1 ? 150 : 100));
  const none = new Uint8Array(nodes.length);
  const meadow = gravel.map((share) => 255 - share);
  const masks = { meadow, gravel, packedDirt: none, looseDirt: none, rock: none };
  return new Terrain({ count: COUNT, cell: 0.25, values }, masks, stones);
}

function sampleAt(terrain: Terrain, x: number, y: number) {
  const out = createGroundSample();
  terrain.sample(x, y, 0, out);
  return out;
}

const inside = fc.integer({ min: -3700, max: 3700 }).map((millimetres) => millimetres / 1000);
const rough = terrainOf(createRandom(1), [STONE]);

test('a plane is reproduced exactly', () => {
  const plane = terrainOf((x, y) => 2 + 0.25 * x - 0.5 * y);
  fc.assert(
    fc.property(inside, inside, (x, y) => {
      expect(plane.height(x, y)).toBeCloseTo(2 + 0.25 * x - 0.5 * y, 12);
    }),
    { seed: 1 },
  );
});

test('the normal is that of the heights, on and off a stone', () => {
  const step = 1e-7;
  fc.assert(
    fc.property(inside, inside, (x, y) => {
      const { height, normalX, normalY, normalZ } = sampleAt(rough, x, y);
      expect(height).toBe(rough.height(x, y));
      expect(Math.hypot(normalX, normalY, normalZ)).toBeCloseTo(1, 12);
      expect(-normalX / normalZ).toBeCloseTo((rough.height(x + step, y) - height) / step, 4);
      expect(-normalY / normalZ).toBeCloseTo((rough.height(x, y + step) - height) / step, 4);
    }),
    { seed: 2, numRuns: 1000, examples: [[1.4, -0.7]] },
  );
});

test('height and slope have no steps, across cells and over a stone', () => {
  const step = 1e-4;
  const at = (t: number) => rough.height(t, 0.3 * t - 1.2);
  let sharpest = 0;
  for (let t = -3.5; t < 3.5; t += step) {
    sharpest = Math.max(sharpest, Math.abs(at(t - step) - 2 * at(t) + at(t + step)) / step ** 2);
  }
  // Heights within 1 m on 0.25 m cells bend by up to about 50 /m; a crease would read thousands.
  expect(sharpest).toBeLessThan(50);
});

test('a stone has its stated height, outline and volume', () => {
  const terrain = terrainOf(() => 0, [STONE]);
  const at = (u: number, v: number) =>
    terrain.height(
      STONE.x + u * Math.cos(STONE.heading) - v * Math.sin(STONE.heading),
      STONE.y + u * Math.sin(STONE.heading) + v * Math.cos(STONE.heading),
    );
  expect(at(0, 0)).toBe(0.15);
  expect(Math.min(at(0.89, 0), at(0, -0.49))).toBeGreaterThan(0);
  expect(Math.max(at(0.91, 0), at(0, -0.51))).toBe(0);
  let volume = 0;
  for (let u = -1; u < 1; u += 0.01) for (let v = -1; v < 1; v += 0.01) volume += at(u, v) * 1e-4;
  expect(volume).toBeCloseTo((8 / 15) * Math.PI * 0.9 * 0.5 * 0.15, 5);
});

test('past the grid the ground keeps the height of the edge', () => {
  expect(rough.height(1e9, 0.3)).toBe(rough.height(3.75, 0.3));
  expect(rough.height(-50, -Infinity)).toBe(rough.height(-3.75, -3.75));
  expect(sampleAt(rough, 40, 40).normalZ).toBe(1);
  expect(rough.height(NaN, NaN)).not.toBeNaN();
});

test('the surface is the one with the largest share', () => {
  expect(sampleAt(rough, 1.1, 2).surface.name).toBe('grass');
  expect(sampleAt(rough, 1.15, 2).surface.name).toBe('gravel');
});

test('no slope in an area is steeper than its bound, which is tight on a plane', () => {
  const area = Object.assign(new GroundArea(), { reach: 0.6 });
  terrainOf((x, y) => 0.75 * x - y).boundSlope(area);
  expect(area.steepest).toBeCloseTo(1.25, 6);

  const random = createRandom(3);
  const spikes = terrainOf(() => (random() < 0.02 ? random() : 0), [STONE]);
  for (let i = 0; i < 20_000; i++) {
    Object.assign(area, { x: 9 * random() - 4.5, y: 9 * random() - 4.5, reach: random() });
    spikes.boundSlope(area);
    const bearing = 2 * Math.PI * random();
    const x = area.x + area.reach * Math.cos(bearing);
    const y = area.y + area.reach * Math.sin(bearing);
    const { normalX, normalY, normalZ } = sampleAt(spikes, x, y);
    expect(Math.hypot(normalX, normalY) / normalZ).toBeLessThanOrEqual(area.steepest + 1e-12);
  }
});
