import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromAxisAngle, fromRpy, multiply, rotate } from '../../math/quat.ts';
import { distance, readVec3, scale, UNIT_X } from '../../math/vec3.ts';
import { implicitDampersOf } from '../joint-figures.ts';
import { createRig, slides } from './testing/rig.ts';

describe('joint springs', () => {
  it('follow the step response of a damped oscillator', () => {
    const model = slides({ stiffness: 20000, springRest: 0.15, damping: 1200 });
    const rig = createRig(model, { inertias: [200] });
    rig.run(0.33);
    const [decay, ring] = [3, Math.sqrt(100 - 9)];
    const swing = Math.cos(ring * 0.33) + (decay / ring) * Math.sin(ring * 0.33);
    expect(rig.fields.jointPosition[0]).toBeCloseTo(
      0.15 * (1 - Math.exp(-decay * 0.33) * swing),
      3,
    );
  });

  it('leave a damper that is too stiff to the engine, but not its spring', () => {
    const joints = [690, 710].map((damping) => ({ damping, stiffness: 10, springRest: 1 }));
    const rig = createRig(slides(...joints), { inertias: [1, 1] });
    rig.fields.jointVelocity.fill(2);
    const loads = rig.loads();
    expect(implicitDampersOf(rig.design, rig.conditions)).toEqual([1]);
    expect([...loads.jointEffort]).toEqual([10 - 1380, 10]);
  });
});

describe('a ball spring', () => {
  const angle = fc.double({ min: -3, max: 3, noNaN: true });
  const turn = fc.tuple(angle, angle, angle).map(fromRpy);

  it('pulls back with stiffness times angle, whatever the frames and quaternion signs', () => {
    const property = fc.property(turn, turn, turn, turn, angle, (parent, frame, rest, aim, by) => {
      const origin = { position: [0, 0, 0] as const, quaternion: frame };
      const model = slides({ type: 'spherical', springRest: rest, stiffness: 40 });
      const rig = createRig({ ...model, joints: [{ ...model.joints[0], origin }] });
      const axis = rotate(aim, UNIT_X);
      const child = multiply(fromAxisAngle(axis, by), multiply(parent, multiply(frame, rest)));
      for (const sign of [1, -1]) {
        rig.fields.rotation.set([...parent, ...child.map((part) => sign * part)]);
        const { torque } = rig.loads();
        expect(distance(readVec3(torque, 3), scale(axis, -40 * by))).toBeLessThan(1e-9);
        expect(distance(readVec3(torque, 0), scale(axis, 40 * by))).toBeLessThan(1e-9);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    [1, 5],
    [0.001, 0.7],
  ])('damps the relative spin, on %f kg·m² with %f N·m·s', (inertia, damping) => {
    const rig = createRig(slides({ type: 'spherical', damping: 5 }), { inertias: [inertia] });
    rig.fields.angularVelocity.set([1, 1, 1, 1, 3, 0]);
    const { torque } = rig.loads();
    expect(distance(readVec3(torque, 3), scale([0, -2, 1], damping))).toBeLessThan(1e-12);
  });
});

describe.each([
  ['upper', 1],
  ['lower', -1],
] as const)('a stop before the %s limit', (limit, inward) => {
  const model = slides({ lower: -0.1, upper: 0.1 });
  const stops = [{ joint: 0, limit, length: 0.04, force: 8000 }];
  const bench = () =>
    createRig({ ...model, settings: { ...model.settings, stops } }, { inertias: [100] });
  const pushAt = (position, speed) => {
    const rig = bench();
    rig.fields.jointPosition[0] = inward * position;
    rig.fields.jointVelocity[0] = inward * speed;
    return -inward * rig.loads().jointEffort[0];
  };

  it('rises from nothing at first touch to its force at the limit', () => {
    expect(pushAt(0.059, 5)).toBeCloseTo(0, 9);
    expect(pushAt(0.08, 0)).toBeCloseTo(8000 * (0.05 + 0.9 / 8), 6);
    expect(pushAt(0.1, 0)).toBeCloseTo(8000, 6);
  });

  it('never pulls', () => {
    expect(pushAt(0.09, -50)).toBeCloseTo(0, 9);
  });

  it('throws a mass back with the restitution of a Hunt-Crossley contact', () => {
    const rig = bench();
    rig.fields.jointVelocity[0] = inward;
    rig.run(0.3);
    // With F = f(x)·(1 + a·v), a·v - ln(1 + a·v) is the same going in and coming out.
    const invariant = (speed) => 0.25 * speed - Math.log(1 + 0.25 * speed);
    const leaving = inward * rig.fields.jointVelocity[0];
    expect(leaving).toBeLessThan(0);
    expect(invariant(leaving) / invariant(1)).toBeCloseTo(1, 1);
  });
});
