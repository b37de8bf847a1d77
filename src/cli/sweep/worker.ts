// A thread of `sweep`: evaluates each case that it is sent.

import { workerData } from 'node:worker_threads';
import { Evaluator } from '../../study/sweep/evaluate.ts';
import type { SweptCar } from '../../study/sweep/vary.ts';
import type { Study, SweptValue } from '../../study/sweep/study.ts';
import { serve } from '../../threads/pool.ts';
import { FILES_ON_DISK, loadWorld, setFileOptions, type FileOptions } from '../../disk/files.ts';
import type { WorldOptions } from '../common/world-options.ts';

export interface SweepAssignment {
  readonly study: Study;
  readonly car: SweptCar;
  /** The car's file, beside which its meshes and tyre files are found. */
  readonly file: string;
  readonly fileOptions: FileOptions;
  readonly worldOptions: WorldOptions;
}

const { study, car, file, fileOptions, worldOptions } = workerData as SweepAssignment;
setFileOptions(fileOptions);
const evaluator = new Evaluator(study, car, {
  file,
  files: FILES_ON_DISK,
  world: (own) => loadWorld(worldOptions.world ?? own, worldOptions.seed),
});

serve((values: SweptValue[]) => evaluator.evaluate(values));
