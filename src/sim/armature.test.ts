import { describe, expect, it } from 'vitest';
import { energyOf, run, startEngine } from '../engine/testing/bench.ts';
import { loop } from '../engine/testing/random-mechanisms.ts';
import { effectiveInertias } from '../kinematics/mobility.ts';
import { createRandom } from '../math/random.ts';
import { GRAVITY, sum } from '../math/scalar.ts';
import { distance, dot, readVec3, UNIT_X, UNIT_Y, ZERO } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import { randomTree, randomVector } from '../model/testing/random-tree.ts';
import { weld } from '../model/weld.ts';
import { writeUrdf } from '../urdf/export/urdf/urdf.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { startMujoco } from '../urdf/testing/mujoco.ts';
import { carOf } from './simulation.ts';
import { startCar } from './testing/buggy.ts';

/** 2 kg at 0.5 m from a hinge, a hundredth of a radian from the vertical. */
function pendulum(inJoint: string, inRobot = '', type = 'continuous'): Model {
  const text = `<robot name="pendulum"><link name="world"/>
    <link name="bob"><inertial><origin xyz="0.005 0 -0.5"/><mass value="2"/>
      <inertia ixx="0.1" iyy="0.1" izz="0.1" ixy="0" ixz="0" iyz="0"/></inertial></link>
    <joint name="pivot" type="${type}"><parent link="world"/><child link="bob"/>
      <axis xyz="0 1 0"/>${inJoint}</joint>${inRobot}</robot>`;
  return parseUrdf(text, 'pendulum.urdf');
}

const RAISIM = '<dynamics rotor_inertia="0.4"/>';
const DRAKE = `<transmission><joint name="pivot"/><actuator name="motor">
  <drake:rotor_inertia value="0.001"/><drake:gear_ratio value="20"/></actuator></transmission>`;

describe('rotor_inertia', () => {
  it.each([
    ['RaiSim', RAISIM, ''],
    ['Drake', '', DRAKE],
    ['both', RAISIM, DRAKE],
  ])('is read as %s write it, and written back', (_, inJoint, inRobot) => {
    const model = pendulum(inJoint, inRobot);
    for (const { joints, warnings } of [model, parseUrdf(writeUrdf(model), 'again.urdf')]) {
      expect(joints[0].armature).toBeCloseTo(0.4, 12);
      expect(warnings).toEqual([]);
    }
  });

  it('is absent if zero, and refused if negative or on a joint of several motors', () => {
    expect(pendulum('<dynamics rotor_inertia="0"/>').joints[0]).not.toHaveProperty('armature');
    expect(() => pendulum('<dynamics rotor_inertia="-1"/>')).toThrow(/pendulum.urdf:5.*rotor/);
    expect(() => pendulum(RAISIM, '', 'planar')).toThrow('a joint for each motor');
  });

  it('slows a pendulum to the period of its whole inertia, and stops Rapier', async () => {
    const model = pendulum(RAISIM);
    expect(effectiveInertias(model, model.nominal)[0]).toBeCloseTo(1, 3);
    const swing = await startCar({}, model);
    expect(swing.engineNote).toMatch(/exact.*"pivot" has a rotor/);
    const period = 2 * Math.PI * Math.sqrt((0.1 + 2 * 0.25 + 0.4) / (2 * GRAVITY * 0.5));
    swing.step(Math.round((2.25 * period) / swing.timeStep));
    expect(swing.jointPositions()[0] / 0.01).toBeCloseTo(1, 2);

    const named = await startCar({ engine: 'rapier' }, model);
    expect(() => named.step(1000)).toThrow(/rotor.*"exact"/);
  });

  it.each([1, 2, 3, 4])('moves random tree %i as MuJoCo does', async (seed) => {
    const bare = weld(randomTree(seed)).model;
    const free = { lower: -Infinity, upper: Infinity, damping: 0, friction: 0, stiffness: 0 };
    const joints = bare.joints.map((joint, i) => ({ ...joint, ...free, armature: 0.3 + i / 10 }));
    const model = { ...bare, joints };
    const random = createRandom(seed);
    const engine = await startEngine('exact', model, {
      angularVelocity: randomVector(random, 2),
      jointVelocity: joints.map(({ type }) =>
        type === 'spherical' ? randomVector(random, 3) : 2 * random(),
      ),
    });
    run(engine, 20);
    engine.complete();
    const twin = await startMujoco(model);
    twin.setMotion(engine.motion);
    const { angular } = engine.inspect!();
    twin.linkAccelerations().forEach((theirs, body) => {
      expect(distance(readVec3(angular, 3 * body), theirs.angular)).toBeLessThan(1e-8);
    });
  });

  it('keeps the energy of a four-bar, and loads its joints by their rotors alone', async () => {
    const armatures = [0.2, 0.5, 0.3];
    const parts = armatures.map((armature) => ({ armature }));
    const model = loop([ZERO, [0.2, 0, 0.3], [1.1, 0, 0.7], UNIT_X], [1, 2, 1], parts);
    const linkage = await startCar({}, model);
    const { engine } = carOf(linkage);
    const energy = () => {
      engine.complete();
      const rotors = armatures.map((own, i) => (own * engine.motion.jointVelocity[i] ** 2) / 2);
      return [energyOf(model, engine.motion), sum(rotors)];
    };
    const before = sum(energy());
    linkage.step(900);
    expect(Math.abs(sum(energy()) - before)).toBeLessThan(0.005 * energy()[1]);

    const { joints, links } = linkage.jointLoads();
    joints.forEach(({ moment }, i) => {
      const gain = links[i + 1].angularAcceleration[1] - links[i].angularAcceleration[1];
      expect(dot(moment, UNIT_Y)).toBeCloseTo(-armatures[i] * gain, 8);
    });
  });
});
