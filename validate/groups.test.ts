// The checks on the level rig. A fault goes into the simulated car alone, never into the prediction.

import { describe, expect, it } from 'vitest';
import { flatWorld } from '../src/index.ts';
import { reframeModel } from '../src/model/testing/transform.ts';
import { ENGINE_NAMES } from '../src/sim/api.ts';
import { cart } from '../src/vehicle/describe/testing/cart.ts';
import { runGroup } from './groups.ts';
import {
  failures,
  SMALL_BUGGY,
  withChassis,
  withMimicRatio,
  withRodLength,
  withSpringRates,
  withTyreRates,
} from './testing/cars.ts';

const run = (group, model, simulated = model, engine = 'exact') =>
  runGroup(group, { model, simulated, engine, bundled: true }, flatWorld);

/** The checks that fail by their figures, and not because the test was given up. */
async function caught(group, simulated, model = SMALL_BUGGY, engine = 'exact') {
  const checks = await run(group, model, simulated, engine);
  expect(checks.filter((check) => !check.wasMeasured)).toEqual([]);
  return failures(checks);
}

const heavier = (model, factor) => withChassis(model, ({ mass }) => ({ mass: factor * mass }));

describe.each(ENGINE_NAMES)('on %s, a car of another size, names, frames and axes', (engine) => {
  const stranger = reframeModel(SMALL_BUGGY, 2);

  it.each(['statics', 'heave', 'steering', 'cornering'])('passes %s', async (group) => {
    expect(await caught(group, stranger, stranger, engine)).toEqual([]);
  });
});

// The checks do not know which engine they are on, so the faults go into the quicker one.

describe('statics', () => {
  it('catches a chassis that is 0.03 % too heavy', async () => {
    expect(await caught('statics', heavier(SMALL_BUGGY, 1.0003))).toEqual(['statics.weight']);
  });

  it('catches a centre of mass that is 0.3 mm too far forward', async () => {
    const nosy = withChassis(SMALL_BUGGY, ({ com: [x, y, z] }) => ({ com: [x + 3e-4, y, z] }));
    expect(await caught('statics', nosy)).toEqual(['statics.front-axle']);
  });

  it('catches tyres that are 0.3 % too stiff', async () => {
    expect(await caught('statics', withTyreRates(SMALL_BUGGY, 1.003))).toEqual([
      'statics.tyre-spring.front',
      'statics.tyre-spring.rear',
    ]);
  });

  it('names the joint of a car that rests on its stops', async () => {
    const checks = await run('statics', heavier(SMALL_BUGGY, 3));
    expect(failures(checks)).toHaveLength(4);
    expect(checks[0].note).toMatch(/buggy\.urdf:\d+: <joint name="\w+_damper_rod_joint">.*stop/);
  });
});

it('heave catches springs that are 20 % too stiff', async () => {
  expect(await caught('heave', withSpringRates(SMALL_BUGGY, 1.2))).toEqual([
    'heave.depth',
    'heave.time',
    'heave.return',
  ]);
});

describe('steering', () => {
  it('catches a rack that is geared 1 % too low', async () => {
    expect(await caught('steering', withMimicRatio(SMALL_BUGGY, 0.99))).toEqual([
      'steering.linkage',
      'steering.rack',
    ]);
  });

  it('catches a tie rod that is 0.5 % too long', async () => {
    expect(await caught('steering', withRodLength(SMALL_BUGGY, 'fr_tie_rod', 1.005))).toEqual([
      'steering.linkage',
      'steering.ackermann',
    ]);
  });

  it('catches a dropped constraint between wheel and rack', async () => {
    const joints = SMALL_BUGGY.joints.map((joint) => ({ ...joint, mimic: undefined }));
    const checks = await run('steering', SMALL_BUGGY, { ...SMALL_BUGGY, joints });
    expect(failures(checks)).toHaveLength(3);
    expect(checks[0].note).toMatch(/the steering joint went 0 % of the way/);
  });
});

it('cornering catches a chassis that is 0.3 % too heavy', async () => {
  const simulated = heavier(SMALL_BUGGY, 1.003);
  expect(await caught('cornering', simulated)).toEqual(['cornering.roll-moment']);
});

it('skips the steering of a car that has no joint for it, and says so', async () => {
  const subject = { model: cart(), simulated: cart(), engine: 'exact' };
  const [check] = await runGroup('steering', subject, flatWorld);
  expect(check).toMatchObject({ verdict: 'skipped', note: 'the car has no steering joint' });
});

it('passes a car whose joints have much dry friction, but not friction that its file lacks', async () => {
  const joints = SMALL_BUGGY.joints.map((joint) =>
    joint.type === 'prismatic' ? { ...joint, friction: 5 } : joint,
  );
  const sticky = { ...SMALL_BUGGY, joints };
  expect(await caught('heave', sticky, sticky)).toEqual([]);
  expect(failures(await run('heave', SMALL_BUGGY, sticky))).toContain('heave.depth');
});
