import { describe, expect, it } from 'vitest';
import { fromRpy } from '../math/quat.ts';
import { distance } from '../math/vec3.ts';
import { flatWorld } from '../world/flat.ts';
import type { World } from '../world/world.ts';
import { loadWorld } from '../disk/files.ts';
import type { Simulation } from './api.ts';
import { carOf } from './simulation.ts';
import { bundledBuggy, startCar } from './testing/buggy.ts';

const model = bundledBuggy();
const wall = {
  kind: 'wall',
  shape: { type: 'box', size: [1, 80, 4] },
  pose: { position: [6, 0, 1.5], quaternion: fromRpy([0, 0, 1.1]) },
} as const;
const walled: World = { ...flatWorld(), solids: [wall] };
const circuit = loadWorld('circuit');
const TUMBLE = { speed: 15, height: 0.3, roll: 1, angularVelocity: [6, 0, 0] } as const;
const ON_ROOF = { roll: Math.PI, height: 0.02 };

function shoveAndHold(car: Simulation) {
  car.push(3, [0, 200, 500], car.linkPoses()[3].position);
  const slide = model.joints.findIndex(({ type }) => type === 'prismatic');
  car.holdJoint(slide, 0.01 * (car.time % 0.1));
}

describe('on the exact engine, a copy of the state goes on to the last bit', () => {
  it.each([
    ['tumbling', flatWorld(), TUMBLE, 'impulseCount'],
    ['coming to rest on its roof', flatWorld(), { ...ON_ROOF, speed: 1.5 }, 'restingCount'],
    ['striking limits', flatWorld(), { height: 2.5 }, 'disturbed'],
    ['scraping along a wall', walled, { speed: 12 }, 'impulseCount'],
    ['leaning on a wall', walled, { x: 1.2, speed: 0.8 }, 'impulseCount'],
    ['tumbling on the circuit', circuit, TUMBLE, 'impulseCount'],
    ['on its roof on the circuit', circuit, ON_ROOF, 'restingCount'],
    ['pushed and held', circuit, { speed: 10 }, 'holds'],
  ] as const)('%s', async (_, world, placement, sign) => {
    const start = () => startCar({ engine: 'exact', world }, model);
    const [plain, watched, copy] = [await start(), await start(), await start()];
    // The copy has a past of its own, and its checkpoints fall elsewhere.
    copy.place({ ...ON_ROOF, x: world.start.x - 3, y: world.start.y });
    copy.step(123);
    // A listener has every step taken by JavaScript, and not by the generated loop.
    watched.on('hit', () => {});
    let signs = 0;
    for (const car of [plain, watched]) {
      car.place(placement);
      car.setInput({ throttle: 0.3 });
    }
    for (let i = 0; i < 24; i++) {
      if (sign === 'holds') [plain, watched].forEach(shoveAndHold);
      copy.setState(watched.getState());
      for (const car of [plain, copy]) car.step(37);
      for (let k = 0; k < 37; k++) {
        watched.step();
        signs += carOf(watched).fields[sign][0];
      }
      expect(copy.stateHash()).toBe(plain.stateHash());
      expect(watched.stateHash()).toBe(plain.stateHash());
    }
    expect(signs).toBeGreaterThan(0);
  });
});

it('goes on closely from a state on Rapier', async () => {
  const [car, copy] = [await startCar({ engine: 'rapier' }), await startCar({ engine: 'rapier' })];
  car.place({ speed: 15 });
  car.setInput({ throttle: 0.5, steer: 0.3 });
  car.step(230);
  copy.setState(car.getState());
  for (const each of [car, copy]) each.step(300);
  expect(distance(car.telemetry().pose.position, copy.telemetry().pose.position)).toBeLessThan(
    1e-4,
  );
});

it.each([
  ['its own', 1],
  ['its own', 10],
  ["another's", 1],
  ["another's", 10],
])('keeps close on Rapier when it is set to %s state at intervals of %i', async (whose, steps) => {
  const start = () => startCar({ engine: 'rapier' }, model);
  const [plain, first] = [await start(), await start()];
  let [car, next] = [first, whose === 'its own' ? first : await start()];
  for (const each of [plain, car]) {
    each.place({ speed: 15 });
    each.setInput({ throttle: 0.5, steer: 0.3 });
  }
  for (let step = 0; step < 60; step += steps) {
    next.setState(car.getState());
    [car, next] = [next, car];
    for (const each of [plain, car]) each.step(steps);
  }
  const [set, unset] = [car.telemetry(), plain.telemetry()];
  expect(set.maxLoopError).toBeLessThan(5e-6);
  expect(distance(set.pose.position, unset.pose.position)).toBeLessThan(1e-5);
  expect(Math.abs(set.angularVelocity[2] - unset.angularVelocity[2])).toBeLessThan(1e-4);
});

it('keeps the time of a state from a simulation with another time step', async () => {
  const car = await startCar({ engine: 'exact' }, model);
  const fine = await startCar({ engine: 'exact', timeStep: 0.0005 }, model);
  car.place({ speed: 10 });
  car.step(300);
  for (const take of [() => fine.setState(car.getState()), () => fine.restore(car.snapshot())]) {
    take();
    car.step(100);
    fine.step(200);
    expect(fine.time).toBeCloseTo(car.time, 12);
    expect(fine.telemetry().distance).toBeCloseTo(car.telemetry().distance, 3);
  }
  expect(() => fine.replay(car.record().finish())).toThrow(/timeStep of 0.001 s, not 0.0005/);
});

it('refuses a wrong state with the cause, and changes nothing', async () => {
  const car = await startCar({ engine: 'exact' }, model);
  const joints = model.joints.map((joint, i) => (i === 0 ? { ...joint, name: 'other' } : joint));
  const other = await startCar({ engine: 'exact' }, { ...model, joints });
  const [state, hash] = [car.getState(), car.stateHash()];
  expect(() => car.setState([...state])).toThrow(/takes a Float64Array/);
  expect(() => car.setState(state.subarray(2))).toThrow(/has \d+ numbers, but/);
  expect(() => car.setState(other.getState())).toThrow(/not that of a model with the joints/);
  expect(() => car.setState(new Float64Array(state.length))).toThrow(/must come from getState/);
  expect(() => car.setState(state.with(9, Infinity))).toThrow(/9 .*"rootPosition", is Infinity/);
  for (const at of state.keys()) expect(() => car.setState(state.with(at, NaN))).toThrow(/is NaN/);
  expect(car.stateHash()).toBe(hash);
});
