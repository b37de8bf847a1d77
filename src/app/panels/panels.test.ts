import { expect, it } from 'vitest';
import { fixed, lapTime, roundUp, significant } from './format.ts';
import { HISTORY_SPAN, RecentReadings } from './history.ts';
import { listedPlaces } from './race.ts';
import { pairWheels } from './suspension.ts';

it('writes figures without a negative zero, a NaN or a sixtieth second', () => {
  expect([fixed(-0.04, 1), fixed(-0.06, 1), fixed(NaN, 1)]).toEqual(['0.0', '-0.1', '–']);
  expect([523.4, 0.523, 0].map(significant)).toEqual(['523', '0.52', '0.0000']);
  expect([59.996, 65.4].map(lapTime)).toEqual(['1:00.00', '1:05.40']);
  expect([0.27, 3, 81].map(roundUp)).toEqual([0.3, 3, 100]);
});

it('keeps a bounded history that spans the plots and ends at the newest reading', () => {
  const history = new RecentReadings();
  for (let step = 0; step <= 20_000; step++) history.add({ telemetry: { time: step / 1000 } });
  const times = history.readings.map(({ telemetry }) => telemetry.time);
  expect(times.at(-1)).toBe(20);
  expect(times[0]).toBeCloseTo(20 - HISTORY_SPAN, 1);
  expect(times.length).toBeLessThan(70 * HISTORY_SPAN);
});

it('lists the leader of a race, and the cars round your own', () => {
  expect(listedPlaces(2, 3)).toEqual([0, 1, 2]);
  expect(listedPlaces(0, 20)).toEqual([0, 1, 2, 3, 4, 5]);
  expect(listedPlaces(10, 20)).toEqual([0, 8, 9, 10, 11, 12]);
  expect(listedPlaces(19, 20)).toEqual([0, 15, 16, 17, 18, 19]);
});

it('pairs wheels across each axle, and leaves a lone wheel alone', () => {
  const wheels = [
    { axle: 0, side: 'left' },
    { axle: 1, side: 'left' },
    { axle: 1, side: 'right' },
  ];
  expect(pairWheels(wheels)).toEqual([[wheels[0]], [wheels[1], wheels[2]]]);
});
