// MuJoCo as an outside reference: a model is exported, compiled, and read back in our own terms.

import loadModule, { type MainModule, type MjData, type MjModel } from '@mujoco/mujoco';
import { onTestFinished } from 'vitest';
import { createMotion, type Launch, type Loads, type Motion } from '../../engine/engine.ts';
import { configurationOf, startMotion } from '../../engine/motion.ts';
import type { Pose } from '../../math/pose.ts';
import { readQuat, rotate, unrotate } from '../../math/quat.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { add, cross, readVec3, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Configuration, Model } from '../../model/model.ts';
import { qposOf } from '../export/mjcf/bodies.ts';
import { writeMjcf, type MjcfOptions } from '../export/mjcf/mjcf.ts';

let loading: Promise<MainModule> | undefined;

export interface Compiled {
  readonly mujoco: MainModule;
  readonly mjModel: MjModel;
  readonly data: MjData;
}

/** Compiles MJCF for the length of a test. `files` are its meshes, by the paths that it gives. */
export async function compileMjcf(
  text: string,
  files: Record<string, Uint8Array> = {},
): Promise<Compiled> {
  const mujoco = await (loading ??= loadModule());
  const folder = new mujoco.MjVFS();
  onTestFinished(() => folder.delete());
  for (const [path, bytes] of Object.entries(files)) folder.addBuffer(path, bytes);
  const mjModel = mujoco.MjModel.from_xml_string(text, folder);
  const data = new mujoco.MjData(mjModel);
  onTestFinished(() => [data, mjModel].forEach((handle) => handle.delete()));
  return { mujoco, mjModel, data };
}

/** Links and joints are numbered as in `model`, and vectors are in the world frame. */
export class MujocoTwin implements Compiled {
  readonly mujoco: MainModule;
  readonly mjModel: MjModel;
  readonly data: MjData;
  readonly model: Model;
  /** For each joint, its first place in `qpos` and in `qvel`; -1 for a fixed one. */
  private readonly qposAt: number[];
  private readonly dofAt: number[];

  constructor(model: Model, { mujoco, mjModel, data }: Compiled) {
    this.mujoco = mujoco;
    this.mjModel = mjModel;
    this.data = data;
    this.model = model;
    const ids = model.joints.map(({ child }) => mjModel.body_jntadr[child + 1]);
    this.qposAt = ids.map((id) => mjModel.jnt_qposadr[id] ?? -1);
    this.dofAt = ids.map((id) => mjModel.jnt_dofadr[id] ?? -1);
    mujoco.mj_resetDataKeyframe(mjModel, data, 0);
    this.forward();
  }

  /** Brings poses, velocities and accelerations up to date with the state and the loads. */
  forward() {
    this.mujoco.mj_forward(this.mjModel, this.data);
  }

  step(count = 1) {
    for (let i = 0; i < count; i++) this.mujoco.mj_step(this.mjModel, this.data);
    this.forward();
  }

  /** As `Engine.place`; at rest by default. */
  place(configuration: Configuration, launch: Partial<Launch> = {}) {
    const { links, joints } = this.model;
    const motion = createMotion(links.length, joints.length);
    const rest = { velocity: ZERO, angularVelocity: ZERO, jointVelocity: joints.map(() => 0) };
    startMotion(motion, this.model, configuration, { ...rest, ...launch });
    this.setMotion(motion);
  }

  /** Takes over an engine's state, the rates of its ball joints included. */
  setMotion(motion: Motion) {
    const { model, data } = this;
    const { qvel } = data;
    const spin = (body: number) => readVec3(motion.angularVelocity, 3 * body);
    const turn = (body: number) => readQuat(motion.rotation, 4 * body);
    data.qpos.set(qposOf(model, configurationOf(model, motion)));
    if (model.floating) {
      const arm = rotate(turn(0), model.links[0].com);
      qvel.set(sub(readVec3(motion.velocity, 0), cross(spin(0), arm)));
      qvel.set(unrotate(turn(0), spin(0)), 3);
    }
    model.joints.forEach(({ type, parent, child }, i) => {
      if (type === 'spherical') {
        qvel.set(unrotate(turn(child), sub(spin(child), spin(parent))), this.dofAt[i]);
      } else if (type !== 'fixed') qvel[this.dofAt[i]] = motion.jointVelocity[i];
    });
    this.forward();
  }

