import { describe, expect, it } from 'vitest';
import { GRAVITY } from '../math/scalar.ts';
import { boxedCart, BUGGY } from '../vehicle/driveline/testing/cars.ts';
import { flatWorld } from '../world/flat.ts';
import { ENGINE_NAMES } from './api.ts';
import { EVENT_NAMES } from './events.ts';
import { startCar } from './testing/buggy.ts';

const CART = boxedCart();

async function listen(options = {}, model = BUGGY) {
  const car = await startCar({ engine: 'exact', ...options }, model);
  const heard = [];
  for (const name of EVENT_NAMES) car.on(name, (event) => heard.push({ name, ...event }));
  return { car, heard, names: () => heard.map((event) => event.name) };
}

describe.each(ENGINE_NAMES)('on %s', (engine) => {
  it('a jump is a takeoff and a landing, and no hit', async () => {
    const { car, heard, names } = await listen({ engine });
    car.place({ height: 0.5, speed: 5 });
    car.step(500);
    expect(names()).toEqual(['takeoff', 'land']);
    expect(heard[1].fallSpeed).toBeCloseTo(GRAVITY * heard[1].airTime, 1);
    // The wheels hang down to meet the ground.
    expect(heard[1].airTime).toBeCloseTo(Math.sqrt((2 * 0.4) / GRAVITY), 1);
  });

  it('a fall on the roof is a hit from below', async () => {
    const { car, heard } = await listen({ engine }, CART);
    car.place({ height: 0.1, roll: Math.PI });
    car.step(200);
    const hit = heard.find((event) => event.name === 'hit');
    expect(hit.speedChange).toBeGreaterThan(0.5);
    expect(hit.impulse[2]).toBeGreaterThan(0.9 * hit.speedChange * car.vehicle.mass);
  });
});

it('takes a change of mass at speed for no hit', async () => {
  const { car, names } = await listen();
  car.place({ speed: 15 });
  car.step(105);
  car.setParameters({ 'link[chassis]/inertial/mass/value': 900 });
  car.step(100);
  expect(names()).not.toContain('hit');
});

it('tells once that the car is upside down', async () => {
  const { car, names } = await listen({ engine: 'rapier' }, CART);
  car.place({ roll: Math.PI });
  car.step(1300);
  expect(names().filter((name) => name === 'upsideDown')).toHaveLength(1);
});

it('a car is stuck if it has throttle and gets nowhere, but not if it is braked', async () => {
  const world = flatWorld({ surface: { name: 'oil', grip: 0, rollingResistance: 0 } });
  const { car, heard } = await listen({ world });
  car.setInput({ throttle: 1, handbrake: 1 });
  car.step(4000);
  car.setInput({ handbrake: 0 });
  car.step(4000);
  expect(heard).toEqual([{ name: 'stuck', time: expect.closeTo(7, 1) }]);
});

it('listening changes nothing, and restoring tells nothing again', async () => {
  const { car, names } = await listen();
  const deaf = await startCar({ engine: 'exact' }, BUGGY);
  for (const one of [car, deaf]) {
    one.place({ height: 0.3, speed: 5 });
    one.step(400);
  }
  expect(car.stateHash()).toBe(deaf.stateHash());
  car.restore(car.snapshot());
  car.step(50);
  expect(names()).toEqual(['takeoff', 'land']);
});

it('a listener can be taken off, and one that throws does not end the run', async () => {
  const car = await startCar({ engine: 'exact' }, BUGGY);
  const stop = car.on('shift', () => {
    throw new Error('mine');
  });
  car.setInput({ gear: 2 });
  expect(() => car.step(10)).toThrow('mine');
  stop();
  car.setInput({ gear: 3 });
  car.step(10);
  expect(car.telemetry().driveline!.gear).toBe(3);
  expect(() => car.on('crash' as never, () => {})).toThrow(/no event "crash"; there are takeoff/);
});
