// On the built package, since threads run its files.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { boxedCart } from '../vehicle/driveline/testing/cars.ts';

const built = (entry) => new URL(`../../dist/src/${entry}.js`, import.meta.url).href;
const { createSimulation, flatWorld, functionWorld, heightMapWorld, InputError, SOILS } =
  await import(built('index'));
const { loadBuggy, loadCircuit } = await import(built('bundled'));
const { createRolloutPool } = await import(built('node'));

const inputs = Array.from({ length: 11 }, (_, i) => ({ throttle: 1, steer: [i / 10, -i / 20] }));

async function start(world, model = boxedCart()) {
  const car = await createSimulation(model, { engine: 'exact', world });
  onTestFinished(() => car.dispose());
  car.place({ speed: 6 });
  car.step(150);
  return car;
}

async function expectSame(car, options) {
  const pool = await createRolloutPool(car, options);
  onTestFinished(() => pool.dispose());
  const batches = [0, 1].map(() => {
    car.step(20);
    const request = { inputs, steps: 120 };
    return [pool.rollout(request), car.rollout(request)];
  });
  for (const [threaded, own] of batches) expect(await threaded).toEqual(own);
  return pool;
}

it('gives the same bits as one thread, on the circuit and after tuning', async () => {
  const car = await start(await loadCircuit(), await loadBuggy());
  const pool = await expectSame(car, { threads: 2 });
  car.setParameters({ 'link[chassis]/inertial/mass/value': 900, 'wishbone/tyre/grip': 0.9 });
  expect(await pool.rollout({ inputs, steps: 50 })).toEqual(car.rollout({ inputs, steps: 50 }));
  await expect(pool.rollout({ inputs: [{ sterr: 1 }], steps: 1 })).rejects.toThrow(/"steer"/);
  await pool.dispose();
  await expect(pool.rollout({ inputs, steps: 9 })).rejects.toThrow(/disposed/);
});

it('takes ruts and height maps along', async () => {
  const [surface] = Object.values(SOILS);
  const map = { heights: [0, 0.2, 0.5, 0.1], columns: 2, spacing: 20 };
  await expectSame(await start(heightMapWorld(map, { surface })), { threads: 1 });
});

it('loads ground of your own from a module, which must be the same', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wishbone-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const world = join(folder, 'world.mjs');
  const text = `import { functionWorld } from '${built('index')}'; export default functionWorld((x) => x * x / 100);`;
  writeFileSync(world, text);
  const car = await start(functionWorld((x) => (x * x) / 100));
  await expect(createRolloutPool(car)).rejects.toThrow(/give `world`/);
  await expectSame(car, { threads: 1, world });
  const other = createRolloutPool(await start(flatWorld()), { threads: 1, world });
  await expect(other).rejects.toThrow(/ground differs/);
  await expect(other).rejects.toThrow(InputError);
});

it('lets a program end that forgets to dispose it', () => {
  const program = `
    import { createSimulation } from '${built('index')}';
    import { loadBuggy } from '${built('bundled')}';
    import { createRolloutPool } from '${built('node')}';
    const car = await createSimulation(await loadBuggy(), { engine: 'exact' });
    const pool = await createRolloutPool(car, { threads: 1 });
    console.log((await pool.rollout({ inputs: [{}, {}], steps: 5 })).length);`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', program]);
  expect(output.toString().trim()).toBe('2');
});