  /** They act until they are replaced. Follow with `forward` or `step`. */
  setLoads({ force, torque, jointEffort }: Loads) {
    const { xfrc_applied: onBodies, qfrc_applied: onJoints } = this.data;
    this.model.links.forEach((_, link) => {
      onBodies.set([...readVec3(force, 3 * link), ...readVec3(torque, 3 * link)], 6 * (link + 1));
    });
    this.model.joints.forEach(({ type }, i) => {
      if (type === 'revolute' || type === 'prismatic') onJoints[this.dofAt[i]] = jointEffort[i];
    });
  }

  /** Overwrites `motion` with MuJoCo's. */
  readMotion(motion: Motion) {
    const { xipos, cvel, subtree_com: centres, qpos, qvel } = this.data;
    // MuJoCo's spatial vectors are about the centre of mass of the whole tree.
    const centre = readVec3(centres, 3);
    this.linkPoses().forEach(({ quaternion }, link) => {
      const position = readVec3(xipos, 3 * (link + 1));
      const spin = readVec3(cvel, 6 * (link + 1));
      const carried = cross(spin, sub(position, centre));
      motion.position.set(position, 3 * link);
      motion.rotation.set(quaternion, 4 * link);
      motion.velocity.set(add(readVec3(cvel, 6 * (link + 1) + 3), carried), 3 * link);
      motion.angularVelocity.set(spin, 3 * link);
    });
    this.model.joints.forEach(({ type }, i) => {
      const scalar = type === 'revolute' || type === 'prismatic';
      motion.jointPosition[i] = scalar ? qpos[this.qposAt[i]] : 0;
      motion.jointVelocity[i] = scalar ? qvel[this.dofAt[i]] : 0;
    });
  }

  linkPoses(): Pose[] {
    const { xpos, xquat } = this.data;
    return this.model.links.map((_, link) => {
      const [w, x, y, z] = readQuat(xquat, 4 * (link + 1));
      return { position: readVec3(xpos, 3 * (link + 1)), quaternion: [x, y, z, w] };
    });
  }

  /** Each joint's part of `qacc`: none if it is fixed, and three in the child's frame for a ball. */
  jointAccelerations(): number[][] {
    const counts = { fixed: 0, revolute: 1, prismatic: 1, spherical: 3 };
    return this.model.joints.map(({ type }, i) =>
      Array.from({ length: counts[type] }, (_, k) => this.data.qacc[this.dofAt[i] + k]),
    );
  }

  /** Of each link: m/s² at its centre of mass, and rad/s². */
  linkAccelerations(): { linear: Vec3; angular: Vec3 }[] {
    const { mujoco, mjModel, data } = this;
    mujoco.mj_rnePostConstraint(mjModel, data);
    const result = new mujoco.DoubleBuffer(6);
    const accelerations = this.model.links.map((_, link) => {
      if (mjModel.body_weldid[link + 1] === 0) return { linear: ZERO, angular: ZERO };
      const body = mujoco.mjtObj.mjOBJ_BODY.value;
      mujoco.mj_objectAcceleration(mjModel, data, body, link + 1, result, 0);
      // MuJoCo gives what an accelerometer would read.
      const linear = sub(readVec3(result.GetView(), 3), [0, 0, GRAVITY]);
      return { linear, angular: readVec3(result.GetView(), 0) };
    });
    result.delete();
    return accelerations;
  }
}

/** The model in MuJoCo at its nominal pose, until the test ends. Its springs and dampers act. */
export async function startMujoco(model: Model, options: MjcfOptions = {}): Promise<MujocoTwin> {
  return new MujocoTwin(model, await compileMjcf(writeMjcf(model, options).text));
}
