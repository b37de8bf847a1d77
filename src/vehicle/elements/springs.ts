import type { Loads, Motion } from '../../engine/engine.ts';
import type { Joint } from '../../model/model.ts';
import { strongestDamping } from './stability.ts';

/** The linear springs and dampers of hinges and slides. */
export class JointSprings {
  /** Joints whose damper is too stiff for a load, and is left to the engine. */
  readonly implicitDampers: readonly number[];
  private readonly sprungOrDamped: readonly number[];
  private readonly stiffness: Float64Array;
  private readonly rest: Float64Array;
  private readonly explicitDamping: Float64Array;

  constructor(joints: readonly Joint[], inertias: readonly number[]) {
    this.sprungOrDamped = [...joints.keys()].filter((index) => {
      const { type, stiffness, damping } = joints[index];
      return type !== 'spherical' && (stiffness !== 0 || damping !== 0);
    });
    this.implicitDampers = this.sprungOrDamped.filter(
      (index) => joints[index].damping > strongestDamping(inertias[index]),
    );
    this.stiffness = Float64Array.from(joints, (joint) => joint.stiffness);
    this.rest = Float64Array.from(joints, ({ springRest }) =>
      typeof springRest === 'number' ? springRest : 0,
    );
    this.explicitDamping = Float64Array.from(joints, (joint, index) =>
      this.implicitDampers.includes(index) ? 0 : joint.damping,
    );
  }

  apply(motion: Motion, loads: Loads): void {
    for (let i = 0; i < this.sprungOrDamped.length; i++) {
      const joint = this.sprungOrDamped[i];
      const stretch = motion.jointPosition[joint] - this.rest[joint];
      loads.jointEffort[joint] -=
        this.stiffness[joint] * stretch + this.explicitDamping[joint] * motion.jointVelocity[joint];
    }
  }
}
