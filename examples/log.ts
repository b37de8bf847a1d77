// Streams a drop from 1 m into an MCAP file, for Foxglove or PlotJuggler. Takes the file's name.

import { open } from 'node:fs/promises';
import { createSimulation, startLog } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';

const name = process.argv[2] ?? 'drop.mcap';
const file = await open(name, 'w');
const car = await createSimulation(await loadBuggy(), { engine: 'exact' });
const log = await startLog(car, 'mcap', (bytes) => file.writeFile(bytes));
car.place({ height: 1 });
for (let sample = 0; sample < 200; sample++) {
  car.step(10);
  await log.sample();
}
await log.close();
console.log(`${name}: ${(await file.stat()).size} bytes`);
await file.close();
car.dispose();
