// `simulation.rollout`, spread over threads.

import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import * as v from 'valibot';
import { InputError } from '../model/errors.ts';
import { optionsOf, readOptions, wholeNumber } from '../model/options.ts';
import type { Rollout, RolloutOptions } from '../rollout/api.ts';
import { requestOf, rowsOf } from '../rollout/request.ts';
import type { Simulation } from '../sim/api.ts';
import type { CarDesign } from '../sim/design.ts';
import { identityOf } from '../sim/history/identity.ts';
import { carOf } from '../sim/simulation.ts';
import { recipeOf } from '../world/recipe.ts';
import { ThreadPool } from './pool.ts';
import type { PlainDesign, RolloutAssignment, RolloutJob } from './rollout-worker.ts';

export interface RolloutPoolOptions {
  /** One for each core by default. */
  readonly threads?: number;
  /** For ground that is made of your own functions: a module whose default export is the world. */
  readonly world?: string | URL;
}

export interface RolloutPool {
  readonly threads: number;
  /** The same bits as the simulation's own `rollout` would give at the time of this call. */
  rollout(options: RolloutOptions): Promise<Rollout[]>;
  /** Ends the threads. */
  dispose(): Promise<void>;
}

/** Several jobs for each thread, so that one with slow sequences does not keep the others waiting. */
const JOBS_PER_THREAD = 4;

const OPTIONS = optionsOf({
  threads: v.optional(wholeNumber(1, 256)),
  world: v.optional(v.union([v.string(), v.instance(URL)], "a module's path or URL")),
});

const NO_RECIPE =
  "createRolloutPool: this ground has functions of your own, which cannot be sent to a thread; give `world`, the path of a module whose default export is the simulation's world";

function groundFor(simulation: Simulation, module?: string | URL): RolloutAssignment['ground'] {
  if (module !== undefined) {
    return String(String(module).startsWith('file:') ? module : pathToFileURL(String(module)));
  }
  const recipe = recipeOf(simulation.world.ground);
  const hasFunction = (given: unknown): boolean =>
    !ArrayBuffer.isView(given) &&
    Object.values(given ?? {}).some((option) => typeof option === 'function');
  if (!recipe || recipe.parameters.some(hasFunction)) throw new InputError(NO_RECIPE);
  return recipe;
}

function plain(design: CarDesign): PlainDesign {
  return Object.assign({}, design, { memo: undefined });
}

function assignmentOf(simulation: Simulation, module?: string | URL): RolloutAssignment {
  const { design, setting } = carOf(simulation).origin;
  const { world, ...rest } = setting;
  if (world.obstacles) {
    throw new InputError('createRolloutPool: a car in a game or a race cannot be sent to a thread');
  }
  const { name, solids, props, start } = world;
  return {
    design: plain(design),
    setting: rest,
    world: { name, solids, props, start },
    ground: groundFor(simulation, module),
    scenery: identityOf(simulation).scenery,
  };
}

/** Starts threads that each hold a copy of the simulation's car, and waits until they are ready. */
export async function createRolloutPool(
  simulation: Simulation,
  options: RolloutPoolOptions = {},
): Promise<RolloutPool> {
  const { threads = availableParallelism(), world } = readOptions(
    'createRolloutPool',
    OPTIONS,
    options,
  );
  const workerData = assignmentOf(simulation, world);
  const script = new URL('./rollout-worker.js', import.meta.url);
  const pool = new ThreadPool<RolloutJob, Rollout[]>(script, threads, { workerData });
  const designs = new WeakMap<object, CarDesign>();
  let isDisposed = false;

  async function rollout(given: RolloutOptions): Promise<Rollout[]> {
    if (isDisposed) throw new InputError('this rollout pool has been disposed');
    const car = carOf(simulation);
    const [request, design] = [requestOf(car, given), car.description];
    const all = Array.from(given.inputs, (sequence, i) => rowsOf(car, request, sequence, i));
    const count = Math.min(all.length, JOBS_PER_THREAD * threads);
    const jobs = Array.from({ length: count }, (_, job) => {
      const [first, end] = [job, job + 1].map((i) => Math.floor((i * all.length) / count));
      return pool.run((thread) => {
        const isKnown = design === (designs.get(thread) ?? car.origin.design);
        designs.set(thread, design);
        return {
          design: isKnown ? undefined : plain(design),
          request,
          sequences: all.slice(first, end),
        };
      });
    });
    return (await Promise.all(jobs)).flat();
  }

  function dispose(): Promise<void> {
    isDisposed = true;
    return pool.close();
  }

  try {
    // One step on each thread, which compiles the car.
    await rollout({ inputs: Array.from({ length: threads }, () => ({})), steps: 1 });
  } catch (error) {
    await dispose();
    throw error;
  }
  return { threads, rollout, dispose };
}
