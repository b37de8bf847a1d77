import { describe, expect, it } from 'vitest';
import { TIME_STEP } from '../engine/engine.ts';
import { run, startEngine } from '../engine/testing/bench.ts';
import { body, mechanism } from '../kinematics/testing/mechanisms.ts';
import { toOuter } from '../math/pose.ts';
import { GRAVITY } from '../math/scalar.ts';
import { add, distance, length, scale, sub, UNIT_X, ZERO, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import { weld } from '../model/weld.ts';
import { solveJointLoads } from './joint-loads.ts';
import { startCar } from './testing/buggy.ts';

function expectVector(actual: Vec3, expected: Vec3, tolerance: number) {
  expect(distance(actual, expected), `${actual} against ${expected}`).toBeLessThan(tolerance);
}

describe('joint loads', () => {
  it('match a static corner solved in closed form', async () => {
    // Level arms, 0.4 m long and 0.3 m apart. The tyre pushes up 0.1 m outboard of their ball
    // joints, on a hub that is fixed to the upright, and a torsion bar holds the lower arm.
    const [load, weight] = [2000, 10 * GRAVITY];
    const light = body(1e-6, ZERO, [1e-6, 1e-6, 1e-6]);
    const model = mechanism(
      [
        { parent: 0, axis: UNIT_X, link: light },
        { parent: 1, axis: UNIT_X, at: [0, 0.4, 0], link: light },
        { parent: 2, type: 'fixed', at: [0, 0.1, 0.15], link: body(10, ZERO, [0.1, 0.1, 0.1]) },
        { parent: 0, axis: UNIT_X, at: [0, 0, 0.3], link: light },
      ],
      [[4, 2, [0, 0.4, 0]]],
    );
    const welded = weld(model);
    const engine = await startEngine('exact', welded.model);
    const lift = load - weight;
    run(engine, 1, () => {
      engine.loads.force[3 * 2 + 2] = load;
      engine.loads.jointEffort[0] = -0.4 * lift;
    });
    const { joints, closures } = solveJointLoads({
      model,
      mechanism: welded,
      motion: engine.motion,
      inspection: engine.inspect!(),
      loadedLinks: [3],
      timeStep: TIME_STEP,
    });
    // The upper arm is a strut, which takes the hub's moment about the lower ball joint.
    const strut = (0.1 * lift) / 0.3;
    const expected: [Vec3, Vec3][] = [
      [
        [0, -strut, -lift],
        [-0.4 * lift, 0, 0],
      ],
      [[0, -strut, -lift], ZERO],
      [[0, 0, -lift], ZERO],
      [[0, strut, 0], ZERO],
    ];
    expectVector(closures[0].force, [0, strut, 0], 1e-3);
    joints.forEach(({ force, moment }, i) => {
      expectVector(force, expected[i][0], 1e-3);
      expectVector(moment, expected[i][1], 1e-3);
    });
  });

  it('give each unloaded link of a steering, falling car the acceleration that its poses show', async () => {
    const car = await startCar({ engine: 'exact' });
    const { links, joints, closures } = car.model;
    car.place({ height: 0.3, speed: 10 });
    car.setInput({ steer: 0.5, throttle: 0.5 });
    car.step(420);
    const centres = () => car.linkPoses().map((pose, i) => toOuter(pose, links[i].com));
    const before = centres();
    car.step();
    const [now, first] = [centres(), car.jointLoads()];
    car.step();
    const [after, second] = [centres(), car.jointLoads()];

    const outside = [0, ...car.vehicle.wheels.map(({ link }) => link)];
    let largest = 0;
    for (const link of [...links.keys()].filter((i) => !outside.includes(i))) {
      let force: Vec3 = [0, 0, -links[link].mass * GRAVITY];
      const exert = (on: number, by: number, value: Vec3) => {
        force = add(force, scale(value, Number(on === link) - Number(by === link)));
      };
      joints.forEach(({ child, parent }, i) => exert(child, parent, second.joints[i].force));
      closures.forEach(({ link1, link2 }, i) => exert(link2, link1, second.closures[i].force));
      const change = sub(sub(after[link], now[link]), sub(now[link], before[link]));
      const acceleration = scale(change, 1 / car.timeStep ** 2);
      largest = Math.max(largest, length(acceleration));
      expectVector(
        scale(force, 1 / links[link].mass),
        acceleration,
        0.1 + 0.01 * length(acceleration),
      );
    }
    expect(largest).toBeGreaterThan(10);

    // A ball joint carries thousands of newtons, and no moment but its slight damper's.
    const balls = first.joints.filter((_, i) => joints[i].type === 'spherical');
    expect(Math.max(...balls.map(({ force }) => length(force)))).toBeGreaterThan(1000);
    expect(Math.max(...balls.map(({ moment }) => length(moment)))).toBeLessThan(0.2);
  });

  it('are refused on the Rapier engine', async () => {
    const car = await startCar({ engine: 'rapier' });
    expect(() => car.jointLoads()).toThrow(InputError);
  });
});
