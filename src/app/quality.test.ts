import { expect, it } from 'vitest';
import { bestLevel, cheaperLevel, FrameWatch, pixelRatioFor } from './quality.ts';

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
  expect(pixelRatioFor(bestLevel('full'), 1920 * 1080, 2)).toBe(2);
  expect(pixelRatioFor(bestLevel('light'), 3200 * 1800, 1)).toBe(0.5);
  expect(pixelRatioFor(bestLevel('light'), 800 * 450, 1)).toBe(1);
});

it('goes down only through levels that change the picture', () => {
  const descent = (screen) => {
    const steps = [];
    let level = bestLevel('full');
    while ((level = cheaperLevel(level, Math.min(screen, level.pixels)))) steps.push(level.quality);
    return steps;
  };
  expect(descent(3840 * 2160)).toEqual(['full', 'light', 'light', 'light']);
  expect(descent(1920 * 1080)).toEqual(['light', 'light', 'light']);
  expect(descent(640 * 360)).toEqual(['light']);
});
