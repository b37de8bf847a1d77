// What one step costs: against Rapier alone, against MuJoCo, and on the circuit against flat ground.

import { TIME_STEP } from '../../../src/engine/engine.ts';
import {
  atLeast,
  atMost,
  busyWarning,
  FAST_ENGINE,
  figure,
  table,
  type BenchOptions,
} from '../report.ts';
import { interleave, startFleet, Thread, type Cost } from '../thread.ts';

/** The circle is steady, so a few seconds of it are enough. */
const CIRCLE_STEPS = 5000;

const HEADING = ['µs a step', 'quartiles', 'CPU µs', '× real time', 'mean m/s', 'loop gap µm'];

function realTimeFactor({ wall }: Cost): number {
  return (1e6 * TIME_STEP) / wall;
}

async function costTable(names: string[], threads: Thread[], costs: Cost[]): Promise<string[]> {
  const rows: string[][] = [];
  for (const [i, cost] of costs.entries()) {
    const { speed, loopError } = await threads[i].call('outcome');
    const others = [cost.cpu, realTimeFactor(cost), speed, 1e6 * loopError].map(figure);
    rows.push([names[i], figure(cost.wall), cost.quartiles.map(figure).join(' to '), ...others]);
  }
  return table(['', ...HEADING], rows);
}

export async function benchRapier({ urdf, seconds }: BenchOptions): Promise<string[]> {
  const thread = await startFleet({ urdf, engine: 'rapier', scenario: 'lap' });
  await thread.call('watchRapier');
  const [cost] = await interleave([thread], [seconds / TIME_STEP]);
  return [
    "Rapier: a whole step on the circuit, against Rapier's own part of the same steps",
    ...(await costTable(['whole step'], [thread], [cost])),
    `  bare Rapier step: ${figure(cost.rapier)} µs`,
    `  whole over bare: ${atMost(cost.wall / cost.rapier, 1.25)}`,
    `  real-time factor: ${atLeast(realTimeFactor(cost), 1)}`,
    ...busyWarning([cost]),
  ];
}

export async function benchMujoco({ urdf, engines }: BenchOptions): Promise<string[]> {
  const peer = new Thread();
  await peer.call('loadMujoco', urdf);
  const threads = [peer];
  for (const engine of engines)
    threads.push(await startFleet({ urdf, engine, scenario: 'circle' }));
  const costs = await interleave(
    threads,
    threads.map(() => CIRCLE_STEPS),
  );
  const verdicts = engines.map((engine, i) => {
    const ratio = costs[0].wall / costs[i + 1].wall;
    const verdict = engine === FAST_ENGINE ? atLeast(ratio, 20) : ratio.toFixed(2);
    return `  ${engine}, times as fast as MuJoCo: ${verdict}`;
  });
  return [
    'MuJoCo: its own step on a flat circle, against our whole step with tyres and driver',
    ...(await costTable(['MuJoCo', ...engines], threads, costs)),
    ...verdicts,
    `  MuJoCo's fastest options: ${(await peer.call('outcome')).settings}`,
    ...busyWarning(costs),
  ];
}

export async function benchCircuit({ urdf, engines, seconds }: BenchOptions): Promise<string[]> {
  const threads: Thread[] = [];
  for (const engine of engines) {
    threads.push(await startFleet({ urdf, engine, scenario: 'circle' }));
    threads.push(await startFleet({ urdf, engine, scenario: 'lap' }));
  }
  const steps = engines.flatMap(() => [CIRCLE_STEPS, seconds / TIME_STEP]);
  const costs = await interleave(threads, steps);
  const names = engines.flatMap((engine) => [`${engine}, flat`, `${engine}, circuit`]);
  const verdicts = engines.map((engine, i) => {
    const ratio = costs[2 * i + 1].wall / costs[2 * i].wall;
    return `  ${engine}, circuit over flat: ${atMost(ratio, 2)}`;
  });
  return [
    'Circuit: a whole step under the autopilot, against one on a flat circle',
    ...(await costTable(names, threads, costs)),
    ...verdicts,
    ...busyWarning(costs),
  ];
}

export async function benchWorlds({ urdf, seconds }: BenchOptions): Promise<string[]> {
  const worlds = ['circuit', 'rally', 'sand'] as const;
  const threads: Thread[] = [];
  for (const world of worlds) {
    threads.push(await startFleet({ urdf, engine: 'exact', scenario: 'lap', world }));
  }
  const costs = await interleave(
    threads,
    threads.map(() => seconds / TIME_STEP),
  );
  const [circuit, , sand] = costs;
  return [
    'Worlds: a whole step under the autopilot, on the exact engine',
    ...(await costTable([...worlds], threads, costs)),
    `  soil over the circuit: ${figure(sand.wall / circuit.wall)}`,
    `  real-time factor on soil: ${atLeast(realTimeFactor(sand), 10)}`,
    ...busyWarning(costs),
  ];
}
