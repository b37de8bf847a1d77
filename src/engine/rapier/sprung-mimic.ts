import { effectiveInertias } from '../../kinematics/mobility.ts';
import { square } from '../../math/elementary.ts';
import { cached } from '../../model/memo.ts';
import type { Mimic, Model } from '../../model/model.ts';
import type { Loads, Motion } from '../engine.ts';

/** rad/s and damping ratio: as stiff as a load can be in steps of 1 ms, with room for others. */
const FREQUENCY = 400;
const DAMPING_RATIO = 0.6;

/** Each joint's effective inertia with no mimic in force, kept since every bake asks for it. */
const inertiasOf = cached((model: Model) => {
  const joints = model.joints.map((joint) => ({ ...joint, mimic: undefined }));
  return effectiveInertias({ ...model, joints }, model.nominal);
});

/**
 * A mimic as a stiff spring between its two joints. It is for those that no row between two bodies
 * can express, such as the two rockers of a rover, which turn against each other on one line.
 */
export class SprungMimic {
  private readonly joint: number;
  private readonly mimic: Mimic;
  /** The least that the mimic's error can meet, however the two joints are coupled. */
  private readonly inertia: number;

  constructor(model: Model, joint: number, mimic: Mimic) {
    const inertias = inertiasOf(model);
    const follower = 1 / Math.sqrt(inertias[joint]);
    const leader = Math.abs(mimic.multiplier) / Math.sqrt(inertias[mimic.leader]);
    this.joint = joint;
    this.mimic = mimic;
    this.inertia = follower + leader > 0 ? 1 / square(follower + leader) : 0;
  }

  /** N·m/rad or N/m, at the follower. */
  get stiffness(): number {
    return this.inertia * FREQUENCY * FREQUENCY;
  }

  apply({ jointPosition, jointVelocity }: Motion, { jointEffort }: Loads): void {
    const { joint, inertia } = this;
    const { leader, multiplier, offset } = this.mimic;
    const error = jointPosition[joint] - multiplier * jointPosition[leader] - offset;
    const rate = jointVelocity[joint] - multiplier * jointVelocity[leader];
    const effort = inertia * FREQUENCY * (FREQUENCY * error + 2 * DAMPING_RATIO * rate);
    jointEffort[joint] -= effort;
    jointEffort[leader] += multiplier * effort;
  }
}
