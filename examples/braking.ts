// The smallest program: put the car down at speed, brake, and read the result.

import { createSimulation } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';

/** m/s */
const SPEED = 15;

const car = await createSimulation(await loadBuggy());
car.place({ speed: SPEED });
car.setInput({ brake: 1 });
while (car.telemetry().speed > 0.1) car.step(10);

const { distance, time } = car.telemetry();
console.log(`From ${SPEED} m/s it stopped in ${distance.toFixed(1)} m and ${time.toFixed(2)} s.`);
car.dispose();
