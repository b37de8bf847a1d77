// A ground of your own: a height for any point is all that the tyres need.

import { createSimulation, functionWorld, SURFACES } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';

/** m: a bell-shaped ridge across the road. */
const BUMP = { x: 6, height: 0.1, halfLength: 0.5 };

function height(x: number): number {
  return BUMP.height * Math.exp(-(((x - BUMP.x) / BUMP.halfLength) ** 2));
}

const world = functionWorld(height, { surface: SURFACES.tarmac });
const car = await createSimulation(await loadBuggy(), { world });
car.place({ speed: 8 });

const peaks = car.vehicle.wheels.map(() => ({ load: 0, travel: 0 }));
while (car.time < 1.5) {
  car.step();
  car.telemetry().wheels.forEach(({ load, spring }, i) => {
    peaks[i].load = Math.max(peaks[i].load, load);
    peaks[i].travel = Math.max(peaks[i].travel, spring?.travel ?? 0);
  });
}

car.vehicle.wheels.forEach(({ label }, i) => {
  const { load, travel } = peaks[i];
  console.log(
    `${label}: peak load ${load.toFixed(0)} N, spring ${(1000 * travel).toFixed(0)} mm in`,
  );
});
car.dispose();
