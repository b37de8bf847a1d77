import { describe, expect, test } from 'vitest';
import { createLoads, createMotion } from '../../../engine/engine.ts';
import { configurationOf, startMotion } from '../../../engine/motion.ts';
import { assemble } from '../../../kinematics/assemble.ts';
import { body, mechanism, widestGap } from '../../../kinematics/testing/mechanisms.ts';
import { rotateTensor, times } from '../../../math/mat3.ts';
import { fromRpy, readQuat } from '../../../math/quat.ts';
import { createRandom } from '../../../math/random.ts';
import { GRAVITY } from '../../../math/scalar.ts';
import { add, cross, readVec3, scale, UNIT_X, UNIT_Y, UNIT_Z, ZERO } from '../../../math/vec3.ts';
import type { Joint, Model } from '../../../model/model.ts';
import { NO_SETTINGS } from '../../../model/settings.ts';
import {
  randomConfiguration,
  randomTree,
  randomVector,
} from '../../../model/testing/random-tree.ts';
import { reframeModel } from '../../../model/testing/transform.ts';
import { bundledBuggy } from '../../../sim/testing/buggy.ts';
import { describeVehicle } from '../../../vehicle/describe/describe.ts';
import { writeSpringLoads } from '../../../vehicle/elements/testing/springs.ts';
import { stopEffort, stopOf } from '../../../vehicle/elements/stop.ts';
import { parseUrdf } from '../../parse.ts';
import { startMujoco, type MujocoTwin } from '../../testing/mujoco.ts';
import { sampleText } from '../../testing/samples.ts';
import { writeMjcf } from './mjcf.ts';

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance: number) {
  expect(actual.length).toBe(expected.length);
  const errors = Array.from(actual, (value, i) => Math.abs(value - expected[i]));
  expect(Math.max(...errors)).toBeLessThan(tolerance);
}

function motionOf(twin: MujocoTwin) {
  const motion = createMotion(twin.model.links.length, twin.model.joints.length);
  twin.readMotion(motion);
  return motion;
}

/** A mass of 2 kg on a slide along z. */
function slider(joint: Partial<Joint>): Model {
  return mechanism([{ parent: 0, type: 'prismatic', link: body(2, ZERO, [1, 1, 1]), ...joint }]);
}

async function restingPlace(model: Model): Promise<number> {
  const twin = await startMujoco(model);
  twin.step(3000);
  return motionOf(twin).jointPosition[0];
}

describe('random trees', () => {
  test.each(SEEDS)('seed %i has our poses, velocities, masses and inertias', async (seed) => {
    const model = randomTree(seed, { sprung: seed % 2 === 0 });
    const twin = await startMujoco(model);
    const random = createRandom(seed);
    const ours = createMotion(model.links.length, model.joints.length);
    const launch = {
      velocity: randomVector(random, model.floating ? 2 : 0),
      angularVelocity: randomVector(random, model.floating ? 2 : 0),
      jointVelocity: model.joints.map(({ type }) => (type === 'fixed' ? 0 : random())),
    };
    startMotion(ours, model, model.nominal, launch);
    expectClose(motionOf(twin).position, ours.position, 1e-12);

    const configuration = randomConfiguration(model, random);
    startMotion(ours, model, configuration, launch);
    twin.place(configuration, launch);
    const theirs = motionOf(twin);
    for (const key of ['position', 'velocity', 'angularVelocity', 'jointPosition'] as const) {
      expectClose(theirs[key], ours[key], 1e-12);
    }
    model.links.forEach((link, i) => {
      const { body_mass, body_inertia } = twin.mjModel;
      const axes = twin.data.ximat.slice(9 * (i + 1));
      const moments = readVec3(body_inertia, 3 * (i + 1));
      const tensor = [0, 3, 6].flatMap((row) =>
        [0, 3, 6].map((column) =>
          moments.reduce((sum, moment, k) => sum + axes[row + k] * moment * axes[column + k], 0),
        ),
      );
      expect(body_mass[i + 1]).toBe(link.mass);
      expectClose(tensor, rotateTensor(readQuat(ours.rotation, 4 * i), link.inertia).flat(), 1e-12);
    });
  });

  test.each(SEEDS.slice(0, 8))('seed %i has our springs and dampers', async (seed) => {
    const model = randomTree(seed, { sprung: true });
    const twin = await startMujoco(model);
    const random = createRandom(seed);
    twin.place(randomConfiguration(model, random));
    twin.step(50);
    const motion = motionOf(twin);
    const loads = createLoads(model.links.length, model.joints.length);
    writeSpringLoads(model, motion, loads);

    const joints = model.joints.map((joint) => ({ ...joint, stiffness: 0, damping: 0 }));
    const bare = await startMujoco({ ...model, joints });
    bare.setLoads(loads);
    bare.setMotion(motion);
    expectClose(bare.jointAccelerations().flat(), twin.jointAccelerations().flat(), 1e-8);
  });

  test('the accelerations of the links balance gravity, so they are read rightly', async () => {
    const model = randomTree(3, { floating: true, joints: 8, sprung: true });
    const twin = await startMujoco(model);
    twin.step(100);
    const motion = motionOf(twin);
    let [force, moment] = [ZERO, ZERO];
    twin.linkAccelerations().forEach(({ linear, angular }, i) => {
      const inertia = rotateTensor(readQuat(motion.rotation, 4 * i), model.links[i].inertia);
      const spin = readVec3(motion.angularVelocity, 3 * i);
      const pull = scale(add(linear, [0, 0, GRAVITY]), model.links[i].mass);
      const turn = add(times(inertia, angular), cross(spin, times(inertia, spin)));
      force = add(force, pull);
      moment = add(moment, add(turn, cross(readVec3(motion.position, 3 * i), pull)));
    });
    expectClose([...force, ...moment], [...ZERO, ...ZERO], 1e-9);
  });
});

