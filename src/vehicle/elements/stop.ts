import type { Loads, Motion } from '../../engine/engine.ts';
import type { Joint } from '../../model/model.ts';
import { STOP_LINEAR_SHARE, type StopSettings } from '../../model/settings.ts';
import { strongestDamping } from './stability.ts';

/** s. Closing at one length of the stop in this time doubles its force. */
const LOSS_TIME = 0.01;

/**
 * A progressive rubber stop in front of a hard limit. Its loss is in proportion to its elastic
 * force (Hunt and Crossley's law), so the force starts from zero however hard it is hit.
 */
export class Stop {
  readonly joint: number;
  /** The direction of the coordinate that squeezes it: 1 or -1. */
  private readonly inward: number;
  /** The coordinate at which it touches. */
  private readonly touch: number;
  private readonly length: number;
  private readonly force: number;
  private readonly mostDamping: number;
  /** N or N·m, the result of `squeeze`. */
  private push = 0;

  /** `index` is the joint's place in the mechanism, and `inertia` its effective inertia. */
  constructor(settings: StopSettings, joint: Joint, index: number, inertia: number) {
    this.joint = index;
    this.inward = settings.limit === 'upper' ? 1 : -1;
    this.touch = joint[settings.limit] - this.inward * settings.length;
    this.length = settings.length;
    this.force = settings.force;
    this.mostDamping = strongestDamping(inertia);
  }

  /** N or N·m along the joint's axis. */
  effort(motion: Motion): number {
    if (!this.isTouched(motion)) return 0;
    this.squeeze(motion);
    return this.push > 0 ? -this.inward * this.push : 0;
  }

  apply(motion: Motion, loads: Loads): void {
    if (!this.isTouched(motion)) return;
    this.squeeze(motion);
    if (this.push > 0) loads.jointEffort[this.joint] -= this.inward * this.push;
  }

  private isTouched(motion: Motion): boolean {
    return this.inward * (motion.jointPosition[this.joint] - this.touch) > 0;
  }

  private squeeze(motion: Motion): void {
    const strain = (this.inward * (motion.jointPosition[this.joint] - this.touch)) / this.length;
    const elastic =
      this.force * strain * (STOP_LINEAR_SHARE + (1 - STOP_LINEAR_SHARE) * strain * strain);
    const damping = Math.min((elastic * LOSS_TIME) / this.length, this.mostDamping);
    this.push = elastic + damping * this.inward * motion.jointVelocity[this.joint];
  }
}
