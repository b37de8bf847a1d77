import { describe, expect, it } from 'vitest';
import { loadModel } from '../../disk/files.ts';
import { GRAVITY, interpolate } from '../../math/scalar.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import { HandDriver, NO_INTENT } from './hand-driver.ts';

const vehicle = describeVehicle(loadModel());

/** The controls after holding an intent at a speed. */
function hold(driver, intent, speed, seconds = 1, step = 0.01) {
  let input;
  for (let i = 0; i < Math.round(seconds / step); i++) {
    input = driver.think({ ...NO_INTENT, ...intent }, speed, step);
  }
  return input;
}

const fresh = (...given) => hold(new HandDriver(vehicle), ...given);

describe('pedals', () => {
  it.each([
    ['accelerates from rest', { forward: 1 }, 0, { throttle: 1, brake: 0, reverse: false }],
    ['brakes while rolling backwards', { forward: 1 }, -3, { throttle: 0, brake: 1 }],
    ['brakes while rolling forwards', { back: 1 }, 3, { throttle: 0, brake: 1, reverse: false }],
    ['reverses once stopped', { back: 1 }, 0, { throttle: 1, brake: 0, reverse: true }],
    ['holds still with both down', { forward: 1, back: 1 }, 0, { throttle: 0, brake: 1 }],
    ['coasts', {}, 5, { throttle: 0, brake: 0, handbrake: 0 }],
    ['passes a light foot on', { forward: 0.3, handbrake: 1 }, 5, { throttle: 0.3, handbrake: 1 }],
  ])('%s', (_, intent, speed, input) => expect(fresh(intent, speed)).toMatchObject(input));

  it('brakes out of reverse before it drives forwards', () => {
    const driver = new HandDriver(vehicle);
    expect(hold(driver, { back: 1 }, -4)).toMatchObject({ throttle: 1, reverse: true });
    expect(hold(driver, { forward: 1 }, -4)).toMatchObject({ throttle: 0, brake: 1 });
    expect(hold(driver, { forward: 1 }, 0)).toMatchObject({
      throttle: 1,
      brake: 0,
      reverse: false,
    });
  });
});

describe('steering', () => {
  it('has full lock at rest', () => {
    expect([fresh({ steer: 1 }, 0).steer, fresh({ steer: -1 }, 0).steer]).toEqual([1, -1]);
  });

  it('narrows the lock with speed, yet can always use all the grip', () => {
    const { inputs, curvatures } = vehicle.steering;
    let slower = 1;
    for (const speed of [10, 15, 25, 35]) {
      const { steer } = fresh({ steer: 1 }, speed);
      expect(steer).toBeLessThan(slower);
      expect(interpolate(inputs, curvatures, steer) * speed ** 2).toBeGreaterThan(GRAVITY);
      slower = steer;
    }
    expect(slower).toBeLessThan(0.25);
  });

  it('turns at one rate however time is cut up, and returns faster', () => {
    const driver = new HandDriver(vehicle);
    const { steer } = hold(driver, { steer: 1 }, 0, 0.2);
    expect(steer).toBeGreaterThan(0.3);
    expect(steer).toBeLessThan(0.8);
    expect(fresh({ steer: 1 }, 0, 0.2, 0.001).steer).toBeCloseTo(steer, 9);
    expect(hold(driver, {}, 0, 0.15).steer).toBe(0);
  });

  it('leaves a car without steering straight', () => {
    const driver = new HandDriver({ ...vehicle, steering: undefined });
    expect(hold(driver, { steer: 1 }, 5).steer).toBe(0);
  });
});
