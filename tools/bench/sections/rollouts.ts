import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { loadModel, loadWorld } from '../../../src/disk/files.ts';
import type { RolloutOptions } from '../../../src/rollout/api.ts';
import type { Simulation } from '../../../src/sim/api.ts';
import { createSimulation } from '../../../src/sim/simulation.ts';
import { createRolloutPool } from '../../../src/threads/rollout-pool.ts';
import { figure, table, type BenchOptions } from '../report.ts';

const SEQUENCES = 64;
const STEPS = 1000;
const INPUTS = 20;
const TURNS = 6;

const SEQUENCE_LIST = Array.from({ length: SEQUENCES }, (_, k) => ({
  throttle: 0.3,
  steer: Float64Array.from({ length: INPUTS }, (__, i) => 0.05 * Math.sin(k + i / 3)),
}));

/** What a program without rollouts would do. */
function byHand(car: Simulation, from: Float64Array): void {
  for (const { throttle, steer } of SEQUENCE_LIST) {
    car.setState(from);
    for (const value of steer) {
      car.setInput({ throttle, steer: value });
      car.step(STEPS / INPUTS);
      car.telemetry();
    }
  }
}

async function rowFor(urdf: string | undefined, world: 'flat' | 'circuit'): Promise<string[]> {
  const car = await createSimulation(loadModel(urdf), { engine: 'exact', world: loadWorld(world) });
  car.place({ speed: car.vehicle.drive.topSpeed / 4 });
  const from = car.getState();
  const options: RolloutOptions = { from, inputs: SEQUENCE_LIST, steps: STEPS };
  const pool = await createRolloutPool(car);
  // This warms them up too.
  const isSame = isDeepStrictEqual(car.rollout(options), await pool.rollout(options));
  byHand(car, from);
  const ways = [() => byHand(car, from), () => car.rollout(options), () => pool.rollout(options)];
  const spent = ways.map(() => 0);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [i, way] of ways.entries()) {
      const started = performance.now();
      await way();
      spent[i] += performance.now() - started;
    }
  }
  await pool.dispose();
  car.dispose();
  const [hand, own, threaded] = spent.map((ms) => (1000 * ms) / (TURNS * SEQUENCES * STEPS));
  const ratios = [own / hand, own / threaded].map((ratio) => ratio.toFixed(2));
  return [world, ...[hand, own, threaded].map(figure), ...ratios, isSame ? 'yes' : 'NO'];
}

export async function benchRollouts({ urdf }: BenchOptions): Promise<string[]> {
  const heading = ['world', 'by hand', 'rollout', 'threads', 'over by hand', 'gain', 'same bits'];
  return [
    `Rollouts: µs a step, in ${SEQUENCES} sequences of ${STEPS}, here and on ${availableParallelism()} threads`,
    ...table(heading, [await rowFor(urdf, 'flat'), await rowFor(urdf, 'circuit')]),
  ];
}
