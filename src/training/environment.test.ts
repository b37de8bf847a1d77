import { afterAll, describe, expect, it } from 'vitest';
import { GRAVITY, sum } from '../math/scalar.ts';
import { bundledBuggy } from '../sim/testing/buggy.ts';
import { createEnvironment, type Environment } from './environment.ts';
import type { EnvironmentOptions } from './options.ts';

const model = bundledBuggy();
const opened: Environment[] = [];
afterAll(() => opened.forEach((environment) => environment.dispose()));

async function open(options: EnvironmentOptions = {}) {
  const environment = await createEnvironment(model, options);
  opened.push(environment);
  const read = (name: string) => {
    const { start, size } = environment.channels.find((channel) => channel.name === name)!;
    return [...environment.observations.subarray(start, start + size)];
  };
  const hold = (action: number[], steps: number) => {
    for (let i = 0; i < steps; i++) environment.step(action);
  };
  return { environment, read, hold, car: environment.simulations[0] };
}

describe('sensors', () => {
  it('read a level turn as mechanics says', async () => {
    const { environment, read, hold, car } = await open({ roughness: [0, 0] });
    environment.reset(0, 1);
    hold([0.7, 0.8], 75);
    hold([0.05, 0.8], 40);
    const [, earlierSlide] = read('velocity');
    hold([0.05, 0.8], 1);
    const [[speed, slide], [, sideways]] = [read('velocity'), read('accelerometer')];
    const [yawRate, [, lean]] = [read('gyroscope')[2], read('up')];
    expect(speed * yawRate).toBeGreaterThan(1);
    const sliding = 50 * (slide - earlierSlide);
    expect(sideways - GRAVITY * lean).toBeCloseTo(speed * yawRate + sliding, 1);
    const vertical = sum(read('accelerometer').map((part, i) => part * read('up')[i]));
    expect(vertical).toBeCloseTo(GRAVITY, 1);
    const [, , inner, outer] = read('wheels').map((v, i) => v * car.vehicle.wheels[i].tyre.radius);
    expect((inner + outer) / 2 / speed).toBeCloseTo(1, 1);
    expect(outer).toBeGreaterThan(inner);
  });

  it('give the goal and the heights along the heading', async () => {
    const { environment, read, car } = await open({ roughness: [1, 1] });
    const { goal } = environment.reset(0, 2);
    const { position, nose } = car.feel();
    const heading = Math.atan2(nose[1], nose[0]);
    const at = (ahead: number, left: number): [number, number] => [
      position[0] + ahead * Math.cos(heading) - left * Math.sin(heading),
      position[1] + ahead * Math.sin(heading) + left * Math.cos(heading),
    ];
    const [ahead, left] = read('goal');
    at(ahead, left).forEach((part, i) => expect(part).toBeCloseTo(goal[i], 4));
    const heightAt = (x: number, y: number) => car.world.ground.height(x, y, 0) - position[2];
    expect(read('heights')[0]).toBeCloseTo(heightAt(...at(-1.5, -3)), 5);
    expect(read('heights').at(-1)).toBeCloseTo(heightAt(...at(9, 3)), 5);
  });
});

describe('the seed', () => {
  it('draws a payload that the tyres carry', async () => {
    const { environment, hold, car } = await open({ roughness: [0, 0], payload: [0.1, 0.3] });
    const payloads = [3, 4].map((seed) => {
      const { payload } = environment.reset(0, seed);
      hold([0, 0], 150);
      const weight = sum(car.telemetry().wheels.map(({ load }) => load));
      expect((weight / GRAVITY - car.vehicle.mass) / payload).toBeCloseTo(1, 1);
      return payload;
    });
    expect(payloads[0]).not.toBe(payloads[1]);
  });

  it('draws a grip that limits the launch', async () => {
    const { environment, read, hold, car } = await open({ roughness: [0, 0], grip: [0.1, 0.3] });
    for (const seed of [5, 6]) {
      const limit = environment.reset(0, seed).grip * car.vehicle.wheels[0].tyre.grip * GRAVITY;
      hold([1, 0], 50);
      expect(read('velocity')[0] / limit).toBeLessThan(1.05);
      expect(read('velocity')[0] / limit).toBeGreaterThan(0.5);
    }
  });
});

