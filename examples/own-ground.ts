// Three cars of one model, each on the same hill given in another way.

import { createSimulation, functionWorld, heightMapWorld, meshWorld, SURFACES } from 'wishbone-sim';
import type { Surface } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';

/** m: level up to x = 10, and then rising by 1 in 10. */
const hill = (x: number): number => Math.max(0, x - 10) / 10;
const surface = (x: number): Surface => (x < 10 ? SURFACES.tarmac : SURFACES.gravel);

const row = [-10, 10, 30, 50];
const worlds = [
  functionWorld(hill, { surface }),
  heightMapWorld(
    { heights: [...row, ...row].map(hill), columns: 4, spacing: 20, corner: [-10, -10] },
    { surface },
  ),
  meshWorld(
    {
      vertices: [-10, 10].flatMap((y) => [-10, 10, 50].flatMap((x) => [x, y, hill(x)])),
      indices: [0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4],
    },
    { surface },
  ),
];

const model = await loadBuggy();
for (const world of worlds) {
  const car = await createSimulation(model, { world, engine: 'exact' });
  car.place({ speed: 10 });
  car.step(3000);
  const { pose, wheels } = car.telemetry();
  console.log(`${world.name}: ${pose.position[2].toFixed(2)} m up, on ${wheels[0].surface}`);
  car.dispose();
}
