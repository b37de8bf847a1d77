// Runs each example as a user would, on the built package.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { GRAVITY, sum } from '../src/math/scalar.ts';
import { bundledBuggy } from '../src/sim/testing/buggy.ts';
import { describeVehicle } from '../src/vehicle/describe/describe.ts';

const vehicle = describeVehicle(bundledBuggy());
const weight = vehicle.mass * GRAVITY;

/** The numbers on each line that an example prints. */
function run(name: string, ...args: string[]): number[][] {
  const file = fileURLToPath(new URL(name, import.meta.url));
  const text = execFileSync(process.execPath, ['--import', 'tsx', file, ...args]).toString();
  const lines = text.trim().split('\n');
  return lines.map((line) => (line.match(/-?\d+(\.\d+)?/g) ?? []).map(Number));
}

test('braking stops the car as its tyres allow', () => {
  const [[speed, distance]] = run('braking.ts');
  const { grip, slidingGrip } = vehicle.wheels[0].tyre;
  const friction = speed ** 2 / (2 * GRAVITY * distance);
  expect(friction).toBeLessThan(grip);
  expect(friction).toBeGreaterThan(0.9 * slidingGrip * grip);
});

test('step-steer turns left and loads the outer wheels', () => {
  const rows = run('step-steer.ts').slice(1);
  expect(rows[20][1]).toBeCloseTo(0, 2);
  const [time, yawRate, fl, fr, rl, rr] = rows.at(-1)!;
  expect(time).toBe(2);
  expect(yawRate).toBeGreaterThan(0.1);
  expect(Math.min(fr - fl, rr - rl)).toBeGreaterThan(200);
  expect(sum([fl, fr, rl, rr]) / weight).toBeCloseTo(1, 1);
});

test('speed-bump is felt by every wheel', () => {
  const wheels = run('speed-bump.ts');
  expect(wheels).toHaveLength(4);
  for (const [load, millimetres] of wheels) {
    expect(load).toBeGreaterThan((1.5 * weight) / 4);
    expect(millimetres).toBeGreaterThan(20);
  }
});

test('own-driver follows the track', () => {
  const [[along, offset]] = run('own-driver.ts', '12');
  expect(along).toBeGreaterThan(90);
  expect(offset).toBeLessThan(2);
});

test('rollouts steers past its goal', () => {
  expect(run('rollouts.ts')[0][0]).toBeLessThan(0.5);
});
