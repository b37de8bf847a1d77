// The main thread's side of `worker.ts`, and the way in which workloads take turns.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../src/model/errors.ts';
import { sum } from '../../src/math/scalar.ts';
import type { Commands, Reply, Slice } from './worker.ts';
import type { FleetOptions } from './workload.ts';

/** ms and steps, both of which pass before anything is timed. */
const WARM_UP = 2000;
const WARM_UP_STEPS = 2000;
/** Turns that each workload takes, and the ms that a turn lasts at least. */
export const ROUNDS = 30;
const SHORTEST_TURN = 100;

const running = new Set<Worker>();

export class Thread {
  private readonly worker = new Worker(new URL('./worker.js', import.meta.url));

  constructor() {
    running.add(this.worker);
  }

  /** One call at a time. */
  async call<Name extends keyof Commands>(
    name: Name,
    ...parameters: Parameters<Commands[Name]>
  ): Promise<Awaited<ReturnType<Commands[Name]>>> {
    this.worker.postMessage([name, parameters]);
    const [reply] = (await once(this.worker, 'message')) as [Reply];
    if ('fault' in reply) throw new InputError(reply.fault);
    return reply.result as Awaited<ReturnType<Commands[Name]>>;
  }
}

export async function stopThreads(): Promise<void> {
  await Promise.all([...running].map((worker) => worker.terminate()));
  running.clear();
}

export async function startFleet(options: FleetOptions): Promise<Thread> {
  const thread = new Thread();
  await thread.call('loadFleet', options);
  return thread;
}

/** Lets the compiler finish, and returns the steps that fill the shortest turn. */
export async function warmUp(thread: Thread, leastSteps = WARM_UP_STEPS): Promise<number> {
  let turn = 1;
  for (let spent = 0, done = 0; spent < WARM_UP || done < leastSteps;) {
    const { steps, wall } = await thread.call('advance', turn);
    spent += wall;
    done += steps;
    turn = Math.ceil(steps * Math.min(SHORTEST_TURN / Math.max(wall, 0.001), 4));
  }
  return turn;
}

/** µs a step. */
export interface Cost extends Omit<Slice, 'steps'> {
  /** The quartiles of `wall` over the turns. */
  readonly quartiles: readonly [lower: number, upper: number];
}

function costOf(slices: readonly Slice[]): Cost {
  const steps = sum(slices.map((slice) => slice.steps));
  const mean = (key: keyof Slice): number => (1000 * sum(slices.map((one) => one[key]))) / steps;
  const sorted = slices.map((one) => (1000 * one.wall) / one.steps).toSorted((a, b) => a - b);
  const quartile = (k: number): number => sorted[Math.round((k * (sorted.length - 1)) / 4)];
  return {
    wall: mean('wall'),
    cpu: mean('cpu'),
    rapier: mean('rapier'),
    quartiles: [quartile(1), quartile(3)],
  };
}

/**
 * Times the threads one at a time, in turns, so that a change in the machine's pace falls on all
 * alike. Each is timed over at least its `leastSteps`.
 */
export async function interleave(
  threads: readonly Thread[],
  leastSteps: readonly number[],
): Promise<Cost[]> {
  const turns: number[] = [];
  for (const [i, thread] of threads.entries()) {
    const shortest = await warmUp(thread, Math.min(leastSteps[i], WARM_UP_STEPS));
    turns.push(Math.max(shortest, Math.ceil(leastSteps[i] / ROUNDS)));
  }
  const slices = threads.map((): Slice[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, thread] of threads.entries()) {
      slices[i].push(await thread.call('advance', turns[i]));
    }
  }
  return slices.map(costOf);
}
