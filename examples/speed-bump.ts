// A ground of your own: a height and a normal for any point are all that the tyres need.

import { createSimulation, flatWorld, type Ground } from 'wishbone-sim';
import { loadBuggy } from './buggy.ts';

/** m: a bell-shaped ridge across the road. */
const BUMP = { x: 6, height: 0.1, halfLength: 0.5 };
const ASPHALT = { name: 'asphalt', grip: 1, rollingResistance: 1 };

function height(x: number): number {
  return BUMP.height * Math.exp(-(((x - BUMP.x) / BUMP.halfLength) ** 2));
}

const ground: Ground = {
  height,
  sample(x, _y, _z, out) {
    const slope = (-2 * (x - BUMP.x) * height(x)) / BUMP.halfLength ** 2;
    out.height = height(x);
    out.normalZ = 1 / Math.hypot(1, slope);
    out.normalX = -slope * out.normalZ;
    out.normalY = 0;
    out.velocityX = out.velocityY = out.velocityZ = 0;
    out.surface = ASPHALT;
  },
};

const car = await createSimulation(loadBuggy(), {
  world: { ...flatWorld(), name: 'bump', ground },
});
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
