import { describe, expect, it } from 'vitest';
import { conjugate, multiply } from '../math/quat.ts';
import { rotateTensor, times } from '../math/mat3.ts';
import { toOuter } from '../math/pose.ts';
import { DEGREE, GRAVITY, sum } from '../math/scalar.ts';
import { add, cross, distance, dot, length, normalize, scale, sub } from '../math/vec3.ts';
import { DivergenceError, InputError } from '../model/errors.ts';
import { NO_SETTINGS } from '../model/settings.ts';
import { flatWorld } from '../world/flat.ts';
import { ENGINE_NAMES, type EngineName, type Simulation } from './api.ts';
import { createCircleDriver } from './drivers.ts';
import { bundledBuggy, startCar } from './testing/buggy.ts';

/** Takes one step, and gives the motion of each link over it from the poses alone. */
function stepAndDifference(car: Simulation) {
  const before = car.linkPoses();
  car.step();
  return car.linkPoses().map((pose, i) => {
    const { mass, com, inertia } = car.model.links[i];
    const [from, to] = [toOuter(before[i], com), toOuter(pose, com)];
    const [x, y, z, w] = multiply(pose.quaternion, conjugate(before[i].quaternion));
    const angle = 2 * Math.asin(length([x, y, z])) * Math.sign(w);
    const spin = scale(normalize([x, y, z + 1e-30]), angle / car.timeStep);
    const tensors = [before[i], pose].map(({ quaternion }) => rotateTensor(quaternion, inertia));
    const momentum = scale(add(times(tensors[0], spin), times(tensors[1], spin)), 0.5);
    return { mass, position: to, velocity: scale(sub(to, from), 1 / car.timeStep), spin, momentum };
  });
}

function energy(car: Simulation) {
  const parts = stepAndDifference(car).map(
    ({ mass, position, velocity, spin, momentum }) =>
      (mass * dot(velocity, velocity) + dot(spin, momentum)) / 2 + mass * GRAVITY * position[2],
  );
  return sum(parts);
}

function angularMomentum(car: Simulation) {
  const links = stepAndDifference(car);
  const centre = links
    .map(({ mass, position }) => scale(position, mass / car.vehicle.mass))
    .reduce(add);
  return links
    .map(({ mass, position, velocity, momentum }) =>
      add(momentum, cross(sub(position, centre), scale(velocity, mass))),
    )
    .reduce(add);
}

describe.each(ENGINE_NAMES)('on the %s engine, the buggy', (engine) => {
  it('creeps less than a millimetre a minute, braked on a 20° slope', async () => {
    const car = await startCar({ engine, world: flatWorld({ slope: 20 * DEGREE }) });
    car.place({ heading: 0.5 });
    car.setInput({ brake: 1 });
    car.step(4000);
    const start = car.telemetry().pose.position;
    // Rapier takes a minute for a minute, so it is held to a quarter of the way in a quarter of one.
    const minutes = engine === 'rapier' ? 0.25 : 1;
    car.step(60_000 * minutes);
    expect(distance(car.telemetry().pose.position, start)).toBeLessThan(1e-3 * minutes);
  });

  it('keeps its energy, coasting at 17 m/s', async () => {
    const surface = { name: 'lossless', grip: 1, rollingResistance: 0 };
    const car = await startCar({ engine, world: flatWorld({ surface }), airDensity: 0 });
    car.place({ speed: 17 });
    car.setInput({ clutch: 1 });
    const start = energy(car);
    car.step(3000);
    expect(start).toBeGreaterThan((car.vehicle.mass * 17 ** 2) / 2);
    expect(Math.abs(energy(car) / start - 1)).toBeLessThan(1e-3);
  });

  it('keeps its angular momentum, rolling in the air with spinning wheels', async () => {
    const car = await startCar({ engine, airDensity: 0 });
    car.place({ height: 100, speed: 17, angularVelocity: [1, 0, 0] });
    const start = angularMomentum(car);
    car.step(2000);
    expect(distance(angularMomentum(car), start)).toBeLessThan(0.005 * length(start));
  });

  it('shuts its loops as well a kilometre from the origin', async () => {
    const car = await startCar({ engine });
    const [near, far] = [0, 1000].map((offset) => {
      const drive = createCircleDriver(car, { speed: 12, curvature: 0.03 });
      car.place({ x: offset, y: -offset, speed: 12, height: 0.3 });
      for (let step = 0; step < 1500; step++) {
        drive();
        car.step();
      }
      return car.telemetry().maxLoopError;
    });
    expect(near).toBeGreaterThan(0);
    expect(far).toBeLessThan(1.2 * near);
  });

  it('names the time and the joint when it diverges, and then goes no further', async () => {
    const buggy = bundledBuggy();
    const joints = buggy.joints.map((joint) =>
      joint.name === 'rl_wheel_joint' ? { ...joint, stiffness: 1e9, springRest: 0.01 } : joint,
    );
    const car = await startCar({ engine }, { ...buggy, joints, settings: NO_SETTINGS });
    expect(() => car.step(1000)).toThrow(/buggy\.urdf:\d+: .*diverged at 0\.\d+ s: joint "rl_/);
    expect(() => car.step()).toThrow(DivergenceError);
  });
});

describe('a simulation', () => {
  it('is put down clear of the ground when it is tilted', async () => {
    const car = await startCar({});
    car.place({ x: undefined, roll: Math.PI });
    const lowest = Math.min(...car.linkPoses().map(({ position }) => position[2]));
    car.step(5);
    expect(lowest).toBeGreaterThan(0.3);
    expect(car.telemetry().upright).toBe(false);
    expect(car.telemetry().velocity[2]).toBeLessThan(0.01);
  });

  it('refuses what makes no sense, by name', async () => {
    const car = await startCar({});
    expect(() => car.setInput({ throttle: NaN })).toThrow(/throttle must be a finite number/);
    expect(() => car.place({ speed: Infinity })).toThrow(/speed must be a finite number/);
    expect(() => car.step(NaN)).toThrow(/whole number of steps, not NaN/);
    expect(() => car.push(999, [0, 0, 1], [0, 0, 0])).toThrow(/no link number 999/);
    car.dispose();
    expect(() => car.step()).toThrow(InputError);
    expect(() => car.setInput({})).toThrow(/disposed/);
    await expect(startCar({ engine: 'steam' as EngineName })).rejects.toThrow(/not "steam"/);
  });
});
