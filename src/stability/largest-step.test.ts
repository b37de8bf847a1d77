import { describe, expect, it } from 'vitest';
import { loadRapier } from '../engine/rapier/library.ts';
import { body, mechanism } from '../kinematics/testing/mechanisms.ts';
import { UNIT_X, UNIT_Y } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import { Car } from '../sim/car.ts';
import { designOf } from '../sim/design.ts';
import { thinkingDriver } from '../sim/drivers.ts';
import { carOf, createSimulation } from '../sim/simulation.ts';
import { bundledBuggy, startCar } from '../sim/testing/buggy.ts';
import { cart } from '../vehicle/describe/testing/cart.ts';
import { flatWorld } from '../world/flat.ts';

const slide = (parent, stiffness) => ({
  parent,
  type: 'prismatic',
  axis: UNIT_X,
  stiffness,
  link: body(2),
});
const PENDULUM = mechanism([{ parent: 0, axis: UNIT_Y, link: body(2, [0, 0, -0.5]) }]);

async function largestOf(model, timeStep = 1) {
  const error = await createSimulation(model, { timeStep }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return Number(/the largest that it can is (\S+) s/.exec(error.message)[1]);
}

const run = (simulation, seconds) => simulation.step(Math.round(seconds / simulation.timeStep));

describe('the largest step', () => {
  it.each([1e5, 1e9])('follows the fastest mode of two masses on springs of %d N/m', async (k) => {
    const model = mechanism([slide(0, k), slide(1, k)]);
    const fastest = Math.sqrt(((3 + Math.sqrt(5)) / 2) * (k / 2));
    const timeStep = await largestOf(model);
    expect(timeStep * fastest).toBeCloseTo(0.995, 2);
    expect(await largestOf(model, 1.01 * timeStep)).toBe(timeStep);
    const chain = await startCar({ timeStep }, model);
    chain.setCoordinates({ joints: { joint1: 1e-4 } });
    chain.step(5000);
    expect(Math.max(...chain.jointPositions().map(Math.abs))).toBeLessThan(2e-4);
  });

  it('is the usual one at least, for a model that runs at that', async () => {
    expect(await largestOf(mechanism([slide(0, 6e6)]))).toBe(0.001);
    expect(await largestOf(PENDULUM)).toBe(0.01);
    expect(await largestOf(mechanism([slide(0, 9e6)]), 0.001)).toBeLessThan(0.001);
  });

  it('lets a chain that falls from level keep its energy', async () => {
    const link = body(1, [0.25, 0, 0], [1e-3, 0.25 / 12, 0.25 / 12]);
    const hinge = (parent) => ({ parent, at: [parent && 0.5, 0, 0], axis: UNIT_Y, link });
    const model = mechanism([0, 1, 2, 3].map(hinge));
    const chain = await startCar({ timeStep: await largestOf(model) }, model);
    expect(chain.timeStep).toBeGreaterThan(0.002);
    const { position, velocity, angularVelocity } = carOf(chain).fields;
    while (chain.time < 5) {
      chain.step(10);
      chain.linkPoses();
      const energies = [3, 6, 9, 12].map((at) => {
        const moving =
          velocity[at] ** 2 + velocity[at + 2] ** 2 + angularVelocity[at + 1] ** 2 / 48;
        return moving / 2 + 9.81 * position[at + 2];
      });
      // Of the 39 J that it can release.
      expect(Math.abs(energies.reduce((a, b) => a + b))).toBeLessThan(5);
    }
  });

  it('brakes, lands and turns the buggy as the usual step does, with the same figures', async () => {
    const timeStep = await largestOf(bundledBuggy());
    const cars = await Promise.all([0.001, timeStep].map((step) => startCar({ timeStep: step })));
    const [usual, longest] = cars.map((car) => {
      car.place({ speed: 15, height: 2 });
      car.setInput({ brake: 1, steer: 0.2 });
      run(car, 7);
      const { fields, figures } = carOf(car);
      expect(Math.max(...fields.jointVelocity.map(Math.abs))).toBeLessThan(1e-3);
      const text = JSON.stringify(figures, (key, x) => (/impedance|PerForce/.test(key) ? 0 : x));
      return { text, distance: car.telemetry().distance };
    });
    expect(timeStep).toBeGreaterThan(0.002);
    expect(longest.distance / usual.distance).toBeCloseTo(1, 2);
    expect(longest.text).toBe(usual.text);

    const state = cars[1].getState();
    const stiffer = { 'joint[*_damper_rod_joint]/dynamics/stiffness': 2e7 };
    expect(() => cars[1].setParameters(stiffer)).toThrow(/the largest that it can is 0.001/);
    expect(cars[1].getState()).toEqual(state);
  });

  it('is within a third of the step at which the brakes of a standing car chatter', async () => {
    const model = cart();
    const timeStep = await largestOf(model);
    const parked = await startCar({ timeStep }, model);
    parked.setInput({ brake: 1 });
    run(parked, 20);
    const setting = {
      world: flatWorld(),
      engine: 'exact',
      airDensity: 0,
      timeStep: 1.3 * timeStep,
    };
    const unchecked = new Car(await loadRapier(), designOf(model), setting);
    unchecked.memory.state.set(parked.getState());
    unchecked.engine.resume();
    const [calm, wild] = [carOf(parked), unchecked].map((car) => {
      const { joint } = car.figures.wheels[0];
      car.fields.anchor[joint] += 1e-5;
      car.advance(1000);
      return Math.abs(car.fields.jointVelocity[joint]);
    });
    unchecked.dispose();
    expect(calm).toBeLessThan(1e-4);
    expect(wild).toBeGreaterThan(0.01);
  });
});

describe('a chosen step', () => {
  it('takes the exact engine, and is refused by Rapier', async () => {
    expect((await startCar({ timeStep: 0.002 }, cart())).engine).toBe('exact');
    await expect(startCar({ timeStep: 0.002, engine: 'rapier' })).rejects.toThrow(/"exact"/);
    await expect(startCar({ timeStep: 0 })).rejects.toThrow(/timeStep must be/);
  });

  it('converges in the first order', async () => {
    const model = cart();
    const ends = [];
    for (const timeStep of [0.002, 0.001, 0.0005, 0.00025]) {
      const car = await startCar({ timeStep }, model);
      car.place({ speed: 10 });
      car.setInput({ throttle: 0.3, steer: 0.2 });
      run(car, 2);
      ends.push(car.telemetry().pose.position);
    }
    const gaps = ends.slice(1).map((end, i) => Math.hypot(...end.map((x, k) => x - ends[i][k])));
    expect(gaps[0]).toBeLessThan(0.05);
    expect(gaps[0] / gaps[1]).toBeCloseTo(2, 0);
    expect(gaps[1] / gaps[2]).toBeCloseTo(2, 0);
  });

  it.each([0.00025, 0.003, 0.007])(
    'of %d s keeps the times of drivers and holds',
    async (timeStep) => {
      const swing = await startCar({ timeStep }, PENDULUM);
      let thoughts = 0;
      const drive = thinkingDriver(swing, () => thoughts++);
      swing.holdJoint(0, 1);
      while (swing.time < 4.2 - 1e-9) {
        drive();
        swing.step();
      }
      expect(thoughts).toBe(420);
      expect(swing.jointPositions()[0]).toBeCloseTo(1, 4);
    },
  );

  it('keeps the times of events', async () => {
    const world = flatWorld({ surface: { name: 'oil', grip: 0.001, rollingResistance: 1 } });
    const car = await startCar({ timeStep: 0.0022, world });
    const times = [];
    car.on('stuck', ({ time }) => times.push(time));
    car.setInput({ throttle: 1 });
    run(car, 3.5);
    expect(times).toEqual([expect.closeTo(3, 1)]);
  });
});