describe('joints', () => {
  test('a limit holds, also without its opposite, and equal limits lock', async () => {
    expect(await restingPlace(slider({ lower: -0.2 }))).toBeCloseTo(-0.2, 6);
    expect(await restingPlace(slider({ lower: 0.1, upper: 0.1 }))).toBeCloseTo(0.1, 6);
  });

  test('friction takes its share of the weight', async () => {
    const twin = await startMujoco(slider({ friction: 5 }));
    twin.step(500);
    expect(twin.jointAccelerations()[0][0]).toBeCloseTo(5 / 2 - GRAVITY, 9);
  });

  test.each(['lower', 'upper'] as const)('the %s stop pushes as ours does', async (limit) => {
    const stop = { joint: 0, limit, length: 0.05, force: 900 };
    const free = slider({ lower: -0.2, upper: 0.3 });
    const model = { ...free, settings: { ...NO_SETTINGS, stops: [stop] } };
    const twin = await startMujoco(model);
    const ours = stopOf(stop, model.joints[0], 0, Infinity);
    for (const position of [-0.19, -0.16, 0, 0.26, 0.29]) {
      twin.place({ ...model.nominal, coordinates: [position] });
      expect(twin.data.qfrc_passive[0]).toBeCloseTo(stopEffort(ours, { position, rate: 0 }), 6);
    }
    expect(writeMjcf(model).warnings).toEqual([expect.stringContaining('without their loss')]);
  });

  test('a mimic follows its leader from a nominal pose that is not zero', async () => {
    const link = body(1, [0.3, 0, 0], [0.1, 0.1, 0.1]);
    const pair = mechanism([
      { parent: 0, axis: UNIT_Y, link },
      { parent: 0, axis: UNIT_Y, link, mimic: { leader: 0, multiplier: -0.5, offset: 0.2 } },
    ]);
    const nominal = assemble(pair, new Map([[0, 0.3]]));
    const twin = await startMujoco({ ...pair, nominal });
    twin.step(500);
    const [leader, follower] = motionOf(twin).jointPosition;
    expect(leader).toBeGreaterThan(0.8);
    expect(follower).toBeCloseTo(-0.5 * leader + 0.2, 6);
  });
});

describe('closures', () => {
  test('the parallelogram swings with its loop shut', async () => {
    const model = parseUrdf(sampleText('cases/13-parallelogram-loop.urdf'), 'loop.urdf');
    const twin = await startMujoco(model);
    twin.place(assemble(model, new Map([[0, 0.5]])));
    twin.step(400);
    const motion = motionOf(twin);
    expect(motion.jointPosition[0]).toBeLessThan(0.2);
    expect(widestGap(model, configurationOf(model, motion))).toBeLessThan(1e-5);
  });

  test.each([1, 2])('an equality of %i axes leaves the other directions free', async (count) => {
    // A bead on three slides, held to a line or plane that slopes at 0.5 rad.
    const bead = mechanism(
      [
        { parent: 0, type: 'fixed', origin: { position: ZERO, quaternion: fromRpy([0, 0.5, 0]) } },
        { parent: 0, type: 'prismatic', axis: UNIT_X },
        { parent: 2, type: 'prismatic', axis: UNIT_Y },
        { parent: 3, type: 'prismatic', axis: UNIT_Z, link: body(2, ZERO, [1, 1, 1]) },
      ],
      [[1, 4, ZERO]],
    );
    const axes = [UNIT_Z, UNIT_Y].slice(0, count);
    const twin = await startMujoco({ ...bead, closures: [{ ...bead.closures[0], axes }] });
    twin.place(bead.nominal, { jointVelocity: [0, 0, count === 1 ? 1 : 0, 0] });
    twin.step(500);
    const slid = (GRAVITY * Math.sin(0.5) * 0.5 * 0.501) / 2;
    const expected = [slid * Math.cos(0.5), count === 1 ? 0.5 : 0, -slid * Math.sin(0.5)];
    expectClose(twin.linkPoses()[4].position, expected, 1e-4);
  });
});

