import { describe, expect, it } from 'vitest';
import { KIND_NAMES, loop, randomMechanism, rod } from '../engine/testing/random-mechanisms.ts';
import { body, mechanism } from '../kinematics/testing/mechanisms.ts';
import { IDENTITY } from '../math/pose.ts';
import { GRAVITY } from '../math/scalar.ts';
import { UNIT_X, UNIT_Y, ZERO, type Vec3 } from '../math/vec3.ts';
import { DivergenceError, InputError } from '../model/errors.ts';
import { scaleModel } from '../model/testing/transform.ts';
import { engineFor } from './engine-for.ts';
import { pack } from './history/container.ts';
import { openStored } from './history/stored.ts';
import { bundledBuggy, startCar } from './testing/buggy.ts';
import { compareEngines, withLightLinkage } from './testing/compare-engines.ts';

/** Five rods along the edges of a cube. The last hinge is a pin and a second point on its axis. */
function bricard() {
  const points: Vec3[] = [ZERO, [1, 0, 0], [1, 0, -1], [1, -1, -1], [0, -1, -1], [0, -1, 0]];
  const axes: Vec3[] = [[0, 0, 1], UNIT_Y, UNIT_X, [0, 0, 1], UNIT_Y];
  const model = loop(
    points,
    [1, 1, 1, 1, 1],
    axes.map((axis) => ({ axis })),
  );
  const [pin] = model.closures;
  return {
    ...model,
    closures: [
      pin,
      { ...pin, axes: pin.axes.slice(1), anchor1: [1, 0, 1], anchor2: [1, -1, 0] } as const,
    ],
  };
}

function chain(count: number) {
  const link = rod(0.1, [0.1, 0.01, 0]);
  return mechanism(
    Array.from({ length: count }, (_, i) => ({ parent: i, at: [0.1, 0, 0], axis: UNIT_Y, link })),
  );
}

describe('with no engine named', () => {
  it.each(KIND_NAMES)('a random %s runs on Rapier only if that is right', async (kind) => {
    for (const seed of [1, 2]) {
      const model = randomMechanism(kind, seed);
      const { engine, engineNote } = engineFor(model);
      expect(engineNote === undefined).toBe(engine === 'rapier');
      if (engine === 'exact') continue;
      const { error, stopped } = await compareEngines(model, 1);
      expect(stopped).toBeUndefined();
      expect(error).toBeLessThan(0.005);
    }
  });

  it.each([
    ['pendulum', 'rapier'],
    ['gears', 'rapier'],
    ['limited four-bar', 'rapier'],
    ['massless coupler', 'rapier'],
    ['free four-bar', 'exact'],
    ['free tree', 'exact'],
    ['tiny pendulum', 'exact'],
    ['mimic in a chain', 'exact'],
  ] as const)('a %s runs on %s', (kind, engine) => {
    expect(engineFor(randomMechanism(kind, 1)).engine).toBe(engine);
  });

  it('a parallelogram leaves Rapier only if its limits let it lie flat', () => {
    const noteAt = (z: number) => {
      const points: Vec3[] = [ZERO, [0.4, 0, z], [1.4, 0, z], UNIT_X];
      return engineFor(loop(points, [1, 1, 1], [{ lower: -0.25, upper: 0.25 }])).engineNote;
    };
    expect(noteAt(0.05)).toMatch(/exact.*singular pose/);
    expect(noteAt(0.4)).toBeUndefined();
  });

  it('the buggy stays on Rapier at any size, but not with a weightless linkage', () => {
    const buggy = bundledBuggy();
    for (const car of [buggy, scaleModel(buggy, 0.1)])
      expect(engineFor(car)).toEqual({ engine: 'rapier' });
    expect(engineFor(withLightLinkage(buggy, 0.02)).engineNote).toMatch(/exact.*through light/);
  });

  it('a chain that is too long for the exact engine runs on Rapier', async () => {
    const rope = await startCar({}, chain(40));
    expect(rope).toMatchObject({
      engine: 'rapier',
      engineNote: expect.stringMatching('too large'),
    });
    rope.step(100);
    // Its far end has not yet felt the hinge, and falls freely.
    expect(rope.linkPoses().at(-1)!.position[2]).toBeCloseTo((-GRAVITY * 0.1 ** 2) / 2, 2);
  });
});

