import { describe, expect, it } from 'vitest';
import { startCar } from '../../sim/testing/buggy.ts';
import { body } from '../../kinematics/testing/mechanisms.ts';
import { cart } from '../describe/testing/cart.ts';
import { torqueShares } from '../wheel-figures.ts';
import { addBrakes } from './brakes.ts';
import { createRig, slides } from './testing/rig.ts';

function block(mass, limit) {
  const rig = createRig(slides({ friction: limit }), { inertias: [mass] });
  return { motion: rig.fields, push: (seconds, force) => rig.run(seconds, {}, force) };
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

  it('holds where it is put', async () => {
    const model = slides({ friction: 10 * mass, link: body(mass) });
    const nominal = { ...model.nominal, coordinates: [3] };
    const simulation = await startCar({ engine: 'exact' }, { ...model, nominal });
    simulation.step(100);
    expect(simulation.jointPositions()).toEqual([3]);
  });
});

describe('brakes', () => {
  const parameters = { torque: 1000, frontShare: 0.6, handbrakeTorque: 500 };
  const clampingOf = (axles, input) => {
    const rig = createRig(cart({ axles, settings: { brakes: parameters } }), { stage: addBrakes });
    // A hub that spins meets all that its brake can hold.
    rig.fields.jointVelocity.fill(100);
    return [...rig.loads(input).jointEffort].map(Math.abs);
  };

  it('share the pedal between the front axle and the others', () => {
    expect(clampingOf([1.5, 0, -1.5], { brake: 0.5 })).toEqual([150, 150, 50, 50, 50, 50]);
    expect(torqueShares([{ axle: 0 }, { axle: 0 }], parameters.frontShare)).toEqual([0.5, 0.5]);
  });

  it('put the handbrake on the last axle alone', () => {
    expect(clampingOf([1.5, 0, -1.5], { handbrake: 1 })).toEqual([0, 0, 0, 0, 250, 250]);
  });
});
