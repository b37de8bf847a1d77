// Runs wherever the library does, so that a test can compare platforms.

import { loadBuggy, loadCircuit } from '../../bundled.ts';
import { flatWorld } from '../../world/flat.ts';
import { SCENARIOS } from '../scenarios.ts';
import { createSimulation } from '../simulation.ts';

/** The buggy's state hash at the end of each scenario, on the exact engine. */
export async function scenarioHashes() {
  const model = await loadBuggy();
  const worlds = { circuit: await loadCircuit(), flat: flatWorld() };
  const hashes = {};
  for (const [name, { world, start }] of Object.entries(SCENARIOS)) {
    const simulation = await createSimulation(model, { engine: 'exact', world: worlds[world] });
    const { drive, finished, defaultSeconds } = start(simulation);
    for (let step = 0; step < 1000 * defaultSeconds && !finished(); step++) {
      drive();
      simulation.step();
    }
    hashes[name] = simulation.stateHash();
    simulation.dispose();
  }
  return hashes;
}
