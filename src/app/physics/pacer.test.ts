import { expect, it } from 'vitest';
import { Pacer } from './pacer.ts';

/** A machine with a made-up clock, on which a step takes `stepCost` s. */
function machine(stepCost, rate = 1) {
  let now = 0;
  const pacer = new Pacer(() => now);
  pacer.setRate(rate);
  return {
    pacer,
    sleep: (seconds) => (now += seconds),
    /** The number of steps taken in this many wall-clock s, with naps when none is due. */
    run(seconds, nap = 0.004) {
      const end = now + seconds;
      let steps = 0;
      while (now < end) {
        steps += pacer.run(() => (now += stepCost));
        if (!pacer.behind) now += nap;
      }
      return steps;
    },
  };
}

it.each([0.001, 0.016, 0.05])('holds 1 kHz when woken every %s s', (nap) => {
  const { pacer, run } = machine(0.0006);
  expect(run(20, nap) / 20_000).toBeCloseTo(1, 2);
  expect(pacer.pace.stepCost).toBeCloseTo(0.0006, 9);
});

it('slows time, and says so, on a machine that is too slow', () => {
  const { pacer, run } = machine(0.0025);
  expect(run(10) / 4000).toBeCloseTo(1, 2);
  expect(pacer.pace).toMatchObject({ realTimeFactor: expect.closeTo(0.4, 2), lagging: true });
});

it('keeps up with slow motion on that machine, and stands still when paused', () => {
  const { pacer, run } = machine(0.0025, 0.1);
  expect(run(10) / 1000).toBeCloseTo(1, 2);
  expect(pacer.pace.lagging).toBe(false);
  pacer.setRate(0);
  expect(run(10)).toBe(0);
});

it('reports a strain that lasts but not a stall, and lets it go slowly', () => {
  const { pacer, run, sleep } = machine(0.0005);
  const stall = () => {
    sleep(0.6);
    run(0.01);
    return pacer.pace;
  };
  expect(stall()).toMatchObject({ lagging: true, strained: false });
  stall();
  expect(stall().strained).toBe(true);
  run(1);
  expect(pacer.pace).toMatchObject({ lagging: false, strained: true });
  run(3);
  expect(pacer.pace.strained).toBe(false);
});

it('does not make up for a long sleep', () => {
  const { run, sleep } = machine(0.0001);
  sleep(60);
  expect(run(1)).toBeLessThanOrEqual(1100);
});
