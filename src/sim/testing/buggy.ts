import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { assemble } from '../../kinematics/assemble.ts';
import type { Model } from '../../model/model.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import type { SimulationOptions } from '../api.ts';
import { createSimulation } from '../simulation.ts';

const FILE = new URL('../../../rsc/offroad_buggy/buggy.urdf', import.meta.url);

export function bundledBuggy(): Model {
  const model = parseUrdf(readFileSync(FILE, 'utf8'), 'buggy.urdf');
  return { ...model, nominal: assemble(model) };
}

/** A simulation that is disposed when the test ends. */
export async function startCar(options: SimulationOptions, model = bundledBuggy()) {
  const simulation = await createSimulation(model, options);
  onTestFinished(() => simulation.dispose());
  return simulation;
}
