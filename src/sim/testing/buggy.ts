import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import type { Model } from '../../model/model.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import type { SimulationOptions } from '../api.ts';
import { createSimulation } from '../simulation.ts';

const FILE = new URL('../../../rsc/offroad_buggy/buggy.urdf', import.meta.url);

let buggy: Model | undefined;

/** Always the same object, so that what is worked out from it is worked out once. */
export function bundledBuggy(): Model {
  return (buggy ??= parseUrdf(readFileSync(FILE, 'utf8'), 'buggy.urdf'));
}

/** A simulation that is disposed when the test ends. */
export async function startCar(options: SimulationOptions, model = bundledBuggy()) {
  const simulation = await createSimulation(model, options);
  onTestFinished(() => simulation.dispose());
  return simulation;
}