describe('the exact engine', () => {
  it.each([
    [30, { engine: 'exact' }],
    [100, { timeStep: 0.0005 }],
  ] as const)('refuses a chain of %i hinges, given %o', async (count, options) => {
    const model = { ...chain(count), source: { file: 'rope.urdf' } };
    const start = startCar(options, model);
    await expect(start).rejects.toThrow(InputError);
    await expect(start).rejects.toThrow(/^rope.urdf.*too many in one chain.*"rapier"/);
  });

  it('runs a long chain of slides, whose code is short', async () => {
    const slide = { type: 'prismatic', axis: [0, 0, 1], link: rod(1, [0.1, 0, 0]) } as const;
    const model = mechanism(Array.from({ length: 32 }, (_, parent) => ({ ...slide, parent })));
    const train = await startCar({ engine: 'exact' }, model);
    train.step(100);
    expect(train.jointPositions()[0]).toBeCloseTo((-GRAVITY * 0.1 ** 2) / 2, 2);
  });
});

describe('Rapier', () => {
  it('swings a pendulum of 5 g in its own period', async () => {
    const [mass, length] = [0.005, 0.05];
    const link = body(mass, [0.01 * length, 0, -length]);
    const swing = await startCar(
      { engine: 'rapier' },
      mechanism([{ parent: 0, axis: UNIT_Y, link }]),
    );
    const period = 2 * Math.PI * Math.sqrt(length / GRAVITY);
    swing.step(Math.round((2.25 * period) / swing.timeStep));
    // It then passes through the vertical, where an error in the period shows most.
    expect(swing.jointPositions()[0] / 0.01).toBeCloseTo(1, 1);
  });

  it('lands and turns a buggy of 3 kg as the exact engine does', async () => {
    const { error } = await compareEngines(scaleModel(bundledBuggy(), 0.15), 0.5);
    expect(error).toBeLessThan(0.002);
  });

  it('does not lock a flat four-bar by the row across its plane', async () => {
    for (const seed of [1, 2, 3, 4]) {
      const { error } = await compareEngines(randomMechanism('sprung four-bar', seed), 0.5);
      expect(error).toBeLessThan(1e-4);
    }
  });

  it('stops Bricard’s linkage before it is far off', async () => {
    const { chosen, stopped, error } = await compareEngines(bricard(), 5);
    expect([chosen, stopped]).toEqual(['exact', 'rapier']);
    expect(error).toBeGreaterThan(0);
    expect(error).toBeLessThan(0.005);
  });

  it('stops a long chain at a strike, which hides its errors', async () => {
    const link = rod(1, [0.5, 0, 0]);
    const model = mechanism([
      { parent: 0, axis: UNIT_Y, link, lower: -1, upper: 0.1 },
      ...[1, 2, 3, 4, 5, 6].map((parent) => ({ parent, at: [0.5, 0, 0], axis: UNIT_Y, link })),
    ]);
    const arm = await startCar({ engine: 'rapier' }, model);
    expect(() => arm.step(1000)).toThrow(/struck a limit.*"exact"/);
    expect(arm.time).toBeLessThan(0.15);
  });

  it('stops a car whose loops it cannot hold', async () => {
    const { stopped } = await compareEngines(withLightLinkage(bundledBuggy(), 0.01), 1);
    expect(stopped).toBe('rapier');
  });

  it('stops when a thin link falls through the ground, where the exact engine holds it', async () => {
    const collisions = [
      { origin: IDENTITY, geometry: { type: 'box', size: [0.001, 0.001, 0.001] } } as const,
    ];
    const model = mechanism([], [], { ...body(1, [0.06, 0, 0], [0.01, 0.01, 0.01]), collisions });
    const [chosen, named] = [
      await startCar({}, model),
      await startCar({ engine: 'rapier' }, model),
    ];
    chosen.step(1500);
    expect(chosen.linkPoses()[0].position[2]).toBeGreaterThan(0);
    expect(() => named.step(1500)).toThrow(/thin enough to fall.*"exact"/);

    const rope = chain(30);
    const links = rope.links.map((link) => ({ ...link, collisions }));
    const long = await startCar({}, { ...rope, links, floating: true });
    expect(() => long.step(1500)).toThrow(/under the ground/);
  });

  it('stops in the same step after a snapshot, and not after one that was stored unchecked', async () => {
    const linkage = await startCar({ engine: 'rapier' }, bricard());
    linkage.step(510);
    const snapshot = linkage.snapshot();
    const stopTime = () => {
      expect(() => linkage.step(3000)).toThrow(DivergenceError);
      return linkage.time;
    };
    const first = stopTime();
    linkage.restore(snapshot);
    expect(stopTime()).toBe(first);

    const { identity, moment } = openStored('snapshot', snapshot, linkage);
    const { guard: _, ...engine } = moment.engine;
    linkage.restore(pack('snapshot', { identity, moment: { ...moment, engine } }));
    linkage.step(3000);
    expect(linkage.time).toBeCloseTo(3.51, 6);
  });
});
