import { describe, expect, it } from 'vitest';
import { TIME_STEP } from '../../engine/engine.ts';
import { strongestDamping } from './stability.ts';
import { addSteering, steeringOf } from './steering.ts';
import { createRig, slides } from './testing/rig.ts';

// Left is the joint's negative direction, and its travel is lopsided.
const STEERING = {
  joint: 0,
  right: 4,
  centre: 1,
  left: -5,
  stiffness: 1000,
  damping: 20,
  effortLimit: 80,
  inputs: [-1, 1],
  curvatures: [-0.2, 0.2],
  followers: [],
};

function bench(overrides = {}) {
  const mostDamping = strongestDamping(0.1, TIME_STEP);
  const steering = steeringOf({ ...STEERING, ...overrides }, (joint) => ({ joint, mostDamping }));
  const rig = createRig(slides({}, {}), {
    inertias: [0.1, 0.1],
    figures: { steering },
    stage: (step, commands) => addSteering(step, steering, commands),
  });
  rig.fields.jointPosition[0] = 1;
  rig.start();
  const hold = (seconds, steer, load = 0) => {
    rig.run(seconds, { steer }, load);
    return rig.fields.jointPosition[0];
  };
  return { motion: rig.fields, hold };
}

describe('the steering servo', () => {
  it('goes to the commanded share of each side’s travel', () => {
    const { hold } = bench();
    expect(hold(1, 0.5)).toBeCloseTo(-2, 6);
    expect(hold(1, -1)).toBeCloseTo(4, 6);
  });

  it('turns from lock to lock in 0.6 s', () => {
    const { motion, hold } = bench();
    hold(0.3, 1);
    expect(motion.jointVelocity[0]).toBeCloseTo(-9 / 0.6, 3);
  });

  it('gives way by load over stiffness, and is overpowered beyond its effort limit', () => {
    const { motion, hold } = bench();
    expect(hold(1, 0, 50)).toBeCloseTo(1.05, 6);
    hold(0.1, 0, 90);
    const speed = motion.jointVelocity[0];
    hold(0.1, 0, 90);
    expect(motion.jointVelocity[0] - speed).toBeCloseTo((10 / 0.1) * 0.1, 6);
  });

  it.each([
    [-1, 0.4],
    [-0.5, 0.2],
    [0.5, -0.3],
  ])('at %f, takes a further joint to the same share of its own table', (steer, expected) => {
    const followers = [{ ...STEERING, joint: 1, coordinates: [0.4, 0, -0.6] }];
    const { motion, hold } = bench({ inputs: [-1, 0, 1], followers });
    hold(1, steer);
    expect(motion.jointPosition[1]).toBeCloseTo(expected, 6);
  });

  it('lets go on null, and takes hold again without a jerk', () => {
    const { motion, hold } = bench();
    motion.jointVelocity[0] = 2;
    expect(hold(1, null)).toBeCloseTo(3, 6);
    expect(hold(0.02, 0)).toBeGreaterThan(3 - 0.02 * 15);
  });

  it('stays stable when asked for more damping than a step can take', () => {
    const { motion, hold } = bench({ damping: 5000, effortLimit: Infinity });
    expect(hold(2, 0.5)).toBeCloseTo(-2, 6);
    expect(Math.abs(motion.jointVelocity[0])).toBeLessThan(1e-6);
  });
});
