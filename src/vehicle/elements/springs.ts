import type { Loads, Motion } from '../../engine/engine.ts';
import type { Joint } from '../../model/model.ts';
import { strongestDamping } from './stability.ts';

interface Spring {
  readonly joint: number;
  readonly stiffness: number;
  readonly rest: number;
  /** 0 if it is left to the engine. */
  readonly damping: number;
}

/** The linear springs and dampers of hinges and slides. */
export class JointSprings {
  /** Joints whose damper is too stiff for a load, and is left to the engine. */
  readonly implicitDampers: readonly number[];
  private readonly springs: readonly Spring[];

  constructor(joints: readonly Joint[], inertias: readonly number[]) {
    const scalar = [...joints.keys()].filter((joint) => joints[joint].type !== 'spherical');
    this.implicitDampers = scalar.filter(
      (joint) => joints[joint].damping > strongestDamping(inertias[joint]),
    );
    this.springs = scalar.flatMap((joint) => {
      const { stiffness, springRest } = joints[joint];
      const rest = typeof springRest === 'number' ? springRest : 0;
      const damping = this.implicitDampers.includes(joint) ? 0 : joints[joint].damping;
      return stiffness === 0 && damping === 0 ? [] : [{ joint, stiffness, rest, damping }];
    });
  }

  apply({ jointPosition, jointVelocity }: Motion, { jointEffort }: Loads): void {
    const { springs } = this;
    for (let i = 0; i < springs.length; i++) {
      const { joint, stiffness, rest, damping } = springs[i];
      jointEffort[joint] -=
        stiffness * (jointPosition[joint] - rest) + damping * jointVelocity[joint];
    }
  }
}
