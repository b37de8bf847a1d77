import { expect, it } from 'vitest';
import { FrameWatch, pixelRatioFor } from './quality.ts';

function provesSlow(intervals) {
  const watch = new FrameWatch();
  return intervals.some((interval) => watch.provesSlow(interval));
}

const frames = (count, rate) => Array(count).fill(1 / rate);

it('finds a slow card, and is not misled by a stall or a 30 Hz screen', () => {
  expect(provesSlow(frames(50, 20))).toBe(true);
  expect(provesSlow(frames(5, 0.5))).toBe(true);
  expect(provesSlow(frames(300, 30))).toBe(false);
  expect(provesSlow([3, 0.5, ...frames(300, 60)])).toBe(false);
});

it('draws fewer pixels at light quality on a large screen only', () => {
  expect(pixelRatioFor('full', 1920 * 1080, 2)).toBe(2);
  expect(pixelRatioFor('light', 3200 * 1800, 1)).toBe(0.5);
  expect(pixelRatioFor('light', 800 * 450, 1)).toBe(1);
});
