// A thread with one workload. Each has its own, so that none shapes how another's code is compiled.

import { parentPort } from 'node:worker_threads';
import { DivergenceError, InputError } from '../../src/model/errors.ts';
import { allocatedBy, memoryInUse, timeStartUp, watchRapier } from './probes.ts';
import { createFleet, type FleetOptions, type Outcome, type Workload } from './workload.ts';

/** Some steps, and the ms that they took. */
export interface Slice {
  readonly steps: number;
  readonly wall: number;
  /** The share of `wall` for which the process had a core, times `wall`. */
  readonly cpu: number;
  /** Inside Rapier's pipeline, once `watchRapier` has been called. */
  readonly rapier: number;
}

let workload: Workload;
let timeInRapier = (): number => 0;

function advance(steps: number): Slice {
  const rapierBefore = timeInRapier();
  const usageBefore = process.cpuUsage();
  const start = performance.now();
  const wall = workload.advance(steps);
  const elapsed = performance.now() - start;
  const { user, system } = process.cpuUsage(usageBefore);
  const cpu = (wall * (user + system)) / 1000 / elapsed;
  return { steps, wall, cpu, rapier: timeInRapier() - rapierBefore };
}

const COMMANDS = {
  async loadFleet(options: FleetOptions): Promise<void> {
    workload = await createFleet(options);
  },
  async loadMujoco(urdf?: string): Promise<void> {
    const { createMujocoCar } = await import('./mujoco.ts');
    workload = await createMujocoCar(urdf);
  },
  async watchRapier(): Promise<void> {
    timeInRapier = await watchRapier();
  },
  advance,
  allocation: (steps: number): number => allocatedBy(() => workload.advance(steps)),
  outcome: (): Outcome => workload.outcome(),
  memory: memoryInUse,
  startUp: timeStartUp,
};

export type Commands = typeof COMMANDS;

/** A fault goes as its message, since an error loses its class between threads. */
export type Reply = { result: unknown } | { fault: string };

parentPort?.on('message', async ([name, parameters]: [keyof Commands, unknown[]]) => {
  let reply: Reply;
  try {
    reply = { result: await Reflect.apply(COMMANDS[name], undefined, parameters) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof DivergenceError)) throw error;
    reply = { fault: error.message };
  }
  parentPort?.postMessage(reply);
});
