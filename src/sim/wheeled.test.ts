// Vehicles that say nothing of themselves, driven through half a turn.

import { describe, expect, it } from 'vitest';
import { body, mechanism } from '../kinematics/testing/mechanisms.ts';
import { UNIT_Y } from '../math/vec3.ts';
import { scaleModel } from '../model/testing/transform.ts';
import { freeBase } from '../vehicle/describe/free-base.ts';
import { cart, DISC, tyreShape } from '../vehicle/describe/testing/cart.ts';
import { ENGINE_NAMES } from './api.ts';
import { SCENARIOS } from './scenarios.ts';
import { startCar } from './testing/buggy.ts';
import { driveHalfTurn } from './testing/half-turn.ts';

const WHEEL = { ...DISC, collisions: [tyreShape(0.39, 0.25)] };
const CHASSIS = body(820, [0, 0, 0.2], [250, 700, 800]);
const ENDLESS = { lower: -Infinity, upper: Infinity, mimic: undefined };
const wheel = (parent, at, more = {}) => ({ parent, at, axis: UNIT_Y, link: WHEEL, ...more });
const vehicle = (parts, pins = []) => mechanism(parts, pins, CHASSIS);
/** About 5 kg. */
const small = (model) => scaleModel(model, 0.177);

/** Six wheels, of which the four at the corners have steering motors of their own. */
function rover() {
  const parts = [wheel(0, [0, 0.8, 0]), wheel(0, [0, -0.8, 0])];
  for (const x of [1.2, -1.2]) {
    for (const y of [0.8, -0.8]) {
      parts.push({ parent: 0, at: [x, y, 0], link: body(5, [0, 0, 0], [1, 1, 1]) });
      parts.push(wheel(parts.length, [0, 0, 0]));
    }
  }
  return vehicle(parts);
}

/** Its rockers turn against each other on one line, and its hubs are slow and stiff. */
function rockerRover() {
  const hub = { friction: 200, damping: 50, velocityLimit: 20 };
  const rocker = { parent: 0, axis: UNIT_Y, link: body(60, [0, 0, 0], [5, 20, 20]) };
  return vehicle([
    { ...rocker, at: [0, 0.8, 0.2] },
    wheel(1, [0.7, 0, -0.2], hub),
    wheel(1, [-0.7, 0, -0.2], hub),
    { ...rocker, at: [0, -0.8, 0.2], mimic: { leader: 0, multiplier: -1, offset: 0 } },
    wheel(4, [0.7, 0, -0.2], hub),
    wheel(4, [-0.7, 0, -0.2], hub),
  ]);
}

/** Its knuckles and its tie rod have no mass. */
function tieRodCar() {
  const kingpin = { parent: 0, lower: -0.5, upper: 0.5 };
  const parts = [
    { ...kingpin, at: [1.25, 0.7, 0] },
    wheel(1, [0, 0.1, 0]),
    { parent: 1, at: [-0.2, -0.05, 0] },
    { ...kingpin, at: [1.25, -0.7, 0] },
    wheel(4, [0, -0.1, 0]),
    wheel(0, [-1.25, 0.8, 0]),
    wheel(0, [-1.25, -0.8, 0]),
  ];
  return vehicle(parts, [[4, 3, [-0.2, 0.05, 0]]]);
}

function twoWheelsAndBall() {
  const origin = { position: [-0.9, 0, -0.29], quaternion: [0, 0, 0, 1] };
  const collisions = [{ origin, geometry: { type: 'sphere', radius: 0.1 } }];
  const chassis = { ...CHASSIS, com: [-0.15, 0, 0], collisions };
  return mechanism([wheel(0, [0, 0.8, 0]), wheel(0, [0, -0.8, 0])], [], chassis);
}

function differentialCage() {
  const cage = { parent: 0, at: [-1.25, 0, 0], axis: UNIT_Y, link: body(5, [0, 0, 0], [1, 1, 1]) };
  const front = [wheel(0, [1.25, 0.8, 0]), wheel(0, [1.25, -0.8, 0])];
  return vehicle([cage, wheel(1, [0, 0.8, 0]), wheel(1, [0, -0.8, 0]), ...front]);
}

const independent = cart({ steered: 1.25, kingpins: [ENDLESS, ENDLESS] });
const trail = [{ type: 'fixed', at: [-0.2, 0, 0] }];
const castors = cart({ steered: 1.25, kingpins: [ENDLESS, ENDLESS], carriers: trail });

describe('half a turn at the commanded speed', () => {
  it.each([
    ['independent steering at 2 t', 'exact', scaleModel(independent, 1.3)],
    ['independent steering at 5 kg', 'rapier', small(independent)],
    ['six wheels, four steered', 'exact', rover()],
    ['skid steering on six wheels', 'exact', cart({ axles: [1, 0, -1] })],
    ['two castors', 'exact', castors],
    ['two wheels and a ball', 'exact', small(twoWheelsAndBall())],
    ['an uncoupled differential', 'exact', differentialCage()],
    ['rockers and stiff hubs', 'exact', small(rockerRover())],
    ['rockers and stiff hubs', 'rapier', small(rockerRover())],
    ['a massless tie rod', 'rapier', small(tieRodCar())],
  ])('%s, on %s', async (_, engine, model) => {
    const car = await startCar({ engine }, model);
    const { commanded, speed, curvature, turned, upright } = driveHalfTurn(car);
    expect([turned >= Math.PI, upright]).toEqual([true, true]);
    expect(Math.abs(speed / commanded.speed - 1)).toBeLessThan(0.02);
    expect(Math.abs(curvature / commanded.curvature - 1)).toBeLessThan(0.05);
    expect(car.telemetry().maxLoopError).toBeLessThan(50e-6);
  });
});

it.each(ENGINE_NAMES)('keeps rockers opposed under a twisting load, on %s', async (engine) => {
  const car = await startCar({ engine }, rockerRover());
  for (let step = 0; step < 400; step++) {
    const { position } = car.linkPoses()[2];
    car.push(2, [0, 0, 6000], position);
    car.step();
  }
  const [left, , , right] = car.jointPositions();
  expect(Math.abs(left)).toBeGreaterThan(0.02);
  expect(right).toBeCloseTo(-left, 2);
});

it('stops the inner wheels at full skid lock, and steers back in reverse', async () => {
  const car = await startCar({ engine: 'exact' }, cart({ axles: [0.5, -0.5] }));
  for (const reverse of [false, true]) {
    car.place();
    car.setInput({ throttle: 0.5, steer: 1, reverse });
    car.step(1000);
    const before = car.jointPositions();
    car.step(200);
    const [left, right] = [1, 3].map((joint) => car.jointPositions()[joint] - before[joint]);
    expect(Math.abs(left / right)).toBeLessThan(0.02);
    expect(car.telemetry().angularVelocity[2] * (reverse ? -1 : 1)).toBeGreaterThan(0.3);
  }
});

it('drives a car that is tied to the world only once it is released', async () => {
  const wheels = [1, -1].flatMap((x) => [wheel(1, [x, 0.8, 0]), wheel(1, [x, -0.8, 0])]);
  const tied = mechanism([{ parent: 0, at: [0, 0, 0.39], link: CHASSIS }, ...wheels]);
  const held = await startCar({ engine: 'exact' }, tied);
  expect(() => SCENARIOS.circle.start(held)).toThrow(/tied to the world; --free-base/);
  const released = await startCar({ engine: 'exact' }, freeBase(tied));
  expect(driveHalfTurn(released).turned).toBeGreaterThan(Math.PI);
});
