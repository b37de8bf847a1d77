import { expect, it } from 'vitest';
import { body, mechanism } from '../kinematics/testing/mechanisms.ts';
import { UNIT_Y } from '../math/vec3.ts';
import { ENGINE_NAMES } from './api.ts';
import { startCar } from './testing/buggy.ts';

it.each(ENGINE_NAMES)(
  'a push lasts one step on %s, so an opposite one stops the body',
  async (engine) => {
    const slide = { parent: 0, type: 'prismatic', axis: UNIT_Y, link: body(2) };
    const block = await startCar({ engine }, mechanism([slide]));
    const speed = (3000 * block.timeStep) / 2;
    block.push(1, [0, 3000, 0], [0, 0, 0]);
    block.step(200);
    expect(block.jointPositions()[0]).toBeCloseTo(speed * 0.2, 2);
    block.push(1, [0, -3000, 0], [0, 0, 0]);
    block.step(200);
    expect(block.jointPositions()[0]).toBeCloseTo(speed * 0.2, 2);
  },
);

it('a push that is not two vectors is refused, and leaves no trace', async () => {
  const car = await startCar({ engine: 'exact' });
  const before = car.stateHash();
  expect(() => car.push(0, [100, 0], [0, 0, 0])).toThrow('push: force must be 3 numbers');
  expect(() => car.push(0, [100, 0, 0])).toThrow('push: point must be 3 numbers');
  expect(car.stateHash()).toBe(before);
});
