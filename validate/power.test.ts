// Braking and power. A fault goes into the simulated car alone, never into the prediction.

import { describe, expect, it } from 'vitest';
import { flatWorld } from '../src/index.ts';
import { reframeModel } from '../src/model/testing/transform.ts';
import { runGroup } from './groups.ts';
import { failures, SMALL_BUGGY, withChassis } from './testing/cars.ts';

/** The checks that fail by their figures, and not because the test was given up. */
async function caught(group, simulated, model = SMALL_BUGGY) {
  const checks = await runGroup(group, { model, simulated, engine: 'exact' }, flatWorld);
  expect(checks.filter((check) => !check.wasMeasured)).toEqual([]);
  return failures(checks);
}

const { aero, tyres, power } = SMALL_BUGGY.settings;
const withSettings = (settings) => ({
  ...SMALL_BUGGY,
  settings: { ...SMALL_BUGGY.settings, ...settings },
});

describe('braking', () => {
  it('passes a car with other names, frames and axes', async () => {
    const stranger = reframeModel(SMALL_BUGGY, 2);
    expect(await caught('braking', stranger, stranger)).toEqual([]);
  });

  it('catches a centre of mass that is 3 mm too high', async () => {
    const tall = withChassis(SMALL_BUGGY, ({ com: [x, y, z] }) => ({ com: [x, y, z + 0.003] }));
    expect(await caught('braking', tall)).toEqual(['braking.load-transfer']);
  });

  it('catches tyres with 2 % too much grip', async () => {
    const sticky = tyres.map((tyre) => ({ ...tyre, grip: 1.02 * tyre.grip! }));
    expect(await caught('braking', withSettings({ tyres: sticky }))).toEqual(['braking.distance']);
  });
});

describe('power', () => {
  it.each([
    ['an engine, in other frames', reframeModel(SMALL_BUGGY, 2)],
    ['a motor', withSettings({ power: { motor: {} } })],
    ['hub motors', withSettings({ power: {} })],
  ])('passes a car with %s', async (_, model) => {
    expect(await caught('power', model, model)).toEqual([]);
  });

  it('catches 4 % too much drag', async () => {
    const blunt = withSettings({ aero: { ...aero, dragArea: 1.04 * aero.dragArea! } });
    expect(await caught('power', blunt)).toEqual(['power.coast-down', 'power.top-speed']);
  });

  it('catches gears that lose 2 % less than they should', async () => {
    const gearbox = { ...power!.gearbox, efficiency: power!.gearbox!.efficiency! + 0.02 };
    expect(await caught('power', withSettings({ power: { ...power, gearbox } }))).toEqual([
      'power.energy',
    ]);
  });
});
