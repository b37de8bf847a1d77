import { length } from '../../math/vec3.ts';
import type { Simulation } from '../../sim/api.ts';

/** s of simulated time for which a reading stands, since one costs many steps' time. */
const INTERVAL = 0.025;

/** N, the largest force in any joint or closure of each link. */
function linkLoads(simulation: Simulation): number[] {
  const { model } = simulation;
  const { joints, closures } = simulation.jointLoads();
  const loads = model.links.map(() => 0);
  const bear = (links: number[], force: number): void => {
    for (const link of links) loads[link] = Math.max(loads[link], force);
  };
  model.joints.forEach(({ parent, child }, i) => bear([parent, child], length(joints[i].force)));
  model.closures.forEach(({ link1, link2 }, i) => bear([link1, link2], length(closures[i].force)));
  return loads;
}

export class LoadGauge {
  private last?: { time: number; placements: number; loads: number[] };

  /** Nothing unless the engine is the exact one. */
  read(simulation: Simulation, placements: number): number[] | undefined {
    if (simulation.engine !== 'exact') return undefined;
    const { time } = simulation;
    if (this.last?.placements !== placements || time - this.last.time >= INTERVAL) {
      this.last = { time, placements, loads: linkLoads(simulation) };
    }
    return this.last.loads;
  }
}
