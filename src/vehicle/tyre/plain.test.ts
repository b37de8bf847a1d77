import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readTir } from '../../formats/tir.ts';
import { DEGREE } from '../../math/scalar.ts';
import { dot, readVec3, scale } from '../../math/vec3.ts';
import { SURFACES } from '../../world/surfaces.ts';
import { TIR } from '../suspension/testing/buggy.ts';
import { steadyTyre } from './steady.ts';
import { groundOf, LOADED_RADIUS, Rig, TYRE, tyreWith } from './testing/rig.ts';

const ROLLING = { load: TYRE.ratedLoad, slipRatio: 0, slipAngle: 0, camber: 0 };
const LIVELY = { camberCoefficient: 0.9, pneumaticTrail: 0.03 };

function forces(changes, slips, surface = SURFACES.tarmac) {
  return steadyTyre(tyreWith(changes), 'left', surface)({ ...ROLLING, ...slips });
}

describe('a tyre from plain numbers', () => {
  const rally = { grip: 1.2, peakSlipAngle: 0.122, slidingGrip: 0.84, corneringCoefficient: 24.3 };

  test.each([
    [2, 0.75],
    [7, 1.2],
    [37, 1.06],
  ])('for rallying has at %i° a grip of %f', (angle, grip) => {
    expect(forces(rally, { slipAngle: angle * DEGREE }).fy / -TYRE.ratedLoad).toBeCloseTo(grip, 2);
  });

  test('has the stiffnesses and the trail that it is given', () => {
    const { fy, mz } = forces({ ...rally, ...LIVELY }, { slipAngle: 1e-5 });
    expect(fy / (-1e-5 * TYRE.ratedLoad)).toBeCloseTo(24.3, 3);
    expect(mz / -fy).toBeCloseTo(0.03, 4);
    expect(forces(LIVELY, { camber: 0.01 }).fy / (-0.01 * TYRE.ratedLoad)).toBeCloseTo(0.9, 3);
  });

  test('loses its aligning moment at the peak, and its camber thrust when locked', () => {
    expect(forces(LIVELY, { slipAngle: TYRE.peakSlipAngle }).mz).toBeCloseTo(0, 6);
    expect(forces(LIVELY, { camber: 0.1, slipRatio: -1 }).fy).toBeCloseTo(0, 6);
  });

  test('refuses a cornering coefficient that no curve has', () => {
    expect(() => tyreWith({ corneringCoefficient: 5 })).toThrow(/"5" must be from \d/);
  });

  test.each([10, -10])(
    'at %i m/s is pushed towards its lean, and never gives out power',
    (speed) => {
      const axis = [0, Math.cos(0.2), Math.sin(0.2)];
      // Side speeds on both sides of the one at which the thrust is nil.
      for (const side of [0, -0.02, -0.05, -0.08, -0.11, -0.3]) {
        const rig = new Rig({ tyre: LIVELY }).place([0, 0, 0.375], [0.2, 0, 0]);
        const spin = scale(axis, speed / 0.377);
        const report = rig.move([speed, side, 0], spin).drive(600);
        const [force, torque] = [readVec3(rig.loads.force, 0), readVec3(rig.loads.torque, 0)];
        // Less the work of the other slip, which would hide a gain.
        const along = -report.longitudinalForce * report.slipRatio * Math.abs(speed);
        expect(dot(force, [speed, side, 0]) + dot(torque, spin) - along).toBeLessThan(1e-6);
        expect(side < 0 || report.lateralForce < -100).toBe(true);
      }
    },
  );
});

describe.each([
  ['plain', {}],
  ['fitted', { fit: readTir(readFileSync(TIR), 'a.tir').fit }],
])('a %s tyre', (_, changes) => {
  const curveOn = (surface) => {
    const tyre = steadyTyre(tyreWith(changes), 'left', surface);
    return (slip) => tyre({ ...ROLLING, slipRatio: slip * surface.peakSlip }).fx / surface.grip;
  };

  test.each(Object.values(SURFACES))('has on $name its grip, peak and fall-off', (surface) => {
    const [own, tarmac] = [curveOn(surface), curveOn(SURFACES.tarmac)];
    const peak = tyreWith(changes).peakSlipRatio;
    expect(own(0.5 * peak)).toBeCloseTo(tarmac(0.5 * peak), 3);
    expect((own(peak) - own(1)) / (tarmac(peak) - tarmac(1))).toBeCloseTo(surface.fallOff, 2);
  });
});

test('a wheel takes up each surface as it comes', () => {
  const rig = new Rig().move([10, 1, 0], [0, 10 / LOADED_RADIUS, 0]);
  for (const surface of [SURFACES.ice, { name: 'own', grip: 0.9, rollingResistance: 1 }]) {
    rig.standOn(groundOf(() => 0, surface));
    const expected = forces({}, { slipAngle: Math.atan(0.1) }, surface).fy;
    expect(rig.drive(800).lateralForce).toBeCloseTo(expected, 2);
  }
});
