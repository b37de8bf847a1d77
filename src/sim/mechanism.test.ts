// Mechanisms without wheels: gravity, and joints held at targets.

import { describe, expect, it } from 'vitest';
import { body, mechanism } from '../kinematics/testing/mechanisms.ts';
import { IDENTITY } from '../math/pose.ts';
import { UNIT_Y, UNIT_Z } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import { NO_SETTINGS } from '../model/settings.ts';
import { ENGINE_NAMES } from './api.ts';
import { SCENARIOS } from './scenarios.ts';
import { startCar } from './testing/buggy.ts';

const box = (size) => [{ origin: IDENTITY, geometry: { type: 'box', size } }];
const BAR = { ...body(2, [0.5, 0, 0], [0.01, 0.2, 0.2]), collisions: box([1, 0.1, 0.1]) };
const pendulum = mechanism([{ parent: 0, axis: UNIT_Y, link: BAR }]);
const arm = mechanism([
  { parent: 0, axis: UNIT_Y, lower: -1, upper: 1, link: BAR },
  { parent: 1, at: [1, 0, 0], axis: UNIT_Y, link: BAR },
  { parent: 2, at: [1, 0, 0], type: 'prismatic', axis: UNIT_Z, link: body(1) },
  { parent: 3, type: 'fixed' },
]);

describe.each(ENGINE_NAMES)('a mechanism on the %s engine', (engine) => {
  it('swings past the ground, with the speed that its fall gives', async () => {
    const swing = await startCar({ engine }, pendulum);
    expect([swing.vehicle.wheels, swing.telemetry().wheels]).toEqual([[], []]);
    let [before, now] = [0, 0];
    while (now < Math.PI / 2 && swing.time < 1) {
      swing.step();
      [before, now] = [now, swing.jointPositions()[0]];
    }
    const expected = Math.sqrt((2 * 2 * 9.81 * 0.5) / (0.2 + 2 * 0.25));
    expect((now - before) / swing.timeStep).toBeCloseTo(expected, 1);
  });

  it('lands on the ground if it floats', async () => {
    const crate = { ...body(5, [0, 0, 0], [0.2, 0.2, 0.2]), collisions: box([0.5, 0.5, 0.5]) };
    const lid = { parent: 0, link: body(1, [0, 0, 0], [0.1, 0.1, 0.1]) };
    const dropped = await startCar({ engine }, mechanism([lid], [], crate));
    dropped.place({ height: 0.05 });
    dropped.step(500);
    expect(dropped.linkPoses()[0].position[2]).toBeCloseTo(0.25, 2);
  });

  it('holds joints against gravity, within their limits, until it is let go', async () => {
    const robot = await startCar({ engine }, arm);
    [-5, 0.7, 0.2].forEach((target, joint) => robot.holdJoint(joint, target));
    robot.step(2500);
    expect(robot.jointPositions()).toEqual([-1, 0.7, 0.2, 0].map((q) => expect.closeTo(q, 3)));
    robot.holdJoint(1, null);
    robot.step(300);
    expect(robot.jointPositions()[1]).toBeGreaterThan(1);
  });

  it('keeps holds in snapshots and recordings', async () => {
    const [robot, other] = [await startCar({ engine }, arm), await startCar({ engine }, arm)];
    const recorder = robot.record();
    robot.holdJoint(2, 0);
    robot.holdJoint(0, 0.5);
    robot.step(550);
    robot.holdJoint(1, -0.5);
    robot.holdJoint(0, null);
    robot.step(20);
    const snapshot = robot.snapshot();
    robot.step(100);
    other.restore(snapshot);
    other.step(100);
    expect(other.stateHash()).toBe(robot.stateHash());
    other.reset();
    other.replay(recorder.finish()).advance(Infinity);
    expect(other.stateHash()).toBe(robot.stateHash());
  });
});

it('holds the root of a floating mechanism that has nothing to land on', async () => {
  const bare = { parent: 0, axis: UNIT_Y, link: { ...BAR, collisions: [] } };
  const swing = await startCar({ engine: 'exact' }, mechanism([bare], [], body(1)));
  swing.step(300);
  expect(swing.jointPositions()[0]).toBeGreaterThan(0.5);
  expect(swing.vehicle.warnings).toEqual([expect.stringMatching(/root link .* is held still/)]);
});

it('says what cannot be done with a mechanism', async () => {
  const robot = await startCar({ engine: 'exact' }, arm);
  expect(() => robot.holdJoint(9, 0)).toThrow(/no joint number 9/);
  expect(() => robot.holdJoint(3, 0)).toThrow(/test\.urdf:203: .*hinge or slide/);
  expect(() => robot.holdJoint(0, NaN)).toThrow(InputError);
  expect(() => SCENARIOS.circle.start(robot)).toThrow(/not a vehicle/);
  const settings = { ...NO_SETTINGS, drive: { power: 1 } };
  await expect(startCar({}, { ...arm, settings })).rejects.toThrow(/found no wheels/);
  await expect(startCar({}, mechanism([{ parent: 0 }]))).rejects.toThrow(/no link has a mass/);
});
