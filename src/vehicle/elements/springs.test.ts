import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromAxisAngle, fromRpy, multiply, rotate } from '../../math/quat.ts';
import { distance, readVec3, scale, UNIT_X } from '../../math/vec3.ts';
import { BallSpring } from './ball-spring.ts';
import { JointSprings } from './springs.ts';
import { Stop } from './stop.ts';
import { joint, Rig } from './testing/rig.ts';

describe('joint springs', () => {
  it('follow the step response of a damped oscillator', () => {
    const rig = new Rig([200]);
    const springs = new JointSprings(
      [joint({ stiffness: 20000, springRest: 0.15, damping: 1200 })],
      rig.inertias,
    );
    rig.run(0.33, (loads) => springs.apply(rig.motion, loads));
    const [decay, ring] = [3, Math.sqrt(100 - 9)];
    const swing = Math.cos(ring * 0.33) + (decay / ring) * Math.sin(ring * 0.33);
    expect(rig.motion.jointPosition[0]).toBeCloseTo(
      0.15 * (1 - Math.exp(-decay * 0.33) * swing),
      3,
    );
  });

  it('leave a damper that is too stiff to the engine, but not its spring', () => {
    const rig = new Rig([1, 1]);
    const joints = [690, 710].map((damping) => joint({ damping, stiffness: 10, springRest: 1 }));
    const springs = new JointSprings(joints, rig.inertias);
    rig.motion.jointVelocity.fill(2);
    const loads = rig.loadsFrom((out) => springs.apply(rig.motion, out));
    expect(springs.implicitDampers).toEqual([1]);
    expect([...loads.jointEffort]).toEqual([10 - 1380, 10]);
  });
});

describe('a ball spring', () => {
  const angle = fc.double({ min: -3, max: 3, noNaN: true });
  const turn = fc.tuple(angle, angle, angle).map(fromRpy);

  it('pulls back with stiffness times angle, whatever the frames and quaternion signs', () => {
    const property = fc.property(turn, turn, turn, turn, angle, (parent, frame, rest, aim, by) => {
      const origin = { position: [0, 0, 0] as const, quaternion: frame };
      const ball = joint({ type: 'spherical', origin, springRest: rest, stiffness: 40 });
      const axis = rotate(aim, UNIT_X);
      const child = multiply(fromAxisAngle(axis, by), multiply(parent, multiply(frame, rest)));
      for (const sign of [1, -1]) {
        const rig = new Rig([1]);
        rig.motion.rotation.set([...parent, ...child.map((part) => sign * part)]);
        const { torque } = rig.loadsFrom((out) => new BallSpring(ball, 1).apply(rig.motion, out));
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
    const rig = new Rig([inertia]);
    rig.motion.rotation.set([0, 0, 0, 1, 0, 0, 0, 1]);
    rig.motion.angularVelocity.set([1, 1, 1, 1, 3, 0]);
    const spring = new BallSpring(joint({ type: 'spherical', damping: 5 }), inertia);
    const { torque } = rig.loadsFrom((out) => spring.apply(rig.motion, out));
    expect(distance(readVec3(torque, 3), scale([0, -2, 1], damping))).toBeLessThan(1e-12);
  });
});

describe.each([
  ['upper', 1],
  ['lower', -1],
] as const)('a stop before the %s limit', (limit, inward) => {
  const settings = { joint: 0, limit, length: 0.04, force: 8000 };
  const stop = new Stop(settings, joint({ lower: -0.1, upper: 0.1 }), 0, 100);
  const pushAt = (position, speed) => {
    const { motion } = new Rig([100]);
    motion.jointPosition[0] = inward * position;
    motion.jointVelocity[0] = inward * speed;
    return -inward * stop.effort(motion);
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
    const rig = new Rig([100]);
    rig.motion.jointVelocity[0] = inward;
    rig.run(0.3, (loads) => stop.apply(rig.motion, loads));
    // With F = f(x)·(1 + a·v), a·v - ln(1 + a·v) is the same going in and coming out.
    const invariant = (speed) => 0.25 * speed - Math.log(1 + 0.25 * speed);
    const leaving = inward * rig.motion.jointVelocity[0];
    expect(leaving).toBeLessThan(0);
    expect(invariant(leaving) / invariant(1)).toBeCloseTo(1, 1);
  });
});
