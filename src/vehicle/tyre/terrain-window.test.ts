import { expect, it, vi } from 'vitest';
import { createRandom } from '../../math/random.ts';
import { startCar } from '../../sim/testing/buggy.ts';
import { flatWorld } from '../../world/flat.ts';
import { Terrain } from '../../world/terrain.ts';

const STONE = { x: 3, y: 0.8, heading: 0, halfLength: 0.4, halfWidth: 0.3, height: 0.08 };

// The finest grid is too fine for a window. The car crosses a stone, and leaves each grid by its edge.
it.each([
  [0.05, false],
  [0.15, true],
  [0.3, true],
])('a terrain with cells of %f m gives the same bits as its heights alone', async (cell, fits) => {
  const count = Math.round(28 / cell) | 1;
  const random = createRandom(1, 'heights');
  const values = Float32Array.from({ length: count * count }, () => 0.3 * cell * random());
  const terrain = new Terrain({ count, cell, values }, {}, [STONE]);
  const asked = { height: terrain.height.bind(terrain), sample: terrain.sample.bind(terrain) };
  const heights = vi.spyOn(terrain, 'heights');
  const runs = [];
  for (const ground of [terrain, asked]) {
    const car = await startCar({ engine: 'exact', world: { ...flatWorld(), ground } });
    car.place({ x: -5, heading: 0.1, height: 0.3, speed: 10 });
    car.step(2500);
    const { pose, wheels } = car.telemetry();
    runs.push([pose, wheels.map(({ force }) => force)]);
  }
  expect(runs[0]).toEqual(runs[1]);
  expect(runs[0][0].position[0]).toBeGreaterThan(15);
  const stations = heights.mock.calls.filter(([, total]) => total === 15).length;
  expect(stations < 4 * 1800).toBe(fits);
});
