import { describe, expect, it } from 'vitest';
import { NO_INPUT } from '../input.ts';
import { Drag } from './drag.ts';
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

it('drag is ½·ρ·CdA·v² against the root body’s velocity', () => {
  const rig = new Rig([1]);
  rig.motion.velocity.set([12, -16, 0, 9, 9, 9]);
  const { force } = rig.loadsFrom((out) => new Drag({ dragArea: 2 }, 1.25).apply(rig.motion, out));
  expect([...force]).toEqual([-0.6 * 500, 0.8 * 500, 0, 0, 0, 0]);
});
