// Roll stiffness and understeer. A fault goes into the simulated car alone.

import { expect, it } from 'vitest';
import { flatWorld } from '../src/index.ts';
import { buggyText, EVERY_PART, readCar } from '../src/vehicle/suspension/testing/buggy.ts';
import { runGroup } from './groups.ts';
import { failures } from './testing/cars.ts';

const FITTED = readCar(buggyText(EVERY_PART));

async function caught(group, settings = {}) {
  const simulated = { ...FITTED, settings: { ...FITTED.settings, ...settings } };
  const checks = await runGroup(group, { model: FITTED, simulated, engine: 'exact' }, flatWorld);
  expect(checks.filter((check) => !check.wasMeasured)).toEqual([]);
  return failures(checks);
}

it.each(['heave', 'roll', 'understeer'])(
  'a car with every kind of part passes %s',
  async (group) => {
    expect(await caught(group)).toEqual([]);
  },
);

it('roll catches a bar that is 10 % too stiff', async () => {
  const { suspension } = FITTED.settings;
  const bars = suspension.bars.map((bar) => ({ ...bar, stiffness: 1.1 * bar.stiffness }));
  expect(await caught('roll', { suspension: { ...suspension, bars } })).toEqual(['roll.stiffness']);
});

it('understeer catches tyres with 10 % too little cornering stiffness', async () => {
  const [tyre] = FITTED.settings.tyres;
  const fit = { ...tyre.fit, coefficients: { ...tyre.fit.coefficients, LKY: 0.9 } };
  expect(await caught('understeer', { tyres: [{ ...tyre, fit }] })).toEqual([
    'understeer.gradient',
  ]);
});
