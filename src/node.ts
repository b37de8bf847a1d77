// `wishbone-sim/node`: the public API that needs a file system.

import { loadModel } from './cli/files.ts';
import type { Model } from './model/model.ts';

/** Reads a URDF or xacro file, with the meshes, tyre files and damper tables that it names. */
export function loadUrdf(path: string): Model {
  return loadModel(path);
}
