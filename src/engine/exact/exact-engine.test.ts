// What the exact engine promises beyond the tests that both engines share.

import { describe, expect, it } from 'vitest';
import { body, mechanism, sliderCrank, widestGap } from '../../kinematics/testing/mechanisms.ts';
import { conjugate, multiply, readQuat } from '../../math/quat.ts';
import { between, createRandom } from '../../math/random.ts';
import { distance, length, readVec3, scale, sub, UNIT_Y, ZERO } from '../../math/vec3.ts';
import { DivergenceError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { randomTree, randomVector } from '../../model/testing/random-tree.ts';
import { weld } from '../../model/weld.ts';
import { bundledBuggy } from '../../sim/testing/buggy.ts';
import { startMujoco } from '../../urdf/testing/mujoco.ts';
import type { Engine } from '../engine.ts';
import { configurationOf } from '../motion.ts';
import { angularMomentumOf, energyOf, run, startEngine, type Setup } from '../testing/bench.ts';
import { lumpBodies } from './equations/lumping.ts';
import { pairTwins } from './equations/twins.ts';

const start = (model: Model, setup?: Setup) => startEngine('exact', model, setup);

function shake({ loads }: Engine, seed: number, size = 10) {
  const random = createRandom(seed, 'loads');
  for (const array of [loads.force, loads.torque, loads.jointEffort]) {
    array.forEach((_, i) => (array[i] = between(random, -size, size)));
  }
}

/** The tree with a second, differently sized, copy of all that hangs on its root. */
function withTwin(model: Model): Model {
  const count = model.joints.length;
  const joints = model.joints.map((joint) => ({
    ...joint,
    name: `${joint.name}b`,
    parent: joint.parent && joint.parent + count,
    child: joint.child + count,
    origin: { ...joint.origin, position: joint.origin.position.toReversed() as never },
  }));
  const links = model.links.slice(1).map((l) => ({ ...l, name: `${l.name}b`, mass: 2 * l.mass }));
  const { base, coordinates } = model.nominal;
  return {
    ...model,
    links: [...model.links, ...links],
    joints: [...model.joints, ...joints],
    nominal: { base, coordinates: [...coordinates, ...coordinates] },
  };
}

/** The buggy high in the air, with nothing but its masses, joints and loops. */
function bareBuggy(): Model {
  const { model } = weld(bundledBuggy());
  const base = { ...model.nominal.base, position: [0, 0, 500] as const };
  return { ...model, nominal: { ...model.nominal, base } };
}

describe('accelerations', () => {
  it.each(Array.from({ length: 24 }, (_, seed) => seed))(
    'agree with MuJoCo to 1e-8 on random tree %i',
    async (seed) => {
      const tree = weld(randomTree(seed)).model;
      const model = seed % 3 === 0 ? withTwin(tree) : tree;
      if (seed % 3 === 0) expect(pairTwins(model).bodies.some((b) => b.length === 2)).toBe(true);
      const random = createRandom(seed, 'launch');
      const engine = await start(model, {
        velocity: randomVector(random, 3),
        angularVelocity: randomVector(random, 3),
        jointVelocity: model.joints.map(() => between(random, -3, 3)),
      });
      run(engine, 20, () => shake(engine, seed));
      const ours = engine.inspect();
      const twin = await startMujoco(model);
      twin.setLoads(ours.loads);
      twin.setMotion(engine.motion);
      twin.linkAccelerations().forEach(({ linear, angular }, link) => {
        expect(distance(readVec3(ours.linear, 3 * link), linear)).toBeLessThan(1e-8);
        expect(distance(readVec3(ours.angular, 3 * link), angular)).toBeLessThan(1e-8);
      });
      expect(Math.max(...ours.angular.map(Math.abs), ...ours.linear.map(Math.abs))).toBeGreaterThan(
        1,
      );
    },
  );

  it('are the same whether or not a wheel is lumped into its carrier', async () => {
    // A nanometre out of balance keeps a wheel a body of its own, as in the trees above.
    const [balanced, unbalanced] = [0, 1e-9].map((offset) =>
      mechanism(
        [
          { parent: 0, type: 'spherical', link: body(2, [0.1, 0, -0.3], [0.02, 0.03, 0.04]) },
          {
            parent: 1,
            at: [0.2, 0.1, -0.4],
            axis: UNIT_Y,
            link: body(3, [offset, 0.05, 0], [0.02, 0.035, 0.02]),
          },
        ],
        [],
        body(10, [0.2, 0, 0], [0.5, 0.8, 1]),
      ),
    );
    expect([balanced, unbalanced].map((model) => lumpBodies(model)[2].mass)).toEqual([0, 3]);
    const launch = { angularVelocity: [1, 2, 3] as const, jointVelocity: [0, 80] };
    const engines = [await start(balanced, launch), await start(unbalanced, launch)];
    for (const engine of engines) run(engine, 200, () => shake(engine, 1, 2));
    const [first, second] = engines.map(({ motion }) => motion.angularVelocity);
    expect(Math.max(...first.map((spin, i) => Math.abs(spin - second[i])))).toBeLessThan(1e-5);
  });

  it('are the same whether a loaded body is watched or not', async () => {
    const model = bareBuggy();
    const engines = [await start(model), await start(model, { watchedBodies: [] })];
    for (const engine of engines) {
      run(engine, 50, () => {
        engine.complete();
        engine.fields.pushed[0] = 1;
        shake(engine, 1, 0.02);
      });
      engine.complete();
    }
    const [first, second] = engines.map(({ motion }) => motion.angularVelocity);
    expect(Math.max(...first.map(Math.abs))).toBeGreaterThan(0.1);
    expect(Math.max(...first.map((spin, i) => Math.abs(spin - second[i])))).toBeLessThan(1e-8);
  });
});

describe('drift', () => {
  /** A four-bar linkage that tumbles freely, with a rotor and a pendulum on a ball. */
  const tumbler = mechanism(
    [
      { parent: 0, link: body(1, [0, 0.1, 0], [0.01, 0.002, 0.01]) },
      { parent: 1, at: [0, 0.2, 0], link: body(2, [0.3, 0.1, 0], [0.02, 0.06, 0.07]) },
      { parent: 0, at: [0.6, 0, 0], link: body(1, [0, 0.2, 0], [0.02, 0.002, 0.02]) },
      { parent: 0, at: [0, -0.3, 0], axis: UNIT_Y, link: body(2, ZERO, [0.02, 0.04, 0.02]) },
      { parent: 0, type: 'spherical', link: body(1, [0, 0, -0.3], [0.01, 0.02, 0.02]) },
    ],
    [[3, 2, [0, 0.5, 0]]],
    body(10, [0.2, 0, 0], [0.5, 0.8, 1]),
  );

  /** Over 2 s, as shares. Speeds lag poses by half a step, so they are differenced from poses. */
  async function drifts(timeStep: number) {
    const launch = { angularVelocity: [1, 2, 3] as const, jointVelocity: [0, 0, 0, 30] };
    const engine = await start(tumbler, { ...launch, timeStep });
    const measure = () => {
      const [before, motion, after] = [0, 1, 2].map(() => {
        engine.step();
        return structuredClone(engine.motion);
      });
      tumbler.links.forEach((_, i) => {
        const move = sub(readVec3(after.position, 3 * i), readVec3(before.position, 3 * i));
        const [from, to] = [before, after].map(({ rotation }) => readQuat(rotation, 4 * i));
        const [x, y, z, w] = multiply(to, conjugate(from));
        const sine = length([x, y, z]);
        motion.velocity.set(scale(move, 0.5 / timeStep), 3 * i);
        motion.angularVelocity.set(scale([x, y, z], Math.atan(sine / w) / sine / timeStep), 3 * i);
      });
      return { energy: energyOf(tumbler, motion), momentum: angularMomentumOf(tumbler, motion) };
    };
    const before = measure();
    run(engine, Math.round(2 / timeStep));
    const after = measure();
    return [
      Math.abs(after.energy / before.energy - 1),
      distance(after.momentum, before.momentum) / length(before.momentum),
    ];
  }

  it('of energy and angular momentum falls fourfold when the step is halved', async () => {
    const [coarse, usual, fine] = [await drifts(0.002), await drifts(0.001), await drifts(0.0005)];
    for (const i of [0, 1]) {
      expect(usual[i]).toBeLessThan(1e-4);
      expect(Math.log2(coarse[i] / usual[i])).toBeCloseTo(2, 0);
      expect(Math.log2(usual[i] / fine[i])).toBeCloseTo(2, 0);
    }
  });
});

describe('loops', () => {
  it('stay shut through whole turns of a crank, whose piston follows the closed form', async () => {
    const model = sliderCrank(0.1, 0.3);
    const engine = await start(model);
    for (let step = 0; step < 3000; step++) {
      engine.loads.jointEffort[0] = 5;
      engine.step();
      const [crank, , piston] = engine.motion.jointPosition;
      const expected = 0.1 * Math.cos(crank) + Math.sqrt(0.09 - (0.1 * Math.sin(crank)) ** 2) - 0.4;
      expect(Math.abs(piston - expected)).toBeLessThan(1e-8);
    }
    expect(engine.motion.jointPosition[0]).toBeGreaterThan(6 * Math.PI);
  });

  it('stay shut when the crank cannot turn right round, and rocks through its dead points', async () => {
    const model = sliderCrank(0.3, 0.2, { link: body(1, [0.1, 0, 0], [0.01, 0.01, 0.01]) });
    const engine = await start(model);
    run(engine, 100, () => (engine.loads.jointEffort[0] = 40));
    const energy = energyOf(model, engine.motion);
    for (let step = 0; step < 3000; step++) {
      run(engine, 1);
      expect(widestGap(model, configurationOf(model, engine.motion))).toBeLessThan(1e-8);
    }
    expect(Math.abs(engine.motion.jointPosition[1])).toBeGreaterThan(2 * Math.PI);
    expect(energyOf(model, engine.motion) / energy).toBeCloseTo(1, 1);
  });

  it('let a bead fly out along a turning rod, as r = r₀·cosh ωt', async () => {
    // The bead rides on two slides, and the closure blocks only the direction across the rod.
    const open = mechanism(
      [
        { parent: 0, link: body(1, ZERO, [1e7, 1e7, 1e7]) },
        { parent: 0, at: [0.5, 0, 0], type: 'prismatic', axis: [1, 0, 0] },
        { parent: 2, type: 'prismatic', axis: UNIT_Y, link: body(2) },
      ],
      [[1, 3, [0.5, 0, 0]]],
    );
    const model = { ...open, closures: [{ ...open.closures[0], axes: [UNIT_Y] }] };
    const engine = await start(model, { jointVelocity: [2, 0, 1] });
    run(engine, 1000);
    const [angle, x, y] = engine.motion.jointPosition;
    expect(angle).toBeCloseTo(2, 2);
    expect(Math.hypot(0.5 + x, y) / (0.5 * Math.cosh(2))).toBeCloseTo(1, 2);
  });

  it('stop with their name in a singular pose', async () => {
    // With crank and rod alike, the piston reaches the crank's pivot, and the two can spin there.
    const model = sliderCrank(0.2, 0.2, { link: body(1, [0.1, 0, 0], [0.01, 0.01, 0.01]) });
    const engine = await start(model);
    const drive = () => run(engine, 5000, () => (engine.loads.jointEffort[0] = 1));
    expect(drive).toThrow(DivergenceError);
    engine.place(model.nominal, { velocity: ZERO, angularVelocity: ZERO, jointVelocity: [] });
    expect(drive).toThrow(/test.urdf:300: <pin>: the loop "pin0" has reached a singular pose/);
    expect(engine.motion.jointPosition[0]).toBeCloseTo(Math.PI / 2, 1);
  });

  it('give the same bits after `place` as on a new engine', async () => {
    const model = sliderCrank(0.3, 0.2, { link: body(1, [0.1, 0, 0], [0.01, 0.01, 0.01]) });
    const engine = await start(model);
    const drive = () => {
      engine.place(model.nominal, { velocity: ZERO, angularVelocity: ZERO, jointVelocity: [] });
      run(engine, 700, () => (engine.loads.jointEffort[1] = 2));
      return structuredClone(engine.motion);
    };
    expect(drive()).toEqual(drive());
  });
});
