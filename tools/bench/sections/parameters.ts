import { loadModel } from '../../../src/disk/files.ts';
import type { Simulation } from '../../../src/sim/api.ts';
import { createSimulation } from '../../../src/sim/simulation.ts';
import { atMost, FAST_ENGINE, figure, table, type BenchOptions } from '../report.ts';

const WARM_UP = 200;
const REPEATS = 201;

/** One of each kind that the car has, with its present value. */
function namesOf({ model, vehicle }: Simulation): [kind: string, name: string, value: number][] {
  const heaviest = model.links.reduce((most, link) => (link.mass > most.mass ? link : most));
  const spring = model.joints[vehicle.wheels[0]?.springJoint ?? -1];
  const names: ReturnType<typeof namesOf> = [];
  if (vehicle.wheels.length > 0) {
    names.push(['brakes', 'wishbone/brakes/torque', vehicle.brakes.torque]);
  }
  if (spring) names.push(['spring', `joint[${spring.name}]/dynamics/stiffness`, spring.stiffness]);
  return [...names, ['mass', `link[${heaviest.name}]/inertial/mass/value`, heaviest.mass]];
}

/** Each call gives a new value, and a step follows it. */
export async function benchParameters({ urdf, engines }: BenchOptions): Promise<string[]> {
  const rows: string[][] = [];
  for (const engine of engines) {
    const simulation = await createSimulation(loadModel(urdf), { engine });
    for (const [kind, name, value] of namesOf(simulation)) {
      const times = Array.from({ length: WARM_UP + REPEATS }, (_, call) => {
        const started = performance.now();
        simulation.setParameters({ [name]: value * (1 + (call + 1) / 1e4) });
        const time = performance.now() - started;
        simulation.step();
        return time;
      });
      const median = times.slice(WARM_UP).toSorted((a, b) => a - b)[(REPEATS - 1) / 2];
      const warm = engine === FAST_ENGINE ? atMost(median, 1) : figure(median);
      rows.push([engine, kind, figure(times[0]), warm]);
    }
    simulation.dispose();
  }
  const heading = ['engine', 'changed', 'first call', `median of ${REPEATS} warm calls`];
  return ['Parameters: ms for setParameters', ...table(heading, rows)];
}
