// Prints the errors that docs/engines.md states: npx tsx src/engine/testing/figures.ts [ENGINE]
// The cases are those of src/sim/simulation.test.ts and src/sim/crashes.test.ts.

import { Frame } from '../../../validate/reference/frames.ts';
import { mechanicalEnergy } from '../../../validate/reference/longitudinal.ts';
import { momentumBetween } from '../../../validate/reference/momentum.ts';
import { loadModel } from '../../disk/files.ts';
import { fromRpy } from '../../math/quat.ts';
import { DEGREE } from '../../math/scalar.ts';
import { distance, length } from '../../math/vec3.ts';
import {
  ENGINE_NAMES,
  type Placement,
  type Simulation,
  type SimulationOptions,
} from '../../sim/api.ts';
import { createSimulation } from '../../sim/simulation.ts';
import { flatWorld } from '../../world/flat.ts';
import type { World } from '../../world/world.ts';

type Start = (placement: Placement, options?: SimulationOptions) => Promise<Simulation>;

/** Takes one step, and gives the links' frames on either side of it. */
function framesOverStep(car: Simulation): [Frame[], Frame[]] {
  const before = car.linkPoses().map(Frame.of);
  car.step();
  return [before, car.linkPoses().map(Frame.of)];
}

/** m in a minute. */
async function creep(start: Start): Promise<number> {
  const car = await start({ heading: 0.5 }, { world: flatWorld({ slope: 20 * DEGREE }) });
  car.setInput({ brake: 1 });
  car.step(4000);
  const from = car.telemetry().pose.position;
  car.step(60_000);
  return distance(car.telemetry().pose.position, from);
}

async function energyError(start: Start): Promise<number> {
  const surface = { name: 'lossless', grip: 1, rollingResistance: 0 };
  const car = await start({ speed: 17 }, { world: flatWorld({ surface }), airDensity: 0 });
  const energy = () => mechanicalEnergy(car, ...framesOverStep(car), car.timeStep);
  car.setInput({ clutch: 1 });
  const first = energy();
  car.step(3000);
  return Math.abs(energy() / first - 1);
}

async function momentumError(start: Start): Promise<number> {
  const placement: Placement = { height: 100, speed: 17, angularVelocity: [1, 0, 0] };
  const car = await start(placement, { airDensity: 0 });
  const momentum = () => momentumBetween(car.model.links, ...framesOverStep(car), car.timeStep);
  const first = momentum().angular;
  car.step(2000);
  return momentum().angular.distanceTo(first) / first.length();
}

function walled(degrees: number): World {
  const pose = { position: [6, 0, 1.5], quaternion: fromRpy([0, 0, degrees * DEGREE]) } as const;
  const shape = { type: 'box', size: [1, 80, 4] } as const;
  return { ...flatWorld(), solids: [{ kind: 'wall', shape, pose }] };
}

/** m: the widest gap in any crash, and the widest once the car has been still for half a second. */
async function crashGaps(start: Start): Promise<number[]> {
  const cars = [
    await start({ height: 2 }),
    await start({ speed: 15, height: 0.3, roll: 1, angularVelocity: [6, 0, 0] }),
    await start({ speed: 12, height: 0.2, pitch: 1.1, angularVelocity: [1, 4, 0] }),
  ];
  for (const degrees of [0, 30, 45, 65]) {
    const car = await start({ x: -2, speed: 20 }, { world: walled(degrees) });
    car.step(500);
    cars.push(car);
  }
  const ends = cars.map((car) => {
    car.setInput({ brake: 1 });
    for (let still = 0; still < 25 && car.time < 20;) {
      car.step(20);
      const { velocity, angularVelocity } = car.telemetry();
      still = length(velocity) + length(angularVelocity) < 0.2 ? still + 1 : 0;
    }
    return car.telemetry();
  });
  return [
    Math.max(...ends.map(({ maxLoopError }) => maxLoopError)),
    Math.max(...ends.map(({ loopError }) => loopError)),
  ];
}

const model = loadModel(undefined);
for (const engine of ENGINE_NAMES.filter((name) => name === (process.argv[2] ?? name))) {
  const start: Start = async (placement, options) => {
    const car = await createSimulation(model, { ...options, engine });
    car.place(placement);
    return car;
  };
  const print = (label: string, value: number) =>
    console.log(`${engine}: ${label} ${value.toPrecision(2)}`);
  print('creep, mm', 1000 * (await creep(start)));
  print('change of energy, %', 100 * (await energyError(start)));
  print('change of angular momentum, %', 100 * (await momentumError(start)));
  const [widest, atRest] = await crashGaps(start);
  print('widest gap in a crash, µm', 1e6 * widest);
  print('widest gap at rest, µm', 1e6 * atRest);
}
