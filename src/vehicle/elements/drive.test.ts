import { describe, expect, it } from 'vitest';
import { scale } from '../../math/vec3.ts';
import { cart, DISC, tyreShape } from '../describe/testing/cart.ts';
import { addHubMotors } from './drive.ts';
import { createRig } from './testing/rig.ts';

const PARAMETERS = { torque: 2000, power: 60000, frontShare: 0.4, topSpeed: 40, reverseSpeed: 6 };
// The right-hand joints point the other way.
const FORWARD = [1, -1, 1, -1];

function bench(inertias) {
  const wheel = { ...DISC, collisions: [tyreShape(0.4, 0.25)] };
  const model = cart({ wheel, settings: { drive: PARAMETERS } });
  // Each wheel has a fixed joint and then its hub.
  const joints = model.joints.map((joint, i) => ({
    ...joint,
    axis: scale(joint.axis, FORWARD[i >> 1]),
  }));
  const stage = (step, commands) => addHubMotors(step, step.read(step.figures.hubMotors), commands);
  return createRig({ ...model, joints }, { inertias, stage });
}

function torquesAt(spins, input) {
  const rig = bench([2, 2, 2, 2]);
  rig.fields.jointVelocity.set(spins.map((spin, i) => spin * FORWARD[i]));
  return [...rig.loads(input).jointEffort].map((effort, i) => FORWARD[i] * effort);
}

describe('the drive', () => {
  it('gives its torque at low speed, by throttle and gear', () => {
    expect(torquesAt([5, 5, 5, 5], { throttle: 0.5 })).toEqual([200, 200, 300, 300]);
    expect(torquesAt([0, 0, 0, 0], { throttle: 1, reverse: true })).toEqual([
      -400, -400, -600, -600,
    ]);
  });

  it('gives its power at high speed, with equal torque left and right', () => {
    const spins = [50, 55, 60, 80];
    const torques = torquesAt(spins, { throttle: 1 });
    expect(torques.reduce((total, torque, i) => total + torque * spins[i], 0)).toBeCloseTo(
      60000,
      6,
    );
    expect(torques[2]).toBe(torques[3]);
  });

  it.each([
    [2, false, 100],
    [2, true, -15],
    [0.02, false, 100],
    [0.02, true, -15],
  ])('brings a free wheel of %f kg·m² to its top speed and no more', (inertia, reverse, top) => {
    const rig = bench([inertia, 1e9, inertia, 1e9]);
    rig.run(3, { throttle: 1, reverse });
    expect(rig.fields.jointVelocity[0]).toBeCloseTo(top, 3);
    expect(rig.fields.jointVelocity[2]).toBeCloseTo(top, 3);
  });
});

it('the handbrake takes the drive off the rear hubs', () => {
  expect(torquesAt([5, 5, 5, 5], { throttle: 0.5, handbrake: 1 }).map(Math.abs)).toEqual([
    200, 200, 0, 0,
  ]);
});
