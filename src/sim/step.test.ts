// What the force elements and drivers promise about a step, whichever engine takes it.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { afterEach, expect, it, vi } from 'vitest';
import { loadModel, loadWorld } from '../disk/files.ts';
import { CAR, JOINT, WHEEL } from '../vehicle/state.ts';
import { implicitDampersOf } from '../vehicle/joint-figures.ts';
import { ENGINE_NAMES } from './api.ts';
import { SCENARIOS } from './scenarios.ts';
import { carOf } from './simulation.ts';
import { startCar } from './testing/buggy.ts';

const LANDING = { height: 0.05, roll: 0.05, speed: 8 };

/** The functions of `Math` whose results the standard leaves to the platform. */
const UNPORTABLE = `sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh
  exp expm1 log log1p log2 log10 pow cbrt hypot random`.split(/\s+/);

afterEach(() => vi.restoreAllMocks());

async function land(engine = 'exact') {
  const simulation = await startCar({ engine, world: loadWorld('circuit') });
  simulation.place(LANDING);
  simulation.setInput({ throttle: 0.5, brake: 0.1, steer: 0.4 });
  return simulation;
}

/** The loads of each of the next steps. */
function loadsOf(simulation, length) {
  const car = carOf(simulation);
  const { force, torque, jointEffort } = car.fields;
  const loads = [];
  car.advance(length, false, () => loads.push([...force, ...torque, ...jointEffort]));
  return loads;
}

it.each(['circle', 'lap', 'lap in sand'])('a step of a %s allocates nothing', (scenario) => {
  const script = fileURLToPath(new URL('testing/count-allocation.ts', import.meta.url));
  // Compile in turn, for the same code every time, and leave room so that nothing is collected.
  const flags = ['--no-concurrent-recompilation', '--expose-gc', '--min-semi-space-size=64'];
  const output = execFileSync(process.execPath, [...flags, '--import', 'tsx', script, scenario]);
  // One boxed number in each of a driver's thoughts would be 1.6 bytes a step.
  expect(Math.abs(Number.parseFloat(String(output)))).toBeLessThan(0.2);
});

it('nothing from the file to the loads calls the platform’s own elementary functions', async () => {
  const spies = UNPORTABLE.map((name) => vi.spyOn(Math, name));
  for (const { start, world } of Object.values(SCENARIOS)) {
    const simulation = await startCar({ engine: 'exact', world: loadWorld(world) }, loadModel());
    const { drive } = start(simulation);
    simulation.place(LANDING);
    for (let step = 0; step < 300; step++) {
      drive();
      simulation.step();
    }
  }
  const called = UNPORTABLE.filter((_, i) => spies[i].mock.calls.length > 0);
  expect(called).toEqual([]);
});

it('the state is all that the elements remember', async () => {
  const [simulation, other] = [await land(), await land()];
  simulation.step(300);
  const state = simulation.getState();
  const expected = loadsOf(simulation, 20);
  other.setState(state);
  expect(loadsOf(other, 20)).toEqual(expected);

  other.setState(state);
  const { fields } = carOf(other);
  for (const name of Object.keys({ ...CAR, ...WHEEL, ...JOINT })) {
    if (name !== 'controls') fields[name].fill(0);
  }
  expect(loadsOf(other, 20)).not.toEqual(expected);
});

it.each(ENGINE_NAMES)('the elements read and load only the watched bodies on %s', async (name) => {
  const expected = loadsOf(await land(name), 300);
  const car = carOf(await land(name));
  const { position, rotation, velocity, angularVelocity, force, torque, jointEffort } = car.fields;
  const { links } = car.description.mechanism.model;
  const others = [...links.keys()].filter((body) => !car.watchedBodies.includes(body));
  const partsOf = (...arrays) =>
    arrays.flatMap((array) => {
      const width = array.length / links.length;
      return others.map((body) => array.subarray(width * body, width * (body + 1)));
    });
  const [hidden, unloaded] = [
    partsOf(position, rotation, velocity, angularVelocity),
    partsOf(force, torque),
  ];
  expect(others.length).toBeGreaterThan(10);
  for (const loads of expected) {
    const kept = hidden.map((part) => part.slice());
    for (const part of hidden) part.fill(NaN);
    car.advance(1, false, () => {
      expect([...force, ...torque, ...jointEffort]).toEqual(loads);
      expect(unloaded.every((part) => part.every((value) => value === 0))).toBe(true);
      hidden.forEach((part, i) => part.set(kept[i]));
    });
  }
});

it('only the root and the wheels are watched if the engine damps ball joints', async () => {
  const { description, watchedBodies, conditions } = carOf(await startCar({ engine: 'exact' }));
  const { mechanism, vehicle } = description;
  const wheels = vehicle.wheels.map((wheel) => mechanism.bodyOfLink[wheel.link]);
  expect(new Set(watchedBodies)).toEqual(new Set([0, ...wheels]));
  const dampers = implicitDampersOf(description, conditions);
  expect(dampers.map((joint) => mechanism.model.joints[joint].type)).toEqual(
    Array(4).fill('spherical'),
  );
});
