import { loadModel, loadWorld } from '../../../src/disk/files.ts';
import { loadRapier } from '../../../src/engine/rapier/library.ts';
import { addCar } from '../../../src/game/game-car.ts';
import { addLightCar, type LightCar } from '../../../src/game/light-car.ts';
import { GRAVITY } from '../../../src/math/scalar.ts';
import type { Model } from '../../../src/model/model.ts';
import { createRace } from '../../../src/race/race.ts';
import { atLeast, figure, type BenchOptions } from '../report.ts';

const RACERS = 40;
const LIGHT_CARS = 1000;

/** s simulated before the timing, and in each of its turns. */
const WARM_UP = 3;
const TURN = 0.5;
const TURNS = 16;

interface Fleet {
  advance(seconds: number): void;
  dispose(): void;
}

/** Each fleet's simulated seconds for a second of the clock. They take turns, and are then freed. */
function paces(fleets: readonly Fleet[]): number[] {
  const spent = fleets.map(() => 0);
  for (const fleet of fleets) fleet.advance(WARM_UP);
  for (let turn = 0; turn < TURNS; turn++) {
    fleets.forEach((fleet, i) => {
      const started = performance.now();
      fleet.advance(TURN);
      spent[i] += performance.now() - started;
    });
  }
  for (const fleet of fleets) fleet.dispose();
  return spent.map((milliseconds) => (1000 * TURN * TURNS) / milliseconds);
}

async function raceFleet(model: Model, cars: number): Promise<Fleet> {
  const race = await createRace(model, { world: loadWorld('circuit'), opponents: cars - 1 });
  return { advance: (seconds) => race.step(1000 * seconds), dispose: () => race.dispose() };
}

/** In a game's world, each car drives its own circle on a level floor. */
async function gameFleet(
  model: Model,
  count: number,
  add: typeof addCar | typeof addLightCar,
): Promise<Fleet> {
  const rapier = await loadRapier();
  const world = new rapier.World({ x: 0, y: -GRAVITY, z: 0 });
  world.createCollider(rapier.ColliderDesc.cuboid(1000, 1, 1000).setTranslation(0, -1, 0));
  const cars: Pick<LightCar, 'setInput' | 'step'>[] = [];
  for (let i = 0; i < count; i++) {
    // A light car is put on the floor, and a full one finds the floor below it.
    const position = { x: 20 * (i % 32), y: add === addCar ? 1 : 0, z: 20 * Math.floor(i / 32) };
    cars.push(await add(model, { rapier, world, position }));
    cars[i].setInput({ throttle: 0.1, steer: 0.5 });
  }
  const advance = (seconds: number): void => {
    for (let frame = 0; frame < 60 * seconds; frame++) {
      for (const car of cars) car.step();
      world.step();
    }
  };
  return { advance, dispose: () => world.free() };
}

/** Times a fleet, and one a quarter of its size. */
async function describeFleet(
  name: string,
  count: number,
  create: (count: number) => Promise<Fleet>,
): Promise<string[]> {
  const [quarter, whole] = paces([await create(count / 4), await create(count)]);
  return [
    `  ${count} ${name}: ${atLeast(whole, 1)}`,
    `    cost of each, over its cost among ${count / 4}: ${figure(quarter / (4 * whole))}`,
  ];
}

export async function benchFleets({ urdf }: BenchOptions): Promise<string[]> {
  const model = loadModel(urdf);
  return [
    'Fleets: times real time, on one core',
    ...(await describeFleet('full cars racing', RACERS, (count) => raceFleet(model, count))),
    ...(await describeFleet('light cars at 60 Hz', LIGHT_CARS, (count) =>
      gameFleet(model, count, addLightCar),
    )),
    `  one full car in a game, ms a frame: ${figure(1000 / 60 / paces([await gameFleet(model, 1, addCar)])[0])}`,
  ];
}
