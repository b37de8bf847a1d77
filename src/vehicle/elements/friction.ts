import type { Loads, Motion } from '../../engine/engine.ts';
import type { Joint } from '../../model/model.ts';

/** rad/s at which a stuck joint rings on its effective inertia: stiff, yet 20 steps a cycle. */
const STICK_FREQUENCY = 300;
const STICK_DAMPING_RATIO = 0.5;

/**
 * Dry friction in hinges and slides, the brakes' included. Each joint is tied to an anchor by a
 * stiff spring, and drags the anchor along once that spring pulls harder than friction allows.
 * What holds it is a position and not a speed, so a load below the limit causes no creep.
 */
export class JointFriction {
  /** N or N·m for each joint, on top of its own friction. The brakes write it. */
  readonly clamping: Float64Array;
  private readonly rubbing: readonly number[];
  private readonly friction: Float64Array;
  private readonly inertia: Float64Array;
  private readonly anchor: Float64Array;

  constructor(joints: readonly Joint[], inertias: readonly number[], braked: readonly number[]) {
    this.rubbing = [...joints.keys()].filter((index) => {
      // A joint that its loops hold still has an infinite effective inertia.
      const slides = joints[index].type !== 'spherical' && Number.isFinite(inertias[index]);
      return slides && (joints[index].friction > 0 || braked.includes(index));
    });
    this.clamping = new Float64Array(joints.length);
    this.friction = Float64Array.from(joints, (joint) => joint.friction);
    this.inertia = Float64Array.from(inertias);
    this.anchor = new Float64Array(joints.length);
  }

  reset(motion: Motion): void {
    this.anchor.set(motion.jointPosition);
  }

  apply(motion: Motion, loads: Loads): void {
    for (let i = 0; i < this.rubbing.length; i++) {
      const joint = this.rubbing[i];
      const limit = this.friction[joint] + this.clamping[joint];
      const stiffness = this.inertia[joint] * STICK_FREQUENCY * STICK_FREQUENCY;
      const damping = this.inertia[joint] * 2 * STICK_DAMPING_RATIO * STICK_FREQUENCY;

      const position = motion.jointPosition[joint];
      const reach = limit / stiffness;
      const anchor = Math.max(position - reach, Math.min(this.anchor[joint], position + reach));
      this.anchor[joint] = anchor;

      const holding = stiffness * (position - anchor) + damping * motion.jointVelocity[joint];
      loads.jointEffort[joint] -= Math.max(-limit, Math.min(holding, limit));
    }
  }
}