describe('an episode', () => {
  it('pays for progress, and ends at the goal or at a solid', async () => {
    const { environment, read } = await open();
    const outcomes = [0, 1, 3, 4].map((seed) => {
      environment.reset(0, seed);
      const distance = Math.hypot(...read('goal'));
      let total = 0;
      while (environment.outcomes[0] === 'running') {
        const [ahead, left] = read('goal');
        environment.step([0.3 * (8 - read('velocity')[0]), Math.atan2(left, ahead)]);
        total += environment.rewards[0];
      }
      const progress = distance - Math.hypot(...read('goal'));
      expect(total - progress).toBeCloseTo(environment.outcomes[0] === 'goal' ? 10 : -10, 3);
      return environment.outcomes[0];
    });
    expect(new Set(outcomes)).toEqual(new Set(['goal', 'crashed']));
  });

  it('is cut off in time, and the car then waits', async () => {
    const { environment, hold, car } = await open({ seconds: 0.1 });
    environment.reset(0, 0);
    hold([1, 0], 4);
    expect(environment.outcomes).toEqual(['running']);
    hold([1, 0], 3);
    expect([environment.outcomes, car.time, environment.rewards[0]]).toEqual([['timeout'], 0.1, 0]);
  });

  it('rolls over again from a snapshot, and replays on another car from its seed', async () => {
    const { environment, hold, car } = await open({ cars: 2 });
    const other = environment.simulations[1];
    const actions = [1, 1, 1, 1];
    environment.reset(0, 7);
    environment.reset(1, 8);
    const recorder = car.record();
    hold(actions, 10);
    car.place({ height: 1, angularVelocity: [4, 0, 0], payload: 100 });
    hold(actions, 5);
    const snapshot = car.snapshot();
    expect(environment.outcomes[0]).toBe('running');
    hold(actions, 20);
    expect(environment.outcomes[0]).toBe('rolled');
    const recording = recorder.finish();

    expect(() => other.restore(snapshot)).toThrow(/from a world "training field 7/);
    expect(environment.restore(1, snapshot).seed).toBe(7);
    hold(actions, 20);
    const { observations, observationSize: size } = environment;
    expect(environment.outcomes[1]).toBe('rolled');
    expect(observations.subarray(size)).toEqual(observations.subarray(0, size));

    environment.reset(1, 7);
    const playback = other.replay(recording);
    playback.advance(playback.steps);
    expect(other.stateHash()).toBe(car.stateHash());

    environment.restore(1, car.snapshot());
    expect(environment.outcomes[1]).toBe('rolled');
    environment.restore(0, snapshot);
    expect(environment.outcomes[0]).toBe('running');
  });

  it('refuses the snapshot of other options, and changes nothing', async () => {
    const [ours, theirs] = [await open({ grip: [1, 1] }), await open({ grip: [0.5, 0.5] })];
    ours.environment.reset(0, 1);
    theirs.environment.reset(0, 2);
    const before = ours.car.stateHash();
    expect(() => ours.environment.restore(0, theirs.car.snapshot())).toThrow(/grip 0.5.*grip 1/);
    expect(ours.car.stateHash()).toBe(before);
  });
});

describe('refuses', () => {
  it('bad calls, and changes nothing', async () => {
    const { environment, car } = await open({ cars: 2 });
    environment.reset(0, 0);
    expect(() => environment.step([0, 0, 0, 0])).toThrow('reset car 1 before the first step');
    environment.reset(1, 0);
    expect(() => environment.step([1, 0, 0, NaN])).toThrow('the steer of car 1 must be a finite');
    expect(() => environment.step([1, 0])).toThrow('4 numbers, two for each car, not 2');
    expect(() => environment.reset(2, 0)).toThrow('there is no car 2');
    expect(() => environment.reset(0, 0.5)).toThrow('a seed must be a whole number');
    expect(car.time).toBe(0);
    environment.dispose();
    expect(() => environment.step([0, 0, 0, 0])).toThrow('has been disposed');
    expect(() => environment.reset(0, 0)).toThrow('has been disposed');
  });

  it.each([
    [{ cars: 0 }, 'cars must be a whole number'],
    [{ controlRate: 60 }, 'divides 1000, not 60'],
    [{ seconds: NaN }, 'seconds must be'],
    [{ grip: [1, 0.5] }, 'grip must be two rising numbers from 0.05 to 2, not [1, 0.5]'],
    [{ friction: 1 }, 'there is no option "friction"'],
  ])('the options %j', async (options, message) => {
    await expect(open(options as EnvironmentOptions)).rejects.toThrow(message);
  });
});

it('draws the parameters of each episode from its seed alone', async () => {
  const mass = 'link[chassis]/inertial/mass/value';
  const options = { cars: 2, parameters: { [mass]: [600, 800] } };
  const environment = await createEnvironment(bundledBuggy(), options);
  const [first, second] = environment.simulations;
  const other = environment.reset(0, 1).parameters[mass];
  environment.reset(1, 3);
  environment.step([1, 0, 1, 0]);
  const drawn = [0, 1].map((car) => environment.reset(car, 2).parameters[mass]);
  environment.step([1, 0.5, 1, 0.5]);
  expect(drawn).toEqual([first.model.links[0].mass, second.model.links[0].mass]);
  expect(drawn[0]).not.toBe(other);
  expect(first.stateHash()).toBe(second.stateHash());
  environment.dispose();
  const wrong = createEnvironment(bundledBuggy(), { parameters: { [mass]: [-1, 800] } });
  await expect(wrong).rejects.toThrow(mass);
});