describe('awkward files', () => {
  test('names stay text, and one that MuJoCo keeps for itself is reported', async () => {
    const name = '<a & "b">/\'é\' -->';
    const plain = slider({ name, link: { ...body(1), name } });
    const model = { ...plain, name, links: [{ ...plain.links[0], name: 'world' }, plain.links[1]] };
    const { mujoco, mjModel } = await startMujoco(model);
    expect(mujoco.mj_id2name(mjModel, mujoco.mjtObj.mjOBJ_BODY.value, 2)).toBe(name);
    expect(mujoco.mj_id2name(mjModel, mujoco.mjtObj.mjOBJ_JOINT.value, 0)).toBe(name);
    expect(writeMjcf(model).warnings).toEqual([expect.stringContaining('"world_link"')]);
  });

  test('massless links load and add no mass', async () => {
    const model = parseUrdf(sampleText('cases/08-massless-links.urdf'), 'massless.urdf');
    const { mjModel } = await startMujoco(model);
    const masses = model.links.map((link) => link.mass);
    expectClose(mjModel.body_mass, [0, ...masses], 1e-11);
  });

  test('what MuJoCo would refuse is mended or left out, with a warning', async () => {
    const origin = { position: ZERO, quaternion: fromRpy(ZERO) };
    const collisions = [
      { origin, geometry: { type: 'sphere', radius: 0 } },
      { origin, geometry: { type: 'mesh', filename: 'a.dae', scale: [1, 1, 1] } },
    ] as const;
    const model = slider({ link: { ...body(1, ZERO, [1, 1, 5]), collisions } });
    expect((await startMujoco(model)).mjModel.ngeom).toBe(0);
    expect(writeMjcf(model).warnings.toSorted()).toEqual([
      expect.stringMatching(/^test.urdf:101: <link name="link1">: .* sum of the others/),
      expect.stringContaining('size of zero'),
      expect.stringContaining('no mesh files'),
    ]);
  });

  test('the floor lies under the lowest collider, and carries it', async () => {
    const origin = { position: ZERO, quaternion: fromRpy([Math.PI / 2, 0, 0]) };
    const geometry = { type: 'cylinder', radius: 0.3, length: 1 } as const;
    const model = mechanism([], [], {
      ...body(1, ZERO, [1, 1, 1]),
      collisions: [{ origin, geometry }],
    });
    const twin = await startMujoco(model);
    twin.step(500);
    expectClose(twin.linkPoses()[0].position, ZERO, 1e-3);
  });
});

test.each([
  ['as it is', bundledBuggy()],
  ['in other frames', reframeModel(bundledBuggy(), 1)],
])('the buggy stands, drives and turns left, %s', async (_, model) => {
  const vehicle = describeVehicle(model);
  const twin = await startMujoco(model, { vehicle });
  const start = motionOf(twin).position;
  twin.step(1500);
  const rest = motionOf(twin);
  expectClose(readVec3(rest.position, 0), readVec3(start, 0), 0.01);
  expectClose(readVec3(rest.velocity, 0), ZERO, 0.01);

  twin.data.ctrl[0] = 0.3;
  twin.step(2000);
  // The torque speeds up the mass and the wheels, whose inertia is 2 kg·m² each.
  const { radius } = vehicle.wheels[0].tyre;
  const pull = (0.3 * vehicle.drive.torque) / radius;
  const speed = (2 * pull) / (vehicle.mass + (4 * 2) / radius ** 2);
  expect(motionOf(twin).velocity[0] / speed).toBeCloseTo(1, 1);

  twin.data.ctrl.set([0, vehicle.steering!.left / 2]);
  twin.step(1000);
  const turning = motionOf(twin);
  expect(turning.angularVelocity[2]).toBeGreaterThan(0.3);
  expect(widestGap(model, configurationOf(model, turning))).toBeLessThan(1e-4);
});
