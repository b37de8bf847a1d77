// A thread of a rollout pool: keeps one car, and runs the sequences that it is sent.

import { workerData } from 'node:worker_threads';
import { loadRapier } from '../engine/rapier/library.ts';
import { InputError } from '../model/errors.ts';
import { Memo } from '../model/memo.ts';
import type { Rollout } from '../rollout/api.ts';
import type { Request } from '../rollout/request.ts';
import { runnerOf } from '../rollout/rollout.ts';
import { Twin } from '../rollout/twin.ts';
import type { Setting } from '../sim/car.ts';
import type { CarDesign } from '../sim/design.ts';
import { identityOf } from '../sim/history/identity.ts';
import { decodeCircuit } from '../world/circuit-file.ts';
import { flatWorld } from '../world/flat.ts';
import { checkWorld } from '../world/options.ts';
import { heightMapWorld, meshWorld } from '../world/own-ground.ts';
import type { Recipe } from '../world/recipe.ts';
import type { World } from '../world/world.ts';
import { generateWorld } from '../world/worlds.ts';
import { serve } from './pool.ts';

/** A memo holds functions, and so stays behind. */
export type PlainDesign = Omit<CarDesign, 'memo'>;

export interface RolloutAssignment {
  readonly design: PlainDesign;
  readonly setting: Omit<Setting, 'world'>;
  readonly world: Omit<World, 'ground'>;
  /** Or the URL of a module that exports the world. */
  readonly ground: Recipe | string;
  /** `Identity.scenery` of the simulation's world. */
  readonly scenery: string;
}

export interface RolloutJob {
  /** If the car has been tuned since this thread's last job. */
  readonly design?: PlainDesign;
  readonly request: Request;
  readonly sequences: readonly Float64Array[];
}

const MAKERS = { flatWorld, heightMapWorld, meshWorld, generateWorld, decodeCircuit };

const assignment = workerData as RolloutAssignment;

async function makeWorld(source: RolloutAssignment['ground']): Promise<World> {
  if (typeof source !== 'string') {
    return Reflect.apply(MAKERS[source.maker], undefined, source.parameters) as World;
  }
  const { default: world } = await import(source).catch((error: Error) => {
    throw new InputError(`createRolloutPool: ${source} cannot be loaded: ${error.message}`);
  });
  if (!world?.ground) {
    throw new InputError(`createRolloutPool: the default export of ${source} must be a world`);
  }
  checkWorld('createRolloutPool', world);
  return world;
}

async function createTwin(design: CarDesign): Promise<Twin> {
  const { setting, scenery } = assignment;
  const world = { ...assignment.world, ground: (await makeWorld(assignment.ground)).ground };
  if (identityOf({ ...setting, model: design.model, world }).scenery !== scenery) {
    throw new InputError("createRolloutPool: the threads' ground differs from the simulation's");
  }
  return new Twin({ rapier: await loadRapier(), design, setting: { ...setting, world } });
}

let twin: Twin | undefined;
let design: CarDesign = { ...assignment.design, memo: new Memo() };

serve(async (job: RolloutJob): Promise<Rollout[]> => {
  twin ??= await createTwin(design);
  if (job.design) design = { ...job.design, memo: design.memo };
  return job.sequences.map(runnerOf(twin, design, job.request));
});
