// The whole life of a simulation: load, create, listen, drive, read, dispose.

import { createSimulation } from 'wishbone-sim';
import { loadBuggy, loadCircuit } from 'wishbone-sim/bundled';

const car = await createSimulation(await loadBuggy(), { world: await loadCircuit() });
car.on('shift', (event) => console.log('shift:', event));
car.setInput({ throttle: 1 });
car.step(4000);
const { speed, wheels } = car.telemetry();
console.log(`${speed.toFixed(1)} m/s on ${wheels[0].surface}`);
car.dispose();
