import type { Model } from '../../model/model.ts';
import type { Simulation, SimulationOptions } from '../../sim/api.ts';
import { createSimulation, replaceParameters } from '../../sim/simulation.ts';
import type { Changes } from '../../urdf/parameters.ts';

/** A car that starts as tuned, and can still go back to the figures of its file. */
export async function createTuned(
  model: Model,
  changes: Changes,
  options: SimulationOptions,
): Promise<Simulation> {
  const simulation = await createSimulation(model, options);
  if (changes.length === 0) return simulation;
  try {
    replaceParameters(simulation, changes);
    simulation.reset();
    return simulation;
  } catch (error) {
    simulation.dispose();
    throw error;
  }
}
