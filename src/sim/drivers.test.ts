import { describe, expect, it, onTestFinished } from 'vitest';
import { loadModel } from '../disk/files.ts';
import { InputError } from '../model/errors.ts';
import { scaleModel } from '../model/testing/transform.ts';
import { ringTrack } from '../vehicle/driving/testing/ring.ts';
import { flatWorld } from '../world/flat.ts';
import { createAutopilot, createCircleDriver } from './drivers.ts';
import { SCENARIOS } from './scenarios.ts';
import { createSimulation } from './simulation.ts';

const buggy = loadModel();

async function simulate(model = buggy, world = flatWorld()) {
  const simulation = await createSimulation(model, { world, engine: 'exact' });
  onTestFinished(() => simulation.dispose());
  return simulation;
}

function drive(simulation, driver, seconds, done = () => false) {
  for (let step = 0; step < 1000 * seconds && !done(); step++) {
    driver();
    simulation.step();
  }
  return simulation.telemetry();
}

function ringWorld(radius) {
  const start = { x: radius, y: 0, heading: Math.PI / 2 };
  return { ...flatWorld(), track: ringTrack(radius), start };
}

const radiusOf = ({ pose }) => Math.hypot(pose.position[0], pose.position[1]);

describe('drivers and scenarios', { timeout: 240_000 }, () => {
  it('the circle driver settles on the speed and curvature that it is given', async () => {
    const simulation = await simulate();
    simulation.place({ speed: 8 });
    const car = drive(
      simulation,
      createCircleDriver(simulation, { speed: 8, curvature: -0.05 }),
      5,
    );
    expect(car.speed).toBeCloseTo(8, 2);
    expect(car.angularVelocity[2] / Math.hypot(...car.velocity)).toBeCloseTo(-0.05, 4);
  });

  it('a lap finishes where it began, on a car of half the size', async () => {
    const simulation = await simulate(scaleModel(buggy, 0.5), ringWorld(7));
    const run = SCENARIOS.lap.start(simulation);
    const car = drive(simulation, run.drive, 12, run.finished);
    expect(run.finished()).toBe(true);
    expect(run.progress()).toBeCloseTo(2 * Math.PI * 7, 0);
    expect(Math.hypot(car.pose.position[0] - 7, car.pose.position[1])).toBeLessThan(0.5);
  });

  it('the autopilot finds the line again after the car is put down facing backwards', async () => {
    const simulation = await simulate(buggy, ringWorld(30));
    const autopilot = createAutopilot(simulation);
    drive(simulation, autopilot, 0.1);
    simulation.place({ x: -36, y: 0, heading: Math.PI / 2 });
    const car = drive(simulation, autopilot, 11);
    const [x, y] = car.pose.position;
    expect(Math.abs(radiusOf(car) - 30)).toBeLessThan(0.5);
    expect((x * car.velocity[1] - y * car.velocity[0]) / 30).toBeGreaterThan(10);
  });

  it('the drop starts 2 m up', async () => {
    const simulation = await simulate();
    const run = SCENARIOS.drop.start(simulation);
    const touching = () => simulation.telemetry().wheels.some((wheel) => wheel.load > 0);
    // The wheels droop as it falls, so they touch a little before √(2h/g) = 0.64 s.
    expect(drive(simulation, run.drive, 1, touching).time).toBeCloseTo(0.62, 1);
  });

  it('refuses a lap without a track, and a turn that is not one', async () => {
    const simulation = await simulate();
    expect(() => SCENARIOS.lap.start(simulation)).toThrow(/"flat" has no track/);
    expect(() => createCircleDriver(simulation, { speed: 0, curvature: 0.1 })).toThrow(InputError);
    expect(() => createCircleDriver(simulation, { speed: 5, curvature: NaN })).toThrow(InputError);
  });
});
