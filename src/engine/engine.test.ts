// What every engine must do, against closed forms.

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { body, mechanism, type Part } from '../kinematics/testing/mechanisms.ts';
import { IDENTITY } from '../math/pose.ts';
import { fromRotationVector, NO_ROTATION, readQuat, rotate } from '../math/quat.ts';
import { GRAVITY } from '../math/scalar.ts';
import {
  distance,
  length,
  readVec3,
  scale,
  UNIT_X,
  UNIT_Y,
  ZERO,
  type Vec3,
} from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import { weld } from '../model/weld.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { flatWorld } from '../world/flat.ts';
import type { Prop, World } from '../world/world.ts';
import { ENGINE_NAMES, TIME_STEP } from './engine.ts';
import { angularMomentumOf, run, startEngine } from './testing/bench.ts';

function crate(position: Vec3): Model {
  const collisions = [{ origin: IDENTITY, geometry: { type: 'box', size: [1, 1, 0.4] } }] as const;
  const model = mechanism([{ parent: 0, link: body(1, ZERO, [0.1, 0.1, 0.1]) }], [], {
    ...body(99, ZERO, [10, 10, 16]),
    collisions,
  });
  return { ...model, nominal: { ...model.nominal, base: { position, quaternion: NO_ROTATION } } };
}

function bale(x: number): Prop {
  const pose = { position: [x, 0, 0.25], quaternion: NO_ROTATION } as const;
  return { kind: 'bale', shape: { type: 'box', size: [0.5, 0.5, 0.5] }, pose, mass: 10 };
}

