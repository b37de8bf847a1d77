// Prints the bytes that a step of a car and its driver allocates, once V8 has compiled
// it. It needs a process of its own: the test runner rewrites imports, which changes what is inlined.

import { getHeapSpaceStatistics } from 'node:v8';
import { loadModel, loadWorld } from '../../disk/files.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import type { Circuit } from '../../world/circuit.ts';
import { SCENARIOS } from '../scenarios.ts';
import { carOf, createSimulation } from '../simulation.ts';

const STEPS = 1200;
const WARM_UP_RUNS = 100;
const COUNTED_RUNS = 21;

/** Every small object starts life in the new space. */
function youngBytes(): number {
  return getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')!
    .space_used_size;
}

// A scenario's name, or one such as "lap in sand". Every landing is in one place, so no ruts are new.
const [name, worldName] = process.argv[2].split(' in ');
const scenario = SCENARIOS[name as keyof typeof SCENARIOS];
// Steps in which Rapier looks for contacts do allocate, so only the tyres can touch anything.
const world = { ...loadWorld(worldName ?? scenario.world), solids: [], props: [] };
const model = loadModel(process.argv[3]);
const wheels = describeVehicle(model).wheels.map(({ link }) => link);
const links = model.links.map((link, i) =>
  wheels.includes(i) ? link : { ...link, collisions: [] },
);
const simulation = await createSimulation({ ...model, links }, { engine: 'exact', world });
const car = carOf(simulation);
// History would copy each tile of ruts as it first changes after a placing.
car.ruts.checkpoint = () => {};
const { drive } = scenario.start(simulation);
const { x, y } = (world as Partial<Circuit>).stones?.[0] ?? world.start;

/** A crooked landing at speed, among stones if there are any, brings in stops, rims and sliding. */
function bytesOfLanding(steps: number): number {
  simulation.place({ x, y, height: 0.8, roll: 0.3, speed: 8 });
  globalThis.gc!({ type: 'minor' });
  const before = youngBytes();
  for (let step = 0; step < steps; step++) {
    drive();
    car.advance(1);
  }
  return youngBytes() - before;
}

for (let i = 0; i < WARM_UP_RUNS; i++) bytesOfLanding(STEPS);
// Less what the counting itself takes.
const growths = Array.from(
  { length: COUNTED_RUNS },
  () => bytesOfLanding(STEPS) - bytesOfLanding(0),
);
// The median, because a function that is compiled late takes some heap once.
console.log(growths.toSorted((a, b) => a - b)[COUNTED_RUNS >> 1] / STEPS);
