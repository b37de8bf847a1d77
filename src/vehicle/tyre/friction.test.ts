import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TIME_STEP } from '../../engine/engine.ts';
import { fromRpy, rotate } from '../../math/quat.ts';
import { DEGREE, GRAVITY } from '../../math/scalar.ts';
import { distance, length, readVec3, scale, type Vec3 } from '../../math/vec3.ts';
import { groundOf, LEVEL, LOADED_RADIUS, Rig, TYRE } from './testing/rig.ts';

const PEAK = TYRE.grip * TYRE.ratedLoad;
const C = 2 - (2 * Math.asin(TYRE.slidingGrip)) / Math.PI;
const B = Math.tan(Math.PI / (2 * C));
const curve = (slip: number) => PEAK * Math.sin(C * Math.atan(B * slip));

function rolling(ratio: number, angle: number, speed = 10, rig = new Rig()): Rig {
  const spin = (speed + ratio * Math.abs(speed)) / LOADED_RADIUS;
  return rig.move([speed, Math.abs(speed) * Math.tan(angle), 0], [0, spin, 0]);
}

describe('steady slip', () => {
  test.each([2, 60, -10])('follows the Magic Formula at %f m/s', (speed) => {
    for (const slip of [-4, -1, 0.01, 0.4, 1, 2, 9]) {
      const steps = Math.ceil(8000 / Math.abs(speed));
      const driven = rolling(slip * TYRE.peakSlipRatio, 0, speed).drive(steps);
      expect(driven.force[0]).toBeCloseTo(curve(slip), 1);
      const angle = Math.atan(slip * Math.tan(TYRE.peakSlipAngle));
      const turned = rolling(0, angle, speed).drive(steps);
      expect(turned.force[1]).toBeCloseTo(-curve(slip), 1);
      expect(turned.slipAngle).toBeCloseTo(angle, 9);
    }
  });

  test('peaks at the given slip and falls to the sliding grip', () => {
    expect(rolling(TYRE.peakSlipRatio, 0).drive(500).force[0]).toBeCloseTo(PEAK, 3);
    expect(rolling(1000, 0).drive(500).force[0]).toBeCloseTo(TYRE.slidingGrip * PEAK, 0);
  });

  test('shares one limit between braking and cornering', () => {
    const angle = Math.atan(0.8 * Math.tan(TYRE.peakSlipAngle));
    const report = rolling(-0.6 * TYRE.peakSlipRatio, angle).drive(1000);
    expect(distance(report.force, [-0.6 * PEAK, -0.8 * PEAK, TYRE.ratedLoad])).toBeLessThan(1e-3);
    expect(report.slip).toBeCloseTo(1, 9);
  });

  test.each([10, 45, 89])('a locked wheel sliding at %i° is pushed straight back', (degrees) => {
    const { force } = rolling(-1, degrees * DEGREE).drive(500);
    expect(Math.abs(Math.atan2(-force[1], -force[0]) / DEGREE - degrees)).toBeLessThan(0.2);
  });

  test('grip falls with load, and scales with the surface', () => {
    const height = TYRE.radius - (2 * TYRE.ratedLoad) / TYRE.radialStiffness;
    const ground = groundOf(() => 0, { name: 'mud', grip: 0.5, rollingResistance: 1 });
    const rig = new Rig({ ground }).place([0, 0, height]);
    const report = rig
      .move([10, 10 * Math.tan(TYRE.peakSlipAngle), 0], [0, 10 / height, 0])
      .drive(1000);
    expect(report.force[1]).toBeCloseTo(-0.5 * 2 * PEAK * (1 - TYRE.loadSensitivity), 3);
    expect(report.surface).toBe('mud');
  });
});

test.each([1, 5, 20])('side force builds over the relaxation length at %i m/s', (speed) => {
  const angle = 1e-3;
  const cornering = (PEAK * B * C) / Math.tan(TYRE.peakSlipAngle);
  const relaxation = cornering / TYRE.lateralStiffness;
  const rig = rolling(0, angle, speed, new Rig({ tyre: { lateralDamping: 0 } }));
  const steps = Math.round(relaxation / speed / TIME_STEP);
  const expected = 1 - Math.exp((-steps * TIME_STEP * speed) / relaxation);
  expect(Math.abs(rig.drive(steps).force[1] / (-cornering * angle) - expected)).toBeLessThan(0.01);
});

