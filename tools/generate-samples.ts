// Writes a sample of each stored format, which src/sim/history/samples.test.ts must always open.
// Run it when a format gets a new version, and keep the earlier folders.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../src/disk/files.ts';
import { runCommand } from '../src/cli/run/run.ts';
import { ENGINE_NAMES } from '../src/sim/api.ts';
import { VERSION } from '../src/sim/history/container.ts';
import { createSimulation } from '../src/sim/simulation.ts';
import { measureRuts } from '../src/sim/testing/ruts.ts';
import { flatWorld } from '../src/world/flat.ts';
import { SOILS } from '../src/world/surfaces.ts';

const folder = join('src/sim/history/testing', `version-${VERSION}`);
mkdirSync(folder, { recursive: true });

for (const engine of ENGINE_NAMES) {
  const car = await createSimulation(loadModel(), { engine });
  car.place({ speed: 10 });
  car.setInput({ throttle: 0.5, steer: 0.2 });
  car.step(550);
  writeFileSync(join(folder, `${engine}.snapshot`), car.snapshot());
  const { time, speed, pose } = car.telemetry();
  const state = JSON.stringify({ time, speed, x: pose.position[0], y: pose.position[1] }, null, 2);
  writeFileSync(join(folder, `${engine}.json`), `${state}\n`);
  car.dispose();
}

const world = flatWorld({ surface: SOILS.drySand });
const digger = await createSimulation(loadModel(), { engine: 'exact', world });
digger.place({ speed: 2 });
digger.setInput({ throttle: 0.3 });
digger.step(500);
writeFileSync(join(folder, 'sand.snapshot'), digger.snapshot());
const start = measureRuts(digger);
const recorder = digger.record();
digger.step(200);
writeFileSync(join(folder, 'sand.recording'), recorder.finish());
const ruts = JSON.stringify({ start, end: measureRuts(digger) }, null, 2);
writeFileSync(join(folder, 'sand.json'), `${ruts}\n`);
digger.dispose();

const run = { engine: 'exact', seconds: 1, logRate: 2, json: false } as const;
const record = join(folder, 'circle.recording');
await runCommand('circle', { ...run, record, log: join(folder, 'circle.csv') });
await runCommand('circle', { ...run, log: join(folder, 'circle.mcap') });
