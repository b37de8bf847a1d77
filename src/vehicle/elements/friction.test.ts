import { describe, expect, it } from 'vitest';
import { NO_INPUT } from '../input.ts';
import { Brakes } from './brakes.ts';
import { JointFriction } from './friction.ts';
import { joint, Rig } from './testing/rig.ts';

function block(mass, limit) {
  const rig = new Rig([mass]);
  const friction = new JointFriction([joint({ friction: limit })], rig.inertias, []);
  const push = (seconds, force) =>
    rig.run(seconds, (loads) => {
      loads.jointEffort[0] = force;
      friction.apply(rig.motion, loads);
    });
  return { motion: rig.motion, friction, push };
}

describe.each([0.001, 2, 500])('friction on %f kg', (mass) => {
  it('holds 95 % of its limit without creep', () => {
    const { motion, push } = block(mass, 10 * mass);
    push(1, 9.5 * mass);
    const settled = motion.jointPosition[0];
    push(10, 9.5 * mass);
    expect(Math.abs(motion.jointPosition[0] - settled)).toBeLessThan(1e-12);
  });

  it('yields to more than its limit, with the difference left to accelerate', () => {
    const { motion, push } = block(mass, 10 * mass);
    push(2, -15 * mass);
    expect(motion.jointVelocity[0]).toBeCloseTo(-10, 1);
  });

  it('stops a slide in v² / 2a, and stays stopped', () => {
    const { motion, push } = block(mass, 10 * mass);
    motion.jointVelocity[0] = 10;
    push(1.2, 0);
    expect(motion.jointPosition[0]).toBeCloseTo(5, 1);
    expect(Math.abs(motion.jointVelocity[0])).toBeLessThan(1e-9);
  });

  it('holds where it is put after a reset', () => {
    const { motion, friction, push } = block(mass, 10 * mass);
    motion.jointPosition[0] = 3;
    friction.reset(motion);
    push(0.1, 0);
    expect(motion.jointPosition[0]).toBe(3);
  });
});

describe('brakes', () => {
  const parameters = { torque: 1000, frontShare: 0.6, handbrakeTorque: 500 };
  const clampingOf = (axles, input) => {
    const hubs = axles.map((axle, i) => ({ joint: i, forward: 1, axle, radius: 0.4 }));
    const clamping = new Float64Array(axles.length);
    const brakes = new Brakes(hubs, parameters);
    brakes.press({ ...NO_INPUT, ...input });
    brakes.clamp({ ...NO_INPUT, ...input }, clamping);
    return [...clamping];
  };

  it('share the pedal between the front axle and the others', () => {
    expect(clampingOf([0, 0, 1, 1, 2, 2], { brake: 0.5 })).toEqual([150, 150, 50, 50, 50, 50]);
    expect(clampingOf([0, 0], { brake: 1 })).toEqual([500, 500]);
  });

  it('put the handbrake on the last axle alone', () => {
    expect(clampingOf([0, 0, 1, 1, 2, 2], { handbrake: 1 })).toEqual([0, 0, 0, 0, 250, 250]);
  });
});