describe('at a standstill', () => {
  test('the tyre is a linear spring', () => {
    const rig = new Rig();
    rig.move([0, 0.01, 0], [0, 0.005 / LOADED_RADIUS, 0]).drive(1000);
    const { force } = rig.move([0, 0, 0]).drive(1000);
    expect(force[0]).toBeCloseTo(0.005 * TYRE.longitudinalStiffness, 6);
    expect(force[1]).toBeCloseTo(-0.01 * TYRE.lateralStiffness, 6);
  });

  test('dragged slowly it lets go at its peak', () => {
    expect(new Rig().move([0, 0.01, 0]).drive(5000).force[1]).toBeCloseTo(-PEAK, 3);
  });

  test.each([0, 90])('a locked wheel heading %i° from uphill holds on 20°, in noise', (heading) => {
    const slope = 20 * DEGREE;
    const rig = new Rig({ ground: groundOf((x) => x * Math.tan(slope)), mass: 225 });
    const normal: Vec3 = [-Math.sin(slope), 0, Math.cos(slope)];
    rig.place(scale(normal, 0.39), [heading === 0 ? 0 : -slope, 0, heading * DEGREE]);
    for (let i = 0; i < 10000; i++) rig.fall(false);
    const start = readVec3(rig.motion.position, 0);
    const { position, velocity } = rig.motion;
    const noise = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), {
      seed: 1,
      numRuns: 180000,
    });
    for (let step = 0; step < 60000; step++) {
      velocity[2] -= GRAVITY * TIME_STEP;
      const errors = noise.slice(3 * step, 3 * step + 3).map((n) => n * 1e-7);
      for (let i = 0; i < 3; i++) {
        velocity[i] += (rig.loads.force[i] / rig.mass) * TIME_STEP;
        position[i] += velocity[i] * TIME_STEP;
        velocity[i] += errors[i];
      }
      rig.measure();
      for (let i = 0; i < 3; i++) velocity[i] -= errors[i];
    }
    expect(distance(readVec3(position, 0), start)).toBeLessThan(0.001);
  });

  test('a slip plate takes no force and leaves no deflection', () => {
    const rig = new Rig();
    expect(rig.move([0, 0.01, 0]).drive(500).force[1]).toBeLessThan(-500);
    rig.standOn(groundOf(() => 0, { name: 'plate', grip: 0, rollingResistance: 0 }));
    expect(distance(rig.drive().force, [0, 0, TYRE.ratedLoad])).toBeLessThan(1e-9);
    rig.standOn(LEVEL);
    expect(length(rig.move([0, 0, 0]).drive().force)).toBeCloseTo(TYRE.ratedLoad, 6);
  });
});

test('whatever is done to it, friction never gives back more work than it took', () => {
  const number = (limit: number) =>
    fc.integer({ min: -1000, max: 1000 }).map((n) => limit * (n / 1000) ** 3);
  const phase = fc.tuple(number(5), number(5), number(20), number(9000), number(3), fc.nat(40));
  fc.assert(
    fc.property(fc.array(phase, { minLength: 20, maxLength: 40 }), (phases) => {
      const rig = new Rig({ inertia: 12 * TYRE.radius ** 2, tyre: { radialDamping: 0 } });
      let taken = 0;
      for (const [slipX, slipY, speed, load, yaw, steps] of phases) {
        const height = TYRE.radius - Math.abs(load) / TYRE.radialStiffness;
        const turn = fromRpy([0, 0, yaw]);
        rig.place([0, 0, height], [0, 0, yaw]);
        rig.move(rotate(turn, [speed, slipY, 0]), rotate(turn, [0, (speed - slipX) / height, 0]));
        for (let i = 0; i < steps; i++) {
          const { longitudinalForce, lateralForce } = rig.measure();
          taken -= (longitudinalForce * slipX + lateralForce * slipY) * TIME_STEP;
        }
        expect(length(readVec3(rig.fields.strain, 0)) ** 2 / 2).toBeLessThanOrEqual(taken + 1e-9);
      }
    }),
    { seed: 2, numRuns: 200 },
  );
});
