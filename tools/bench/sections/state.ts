// What it costs to copy a car's state, against what a step of the same car costs.

import { loadModel } from '../../../src/disk/files.ts';
import { SCENARIOS } from '../../../src/sim/scenarios.ts';
import { createSimulation } from '../../../src/sim/simulation.ts';
import { atMost, FAST_ENGINE, figure, table, type BenchOptions } from '../report.ts';

const TURNS = 30;

/** The least ms of a turn. */
const TURN_TIME = 5;

/** µs for one call of each, at the median of turns that they take one after another. */
function timeInTurns(jobs: readonly (() => void)[]): number[] {
  const turns = Array.from({ length: TURNS }, () =>
    jobs.map((job) => {
      const start = performance.now();
      let calls = 0;
      for (let batch = 1; performance.now() - start < TURN_TIME; batch *= 2) {
        for (let i = 0; i < batch; i++) job();
        calls += batch;
      }
      return (1000 * (performance.now() - start)) / calls;
    }),
  );
  return jobs.map((_, i) => turns.map((turn) => turn[i]).toSorted((a, b) => a - b)[TURNS / 2]);
}

export async function benchState({ urdf, engines }: BenchOptions): Promise<string[]> {
  const rows: string[][] = [];
  const verdicts: string[] = [];
  for (const engine of engines) {
    const car = await createSimulation(loadModel(urdf), { engine });
    const { drive } = SCENARIOS.circle.start(car);
    const step = (): void => {
      drive();
      car.step();
    };
    // Halfway between two checkpoints.
    for (let i = 0; i < 1250; i++) step();
    const [state, snapshot] = [car.getState(), car.snapshot()];
    const costs = timeInTurns([
      step,
      () => car.setState(car.getState()),
      () => car.setState(car.getState(state)),
      () => car.restore(snapshot),
      () => car.snapshot(),
    ]);
    car.dispose();
    rows.push([engine, ...costs.map(figure)]);
    if (engine !== FAST_ENGINE) continue;
    verdicts.push(`  a copy, in steps: ${atMost(costs[1] / costs[0], 2)}`);
    verdicts.push(`  into an array, in steps: ${atMost(costs[2] / costs[0], 2)}`);
  }
  return [
    'State: getState with setState, and snapshots, against a step on a flat circle',
    ...table(['µs', 'a step', 'a copy', 'into an array', 'restore', 'snapshot'], rows),
    ...verdicts,
  ];
}
