// The manual's first car, put together from the page itself.

import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { ENGINE_NAMES } from '../engine/engine.ts';
import { readRobot } from './xacro/read.ts';
import { assemble } from '../kinematics/assemble.ts';
import { takeCensus } from '../model/census.ts';
import { createSimulation } from '../sim/simulation.ts';
import { describeVehicle } from '../vehicle/describe/describe.ts';

const page = readFileSync(new URL('../../docs/first-car.md', import.meta.url), 'utf8');
const text = [...page.matchAll(/```xml\n([^]*?)```/g)].map(([, block]) => block).join('');
const { model } = readRobot('car.xacro', { read: () => Buffer.from(text), find: () => undefined });
const jointIndex = (name) => model.joints.findIndex((joint) => joint.name === name);

it('is the car that the page says', () => {
  const { wheels, warnings } = describeVehicle(model);
  expect(takeCensus(model)).toMatchObject({ loops: 5, mass: 400 });
  expect([wheels.length, ...model.warnings, ...warnings]).toEqual([4]);
  const { coordinates } = assemble(model, new Map([[jointIndex('left_kingpin'), 0.3]]));
  expect(coordinates[jointIndex('right_kingpin')]).toBeCloseTo(0.27, 2);
});

it.each(ENGINE_NAMES)('stands as drawn and drives to the left on %s', async (engine) => {
  const car = await createSimulation(model, { engine });
  onTestFinished(() => car.dispose());
  car.step(1500);
  const poses = car.linkPoses();
  for (const joint of ['front_left_spin', 'rear_right_spin']) {
    const rise = poses[jointIndex(joint) + 1].position[2] - poses[0].position[2];
    expect(Math.abs(rise)).toBeLessThan(0.015);
  }
  car.setInput({ throttle: 0.2, steer: 0.5 });
  car.step(3000);
  const { speed, angularVelocity, upright, maxLoopError } = car.telemetry();
  expect(speed).toBeGreaterThan(2);
  expect(angularVelocity[2]).toBeGreaterThan(0.2);
  expect(upright).toBe(true);
  expect(maxLoopError).toBeLessThan(1e-4);
});
