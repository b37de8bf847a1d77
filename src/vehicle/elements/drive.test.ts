import { describe, expect, it } from 'vitest';
import { IDENTITY } from '../../math/pose.ts';
import { Body } from '../assists/body.ts';
import { NO_INPUT } from '../input.ts';
import { Air } from './drag.ts';
import { Drive } from './drive.ts';
import { Rig } from './testing/rig.ts';

const PARAMETERS = { torque: 2000, power: 60000, frontShare: 0.4, topSpeed: 40, reverseSpeed: 6 };
// The right-hand joints point the other way.
const HUBS = [0, 1, 2, 3].map((i) => ({
  joint: i,
  forward: i % 2 === 0 ? 1 : -1,
  axle: Math.floor(i / 2),
  radius: 0.4,
}));

function torquesAt(spins, input) {
  const rig = new Rig([2, 2, 2, 2]);
  rig.motion.jointVelocity.set(spins.map((spin, i) => spin * HUBS[i].forward));
  const drive = new Drive(HUBS, PARAMETERS, rig.inertias);
  const loads = rig.loadsFrom((out) => drive.apply(rig.motion, { ...NO_INPUT, ...input }, out));
  return HUBS.map((hub) => hub.forward * loads.jointEffort[hub.joint]);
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
    const rig = new Rig([inertia, 1e9, inertia, 1e9]);
    const drive = new Drive(HUBS, PARAMETERS, rig.inertias);
    rig.run(3, (loads) => drive.apply(rig.motion, { ...NO_INPUT, throttle: 1, reverse }, loads));
    expect(rig.motion.jointVelocity[0]).toBeCloseTo(top, 3);
    expect(rig.motion.jointVelocity[2]).toBeCloseTo(top, 3);
  });
});

it('the handbrake takes the drive off the rear hubs', () => {
  expect(torquesAt([5, 5, 5, 5], { throttle: 0.5, handbrake: 1 }).map(Math.abs)).toEqual([
    200, 200, 0, 0,
  ]);
});

function airLoads(aero, lead) {
  const rig = new Rig([1]);
  rig.motion.velocity.set([12, -16, 0, 9, 9, 9]);
  rig.motion.rotation[3] = 1;
  const body = new Body({ frame: IDENTITY });
  body.follow(rig.motion);
  return rig.loadsFrom((out) => new Air(aero, 1.25, lead).apply(rig.motion, body, out));
}

it('drag is ½·ρ·CdA·v² against the root body’s velocity', () => {
  const { force } = airLoads({ dragArea: 2, downforceArea: 0 }, 0);
  expect([...force]).toEqual([-0.6 * 500, 0.8 * 500, 0, 0, 0, 0]);
});

it('downforce is ½·ρ·ClA·v² of the forward speed, and dips the nose if it acts ahead', () => {
  const { force, torque } = airLoads({ dragArea: 0, downforceArea: 2 }, 0.5);
  expect(force[2]).toBe(-180);
  expect(torque[1]).toBe(90);
});