describe.each(ENGINE_NAMES)('the %s engine', (name) => {
  it('swings a parallelogram with the period of its pendulum', async () => {
    const file = new URL('../urdf/testing/cases/13-parallelogram-loop.urdf', import.meta.url);
    const { model } = weld(parseUrdf(readFileSync(file, 'utf8'), 'parallelogram.urdf'));
    const engine = await startEngine(name, model);
    const crossings: number[] = [];
    for (let step = 0; crossings.length < 5; step++) {
      const before = engine.motion.jointPosition[0];
      engine.step();
      const after = engine.motion.jointPosition[0];
      if (before * after < 0) crossings.push((step + before / (before - after)) * TIME_STEP);
    }
    // The coupler only translates. The large swing's period follows from an arithmetic-geometric mean.
    const inertia = 2 * (0.02 + 0.2 ** 2) + 200 * 0.4 ** 2;
    const stiffness = GRAVITY * (2 * 0.2 + 200 * 0.4);
    let [a, b] = [1, Math.cos(0.5 / 2)];
    for (let i = 0; i < 5; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
    const period = (2 * Math.PI * Math.sqrt(inertia / stiffness)) / a;
    expect(Math.abs((crossings[4] - crossings[0]) / 2 / period - 1)).toBeLessThan(1e-3);
  });

  it('does not slow a light wheel, nor lose count of its turns', async () => {
    const model = mechanism([{ parent: 0, link: body(1, ZERO, [0.01, 0.01, 0.02]) }]);
    const engine = await startEngine(name, model, { jointVelocity: [100] });
    run(engine, 4000);
    expect(engine.motion.jointVelocity[0]).toBeCloseTo(100, 0);
    expect(engine.motion.jointPosition[0] / 400).toBeCloseTo(1, 2);
  });

  it('lets a light body fall and spin freely', async () => {
    const wheel = { parent: 0, link: body(1, ZERO, [0.01, 0.01, 0.01]) };
    const model = mechanism([wheel], [], body(1, ZERO, [0.02, 0.02, 0.02]));
    const engine = await startEngine(name, model, { angularVelocity: [2, 0, 0] });
    run(engine, 1000);
    expect(engine.motion.angularVelocity[0]).toBeCloseTo(2, 2);
    expect(engine.motion.velocity[2]).toBeCloseTo(-GRAVITY, 3);
  });

  it('nutates on a spinning wheel as a gyrostat does', async () => {
    const wheel: Part = { parent: 0, axis: UNIT_Y, link: body(5, ZERO, [0.3, 0.5, 0.3]) };
    const model = mechanism([wheel], [], body(20, ZERO, [2, 3, 2]));
    const launch = { angularVelocity: [0.2, 0, 0] as Vec3, jointVelocity: [40] };
    const engine = await startEngine(name, model, { ...launch, tyredBodies: [1] });
    const start = angularMomentumOf(model, engine.motion);
    run(engine, 1000);
    // The axle circles the momentum at its size over the transverse inertia.
    const turn = fromRotationVector(scale(start, 1 / (2 + 0.3)));
    const axle = rotate(readQuat(engine.motion.rotation, 4), UNIT_Y);
    const cone = (0.2 * 2.3) / length(start);
    expect(distance(axle, rotate(turn, UNIT_Y))).toBeLessThan(0.02 * cone);
  });

  it('turns a carrier against the torque on its wheel', async () => {
    const wheel: Part = { parent: 0, axis: UNIT_Y, link: body(5, ZERO, [0.3, 0.5, 0.3]) };
    const model = mechanism([wheel], [], body(20, ZERO, [2, 3, 2]));
    const engine = await startEngine(name, model, { tyredBodies: [1] });
    run(engine, 500, () => (engine.loads.jointEffort[0] = 6));
    expect(engine.motion.angularVelocity[1]).toBeCloseTo(-3 / 3, 3);
    expect(engine.motion.angularVelocity[4]).toBeCloseTo(3 / 0.5, 3);
  });

  it.each([
    ['prismatic', [0, 0, 1]],
    ['revolute', [0, -1, 0]],
  ] as const)('stops a %s joint at its limit, and lets it leave', async (type, axis) => {
    const link = body(10, [0.5, 0, 0], [0.1, 0.1, 0.1]);
    const model = mechanism([{ parent: 0, type, axis, lower: -0.3, upper: 0.2, link }]);
    const engine = await startEngine(name, model);
    run(engine, 600);
    expect(engine.motion.jointPosition[0]).toBeCloseTo(-0.3, 4);
    run(engine, 800, () => (engine.loads.jointEffort[0] = 200));
    expect(engine.motion.jointPosition[0]).toBeCloseTo(0.2, 4);
  });

  it('sinks a stiffly damped slide at its terminal speed', async () => {
    const link = body(2, ZERO, [1, 1, 1]);
    const model = mechanism([{ parent: 0, type: 'prismatic', damping: 20_000, link }]);
    const engine = await startEngine(name, model, { implicitDampers: [0] });
    run(engine, 100);
    expect(engine.motion.jointVelocity[0] / ((-2 * GRAVITY) / 20_000)).toBeCloseTo(1, 2);
  });

  it('passes force both ways through a mimic', async () => {
    const mimic = { leader: 0, multiplier: 0.02, offset: 0 };
    const model = mechanism([
      { parent: 0, axis: UNIT_X, link: body(1, ZERO, [0.04, 0.04, 0.04]) },
      { parent: 0, type: 'prismatic', axis: UNIT_Y, mimic, link: body(5, ZERO, [1, 1, 1]) },
    ]);
    const engine = await startEngine(name, model);
    run(engine, 200, () => (engine.loads.jointEffort[1] = 30));
    const speed = (30 * 0.2) / (5 + 0.04 / 0.02 ** 2);
    expect(engine.motion.jointVelocity[1] / speed).toBeCloseTo(1, 2);
    expect(engine.motion.jointPosition[0] * 0.02).toBeCloseTo(engine.motion.jointPosition[1], 5);
  });

  it('rests a crate on ground that slopes both ways, far from the origin', async () => {
    const height = (x: number, y: number) => 0.2 * (x - 701) - 0.1 * (y + 502);
    const flat = flatWorld();
    const world: World = { ...flat, ground: { ...flat.ground, height } };
    const engine = await startEngine(name, crate([701, -502, 0.6]), { world });
    run(engine, 1500);
    const [x, y, z] = engine.motion.position;
    expect((z - height(x, y)) / Math.hypot(1, 0.2, 0.1)).toBeCloseTo(0.2, 2);
    expect(length(readVec3(engine.motion.velocity, 0))).toBeLessThan(0.002);
  });

  it('slides a crate as far as friction allows', async () => {
    const engine = await startEngine(name, crate([0, 0, 0.2]), { velocity: [3, 4, 0] });
    run(engine, 1200);
    const slid = Math.hypot(engine.motion.position[0], engine.motion.position[1]);
    expect(slid / (5 ** 2 / (2 * 0.6 * GRAVITY))).toBeCloseTo(1, 1);
  });

  it('spins a plank that it clips alike, whichever of the plank’s axes is the long one', async () => {
    const clip = async (size: Vec3, roll: number) => {
      const quaternion = fromRotationVector([roll, 0, 0]);
      const pose = { position: [0.7, 1.2, 0.15], quaternion } as const;
      const plank: Prop = { kind: 'plank', shape: { type: 'box', size }, pose, mass: 30 };
      const world = { ...flatWorld(), props: [plank] };
      const engine = await startEngine(name, crate([0, 0, 0.2]), { world, velocity: [5, 0, 0] });
      run(engine, 60);
      return engine.props.currentPoses()[0].position[0] - 0.7;
    };
    const [plain, turned] = [await clip([0.3, 2, 0.3], 0), await clip([0.3, 0.3, 2], Math.PI / 2)];
    expect(plain).toBeGreaterThan(0.03);
    expect(turned / plain).toBeCloseTo(1, 1);
  });

  it('knocks one prop into the next, and leaves the rest asleep', async () => {
    const props = [bale(1), bale(2), bale(40)];
    const world = { ...flatWorld(), props };
    const engine = await startEngine(name, crate([0, 0, 0.2]), { world, velocity: [8, 0, 0] });
    run(engine, 90);
    const shared = engine.motion.velocity[0];
    run(engine, 3500);
    const rested = engine.props.currentPoses();
    run(engine, 200);

    // Friction and one bale have slowed it.
    expect(shared).toBeLessThan(((8 - 0.6 * GRAVITY * 0.09) * 100) / 108);
    expect(shared).toBeGreaterThan(6.5);
    expect(rested[0].position[0]).toBeGreaterThan(engine.motion.position[0]);
    expect(rested[1].position[0]).toBeGreaterThan(3.5);
    expect(rested[1].position[2]).toBeCloseTo(0.25, 1);
    expect(rested[2]).toEqual(props[2].pose);
    expect(distance(engine.props.currentPoses()[1].position, rested[1].position)).toBeLessThan(
      1e-4,
    );
  });
});
