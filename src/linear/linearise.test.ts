import { describe, expect, it } from 'vitest';
import { conjugate, rotate } from '../math/quat.ts';
import type { Simulation } from '../sim/api.ts';
import { createCircleDriver } from '../sim/drivers.ts';
import { startCar } from '../sim/testing/buggy.ts';
import { carOf } from '../sim/simulation.ts';
import { flatWorld } from '../world/flat.ts';
import type { GroundSample } from '../world/ground.ts';
import { SOILS } from '../world/surfaces.ts';
import { pendulum } from './testing/mechanisms.ts';
import { follower } from './testing/respond.ts';

/** A level road that a test can change. `rise` gives its height and slope along x. */
function changingWorld() {
  const flat = flatWorld();
  const road = { rise: (_x: number) => [0, 0] };
  const sample = (x: number, y: number, z: number, out: GroundSample) => {
    flat.ground.sample(x, y, z, out);
    const [height, slope] = road.rise(x);
    Object.assign(out, { height, normalX: -slope });
  };
  return { road, world: { ...flat, ground: { height: (x: number) => road.rise(x)[0], sample } } };
}

function drive(simulation: Simulation, speed: number, curvature: number) {
  simulation.place({ speed });
  const driver = createCircleDriver(simulation, { speed, curvature });
  for (let i = 0; i < 12_000; i++) {
    driver();
    simulation.step();
  }
}

function measure(simulation: Simulation): Record<string, number> {
  const { pose, angularVelocity } = simulation.telemetry();
  const up = rotate(conjugate(pose.quaternion), [0, 0, 1]);
  return {
    'yaw rate': rotate(conjugate(pose.quaternion), angularVelocity)[2],
    roll: Math.atan2(up[1], up[2]),
    pitch: -Math.asin(up[0]),
    height: carOf(simulation).fields.rootPosition[2],
  };
}

/**
 * The error of the linear model over 1.5 s, as a share of the full model's answer, both as root mean
 * squares. `disturb` is called before each step of the full one, and returns the linear one's inputs.
 */
function errorsOf(simulation: Simulation, names: string[], disturb: () => Record<string, number>) {
  const linear = simulation.linearise();
  expect(linear.steady).toBe(true);
  const follow = follower(linear, simulation.timeStep);
  const start = simulation.getState();
  const calm = Array.from({ length: 1500 }, () => (simulation.step(), measure(simulation)));
  simulation.setState(start);
  const [errors, sizes] = [names.map(() => 0), names.map(() => 0)];
  for (const before of calm) {
    const predicted = follow(disturb());
    simulation.step();
    const now = measure(simulation);
    names.forEach((name, i) => {
      errors[i] += (now[name] - before[name] - predicted[name]) ** 2;
      sizes[i] += (now[name] - before[name]) ** 2;
    });
  }
  simulation.setState(start);
  return Math.max(...errors.map((error, i) => Math.sqrt(error / sizes[i])));
}

describe('linearise', () => {
  it.each([0, 0.02])(
    'predicts steps of steer and of the road at a curvature of %f',
    async (curvature) => {
      const { road, world } = changingWorld();
      const simulation = await startCar({ engine: 'exact', world });
      drive(simulation, 12, curvature);
      const { inputs, about } = simulation.linearise();
      const steered = errorsOf(simulation, ['yaw rate', 'roll'], () => {
        simulation.setInput({ steer: about.inputs[inputs.indexOf('steer')] + 1e-3 });
        return { steer: 1e-3 };
      });
      const heights = inputs.filter((name) => name.startsWith('road height'));
      const raised = errorsOf(simulation, ['height'], () => {
        road.rise = () => [1e-4, 0];
        return Object.fromEntries(heights.map((name) => [name, 1e-4]));
      });
      expect(Math.max(steered, raised)).toBeLessThan(0.01);
    },
  );

  it('predicts a step in the road that each axle meets in its turn', async () => {
    const { road, world } = changingWorld();
    const simulation = await startCar({ engine: 'exact', world });
    drive(simulation, 12, 0);
    const { wheels } = simulation.vehicle;
    const edge = simulation.telemetry().pose.position[0] + 8;
    const rise = (x: number) => {
      const share = Math.tanh(x - edge);
      return [1e-4 * (1 + share), 1e-4 * (1 - share * share)];
    };
    const error = errorsOf(simulation, ['height', 'pitch'], () => {
      road.rise = rise;
      const poses = simulation.linkPoses();
      return Object.fromEntries(
        wheels.flatMap(({ label, link }) => {
          // Half way through the coming step.
          const [height, slope] = rise(poses[link].position[0] + 6 * simulation.timeStep);
          return [
            [`road height ${label}`, height],
            [`road slope ${label}`, slope],
          ];
        }),
      );
    });
    expect(error).toBeLessThan(0.01);
  });

  it('leaves the run as it was, and gives the same on Rapier', async () => {
    const results = [];
    for (const engine of ['exact', 'rapier'] as const) {
      const [read, left] = [await startCar({ engine }), await startCar({ engine })];
      for (const simulation of [read, left]) simulation.step(50);
      const linear = read.linearise();
      for (const simulation of [read, left]) simulation.step(20);
      expect(read.stateHash()).toBe(left.stateHash());
      const at = (name: string) => linear.states.indexOf(name);
      results.push({
        states: linear.states,
        entry: linear.a[at('fl_damper_rod_joint rate')][at('height')],
      });
    }
    expect(results[1].states).toEqual(results[0].states);
    expect(results[1].entry / results[0].entry).toBeCloseTo(1, 2);
  });

  it('gives a braked wheel its angle, and a car on a slope its heading', async () => {
    const simulation = await startCar({ engine: 'exact', world: flatWorld({ slope: 0.1 }) });
    simulation.setInput({ brake: 1 });
    simulation.step(4000);
    const { states, steady, warnings, a, b, c, d, inputs, outputs } = simulation.linearise();
    expect(states).toEqual(expect.arrayContaining(['heading', 'fl_wheel_joint']));
    expect(steady).toBe(true);
    expect(warnings.join()).toMatch(/a brake holds/);
    expect([a, b, c, d].map((rows) => [rows.length, rows[0].length])).toEqual(
      [states, outputs].flatMap((rows) =>
        [states, inputs].map(({ length }) => [rows.length, length]),
      ),
    );
  });

  it('says that a swinging pendulum is not steady, and linearises it where it is', async () => {
    const simulation = await startCar({ engine: 'exact' }, pendulum('0.5 0 0'));
    simulation.step(200);
    const { steady, warnings, about, a, b, drift } = simulation.linearise();
    const [angle] = about.states;
    expect(steady).toBe(false);
    expect(warnings[0]).toMatch(/not steady: "bob_joint/);
    expect(drift[1]).toBeCloseTo((9.81 * Math.cos(angle)) / 0.51, 6);
    expect(a[1][0]).toBeCloseTo((-9.81 * Math.sin(angle)) / 0.51, 6);
    expect(b[1][0]).toBeCloseTo(1 / 0.51, 6);
  });

  it('refuses soil', async () => {
    const [surface] = Object.values(SOILS);
    const simulation = await startCar({ engine: 'exact', world: flatWorld({ surface }) });
    simulation.step(20);
    expect(() => simulation.linearise()).toThrow(/firm ground/);
  });
});
