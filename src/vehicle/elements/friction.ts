import type { Loads, Motion } from '../../engine/engine.ts';
import type { Joint } from '../../model/model.ts';

/** rad/s at which a stuck joint rings on its effective inertia: stiff, yet 20 steps a cycle. */
const STICK_FREQUENCY = 300;
const STICK_DAMPING_RATIO = 0.5;

interface Rubbing {
  readonly joint: number;
  readonly friction: number;
  /** Of the tie to its anchor. */
  readonly stiffness: number;
  readonly damping: number;
}

/**
 * Dry friction in hinges and slides, the brakes' included. Each joint is tied to an anchor by a
 * stiff spring, and drags the anchor along once that spring pulls harder than friction allows.
 * What holds it is a position and not a speed, so a load below the limit causes no creep.
 */
export class JointFriction {
  /** N or N·m for each joint, on top of its own friction. The brakes write it. */
  readonly clamping: Float64Array;
  /** Everything that changes: each joint's anchor. */
  readonly state: Float64Array;
  private readonly rubbing: readonly Rubbing[];

  constructor(joints: readonly Joint[], inertias: readonly number[], braked: readonly number[]) {
    this.rubbing = joints.flatMap(({ type, friction }, joint) => {
      const inertia = inertias[joint];
      // A joint that its loops hold still has an infinite effective inertia.
      if (type === 'spherical' || !Number.isFinite(inertia)) return [];
      if (friction === 0 && !braked.includes(joint)) return [];
      const stiffness = inertia * STICK_FREQUENCY * STICK_FREQUENCY;
      const damping = inertia * 2 * STICK_DAMPING_RATIO * STICK_FREQUENCY;
      return [{ joint, friction, stiffness, damping }];
    });
    this.clamping = new Float64Array(joints.length);
    this.state = new Float64Array(joints.length);
  }

  reset(motion: Motion): void {
    this.state.set(motion.jointPosition);
  }

  apply({ jointPosition, jointVelocity }: Motion, { jointEffort }: Loads): void {
    const { rubbing, clamping, state: anchors } = this;
    for (let i = 0; i < rubbing.length; i++) {
      const { joint, friction, stiffness, damping } = rubbing[i];
      const limit = friction + clamping[joint];
      const position = jointPosition[joint];
      if (limit === 0) {
        anchors[joint] = position;
        continue;
      }
      const reach = limit / stiffness;
      const anchor = Math.max(position - reach, Math.min(anchors[joint], position + reach));
      anchors[joint] = anchor;
      const holding = stiffness * (position - anchor) + damping * jointVelocity[joint];
      jointEffort[joint] -= Math.max(-limit, Math.min(holding, limit));
    }
  }
}
