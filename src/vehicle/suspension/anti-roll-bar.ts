import type { Motion } from '../../engine/engine.ts';
import type { BarPart, Seat } from './parts.ts';
import { refuseIfTooStiff } from './stability.ts';

/** One end of an anti-roll bar, on a wheel's spring joint. The bar stores ½ · stiffness · roll². */
export class BarEnd {
  readonly joint: number;
  /** N or N·m along the joint's axis, the result of `evaluate`. */
  effort = 0;
  private readonly otherJoint: number;
  private readonly own: Seat;
  private readonly other: Seat;
  /** N at the wheel for each m that it is above the other. */
  private readonly wheelRate: number;

  /** `jointIndex` gives each joint's place in the mechanism, which `inertias` goes by. */
  constructor(bar: BarPart, own: Seat, jointIndex: readonly number[], inertias: readonly number[]) {
    this.own = own;
    this.other = own === bar.left ? bar.right : bar.left;
    this.joint = jointIndex[own.joint];
    this.otherJoint = jointIndex[this.other.joint];
    const trackSquared = bar.track * bar.track;
    this.wheelRate = bar.stiffness / trackSquared;
    // kg·m², of two such wheels going opposite ways.
    const rollInertia = (inertias[this.joint] * trackSquared) / (2 * own.ratio * own.ratio);
    refuseIfTooStiff('stiffness', bar.stiffness, rollInertia, own.source);
  }

  evaluate({ jointPosition }: Motion): void {
    const { own, other } = this;
    const x = jointPosition[this.joint] - own.nominal;
    const y = jointPosition[this.otherJoint] - other.nominal;
    const above = x * (own.ratio + own.curve * x) - y * (other.ratio + other.curve * y);
    this.effort = -this.wheelRate * above * (own.ratio + 2 * own.curve * x);
  }
}
