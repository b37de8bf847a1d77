// `wishbone-sim/node`: the public API that needs a file system or threads.

import { loadModel } from './disk/files.ts';
import type { Model } from './model/model.ts';

export { createRolloutPool } from './threads/rollout-pool.ts';
export type { RolloutPool, RolloutPoolOptions } from './threads/rollout-pool.ts';

/** Reads a URDF or xacro file, with the meshes, tyre files and damper tables that it names. */
export function loadUrdf(path: string): Model {
  return loadModel(path);
}
