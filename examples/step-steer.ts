// Logs a manoeuvre as CSV: the yaw rate and the wheel loads after a sudden turn to the left.

import { createSimulation } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';

const car = await createSimulation(await loadBuggy());
car.place({ speed: 15 });
console.log(['time', 'yaw_rate', ...car.vehicle.wheels.map(({ label }) => `load_${label}`)].join());

for (let row = 0; row < 100; row++) {
  // A fraction of full lock, after half a second of running straight.
  car.setInput({ steer: car.time < 0.5 ? 0 : 0.1 });
  car.step(20);
  const { time, angularVelocity, wheels } = car.telemetry();
  const loads = wheels.map(({ load }) => load.toFixed(0));
  console.log([time.toFixed(2), angularVelocity[2].toFixed(4), ...loads].join());
}
car.dispose();
