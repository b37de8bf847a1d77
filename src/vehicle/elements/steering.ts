import { TIME_STEP, type Loads, type Motion } from '../../engine/engine.ts';
import type { Controls } from '../input.ts';
import type { Steering } from '../vehicle.ts';
import { strongestDamping } from './stability.ts';

/** s, the least that the target takes from one full lock to the other. */
const LOCK_TO_LOCK_TIME = 0.6;

/** The driver's hands: PD control of the steering joint, limited in effort and in rate. */
export class SteeringServo {
  /** Everything that changes: the coordinate that the joint is pulled towards. */
  readonly state = new Float64Array(1);
  private readonly steering: Steering;
  private readonly joint: number;
  private readonly damping: number;
  /** How far the target may move in one step. */
  private readonly stride: number;

  /** `joint` is the steering joint's place in the mechanism, and `inertia` its effective inertia. */
  constructor(steering: Steering, joint: number, inertia: number) {
    this.steering = steering;
    this.joint = joint;
    this.damping = Math.min(steering.damping, strongestDamping(inertia));
    this.stride = (Math.abs(steering.left - steering.right) * TIME_STEP) / LOCK_TO_LOCK_TIME;
  }

  reset(motion: Motion): void {
    this.state[0] = motion.jointPosition[this.joint];
  }

  apply(motion: Motion, controls: Controls, loads: Loads): void {
    if (controls.handsOff) {
      // The hands take hold again wherever the wheel has got to.
      this.reset(motion);
      return;
    }
    const { steer } = controls;
    const { joint, stride, state: target } = this;
    const { centre, left, right, stiffness, effortLimit } = this.steering;
    const wanted = centre + Math.abs(steer) * ((steer > 0 ? left : right) - centre);
    target[0] = Math.max(target[0] - stride, Math.min(wanted, target[0] + stride));

    const error = target[0] - motion.jointPosition[joint];
    const effort = stiffness * error - this.damping * motion.jointVelocity[joint];
    loads.jointEffort[joint] += Math.max(-effortLimit, Math.min(effort, effortLimit));
  }
}
