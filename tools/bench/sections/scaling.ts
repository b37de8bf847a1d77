// More cars in one thread, and more threads.

import { availableParallelism } from 'node:os';
import type { EngineName } from '../../../src/sim/api.ts';
import {
  atLeast,
  atMost,
  busyWarning,
  FAST_ENGINE,
  figure,
  table,
  type BenchOptions,
} from '../report.ts';
import {
  interleave,
  ROUNDS,
  startFleet,
  stopThreads,
  warmUp,
  type Cost,
  type Thread,
} from '../thread.ts';

const FLEETS = [1, 10, 30, 100];
/** Steps that each car takes at a time: as cars that collide must, and as under 50 Hz control. */
const TURNS = [1, 20];
const MOST_THREADS = 8;

export async function benchCars({ urdf, engines }: BenchOptions): Promise<string[]> {
  const rows: string[][] = [];
  const all: Cost[] = [];
  const cases = engines.flatMap((engine) => TURNS.map((turn) => ({ engine, turn })));
  for (const { engine, turn } of cases) {
    const threads: Thread[] = [];
    for (const cars of FLEETS) {
      threads.push(await startFleet({ urdf, engine, scenario: 'circle', cars, turn }));
    }
    const costs = await interleave(
      threads,
      FLEETS.map(() => ROUNDS),
    );
    await stopThreads();
    const each = costs.map((cost, i) => cost.wall / FLEETS[i]);
    const growth = each[FLEETS.indexOf(100)] / each[FLEETS.indexOf(10)];
    const verdict = engine === FAST_ENGINE ? atMost(growth, 1.5) : growth.toFixed(2);
    rows.push([`${engine}, ${turn} at a turn`, ...each.map(figure), verdict]);
    all.push(...costs);
  }
  return [
    'Cars: µs a step for each car, all in one thread, on flat ground',
    ...table(['', ...FLEETS.map((cars) => `of ${cars}`), '100 over 10'], rows),
    ...busyWarning(all),
  ];
}

async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Every thread drives the same car for the same steps: one after another, then all at once. */
async function threadGain(engine: EngineName, count: number, urdf?: string): Promise<string[]> {
  // A thread of its own finds the length of a turn, so that the others stay in step.
  const turn = 2 * (await warmUp(await startFleet({ urdf, engine, scenario: 'circle' })));
  await stopThreads();
  const threads = await Promise.all(
    Array.from({ length: count }, () => startFleet({ urdf, engine, scenario: 'circle' })),
  );
  const advance = (thread: Thread): Promise<unknown> => thread.call('advance', turn);
  let [inTurn, together] = [0, 0];
  for (let round = -ROUNDS / 3; round < ROUNDS; round++) {
    // The rounds before this one were the warm-up.
    if (round === 0) [inTurn, together] = [0, 0];
    for (const thread of threads) inTurn += await elapsed(() => advance(thread));
    together += await elapsed(() => Promise.all(threads.map(advance)));
  }
  const outcomes = await Promise.all(threads.map((thread) => thread.call('outcome')));
  await stopThreads();
  const same = outcomes.every(({ state }) => state === outcomes[0].state);
  const gain = inTurn / together;
  return [
    engine,
    String(count),
    figure((1000 * ROUNDS * count * turn) / together),
    same ? 'the same' : 'DIFFERENT',
    count === 2 ? atLeast(gain, 1.8) : gain.toFixed(2),
  ];
}

export async function benchThreads({ urdf, engines }: BenchOptions): Promise<string[]> {
  const most = Math.min(Math.max(availableParallelism(), 2), MOST_THREADS);
  const rows: string[][] = [];
  for (const engine of engines) {
    for (const count of new Set([2, most])) rows.push(await threadGain(engine, count, urdf));
  }
  return [
    'Threads: a car in each, on flat ground',
    ...table(['', 'threads', 'steps a second', 'final states', 'gain over one core'], rows),
  ];
}
