import { expect, it } from 'vitest';
import { GamepadReader } from './gamepad.ts';

function pad(axes, values = {}) {
  const buttons = Array.from({ length: 17 }, (_, i) => ({
    value: values[i] ?? 0,
    pressed: values[i] > 0.5,
  }));
  return { axes, buttons };
}

it('reads sticks and triggers as analogue, past their dead zones', () => {
  const read = (...given) => new GamepadReader().read(pad(...given)).intent;
  expect(Object.values(read([0.1, 0, 0, 0], { 7: 0.02 }))).toEqual([0, 0, 0, 0]);
  expect(read([-1, 0, 0, 0], { 0: 1, 6: 1 })).toEqual({
    forward: 0,
    back: 1,
    steer: 1,
    handbrake: 1,
  });
  const half = read([0.5, 0, 0, 0], { 7: 0.5 });
  expect(half.forward).toBeCloseTo(0.5, 1);
  expect(half.steer).toBeLessThan(-0.2);
  expect(half.steer).toBeGreaterThan(-0.5);
});

it('reports a press once, and lets go when the pad is unplugged', () => {
  const reader = new GamepadReader();
  const held = pad([1, 0, 0, 0], { 3: 1 });
  expect([reader.read(held).pressed, reader.read(held).pressed]).toEqual([['Y'], []]);
  expect(Object.values(reader.read().intent)).toEqual([0, 0, 0, 0]);
});
