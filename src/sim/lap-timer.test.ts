import { expect, it } from 'vitest';
import { ringTrack } from '../vehicle/driving/testing/ring.ts';
import { LapTimer } from './lap-timer.ts';

const RADIUS = 100;
const INTERVAL = 0.02;

/** A point that goes round the ring. Angles are in laps. */
function runner() {
  const timer = new LapTimer(ringTrack(RADIUS));
  let [time, laps] = [0, 0];
  const report = (radius) => {
    const angle = 2 * Math.PI * laps;
    timer.moveTo([radius * Math.cos(angle), radius * Math.sin(angle), 0], time);
  };
  report(RADIUS);
  return {
    timer,
    run(by, seconds, radius = RADIUS) {
      const count = Math.round(seconds / INTERVAL);
      for (let i = 0; i < count; i++) {
        time += INTERVAL;
        laps += by / count;
        report(radius);
      }
      return timer.read();
    },
    jump(by) {
      laps += by;
      timer.reset();
    },
  };
}

it('starts as the car moves off, and keeps the last and the best lap', () => {
  const { run } = runner();
  expect(run(0, 5)).toEqual({ completed: 0, cut: false });
  run(2, 60);
  const { completed, last, best, current } = run(1.5, 60);
  expect(completed).toBe(3);
  expect(best).toBeCloseTo(30, 3);
  expect(last).toBeCloseTo(40, 3);
  expect(current).toBeCloseTo(20, 1);
});

it('counts neither a short cut, nor rocking over the line, nor a lap the wrong way', () => {
  const cutter = runner();
  cutter.run(0.3, 10);
  cutter.run(0.3, 5, RADIUS / 2);
  expect(cutter.run(0.1, 3).cut).toBe(true);
  expect(cutter.run(0.4, 12)).toMatchObject({ completed: 0, cut: false });
  expect(cutter.run(1, 30).completed).toBe(1);

  const { run } = runner();
  for (const by of [0.02, -0.04, 0.04, -1.04, 0.04]) run(by, 10);
  expect(run(0, 1).completed).toBe(0);
});

it('keeps a lap through a reset nearby, and drops it after one far ahead', () => {
  const { run, jump } = runner();
  run(0.5, 15);
  jump(0.005);
  expect(run(0.6, 18).completed).toBe(1);
  jump(0.5);
  expect(run(0.1, 3).current).toBeUndefined();
  expect(run(0.5, 15).completed).toBe(1);
});
