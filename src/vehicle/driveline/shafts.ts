import type { Loads, Motion } from '../../engine/engine.ts';
import { rotate } from '../../math/quat.ts';
import { Triple } from '../../math/triple.ts';
import type { Mechanism } from '../../model/weld.ts';
import type { Body } from '../assists/body.ts';
import type { Wheel } from '../vehicle.ts';

/** A joint bent beyond about 120° is taken to be at that angle, which keeps its gearing finite. */
const LEAST_ALIGNMENT = 0.5;

/**
 * A half shaft from a differential in the root body to a wheel, as one constant-velocity joint. Its
 * torque acts between those two bodies and none of it twists the upright, so the tyre's thrust
 * reaches the linkage at the wheel's centre.
 */
export class HalfShaft {
  /** rad/s at the differential, positive when rolling forward. */
  spin = 0;
  /** N·m, positive when driving forward. */
  torque = 0;
  readonly axle: number;
  readonly left: boolean;
  /** kg·m², of its wheel. */
  readonly inertia: number;
  private readonly wheel: number;
  private readonly axisInWheel = new Triple();
  /** Bisects the axes of the two ends, and has a part of 1 along each. */
  private readonly line = new Triple();

  constructor(mechanism: Mechanism, wheel: Wheel, inertias: readonly number[]) {
    this.axle = wheel.axle;
    this.left = wheel.side === 'left';
    this.inertia = inertias[mechanism.jointIndex[wheel.joint]];
    this.wheel = mechanism.bodyOfLink[wheel.link];
    this.axisInWheel.read(rotate(mechanism.linkInBody[wheel.link].quaternion, wheel.axis), 0);
  }

  follow({ rotation, angularVelocity: rates }: Motion, { left }: Body): void {
    const { line } = this;
    line.rotate(this.axisInWheel, rotation, this.wheel);
    const alignment = 1 + line.x * left.x + line.y * left.y + line.z * left.z;
    const scale = 1 / Math.max(alignment, LEAST_ALIGNMENT);
    line.x = (line.x + left.x) * scale;
    line.y = (line.y + left.y) * scale;
    line.z = (line.z + left.z) * scale;
    const at = 3 * this.wheel;
    this.spin =
      (rates[at] - rates[0]) * line.x +
      (rates[at + 1] - rates[1]) * line.y +
      (rates[at + 2] - rates[2]) * line.z;
  }

  apply({ torque: moments }: Loads): void {
    const { line, torque } = this;
    const at = 3 * this.wheel;
    moments[at] += torque * line.x;
    moments[at + 1] += torque * line.y;
    moments[at + 2] += torque * line.z;
    moments[0] -= torque * line.x;
    moments[1] -= torque * line.y;
    moments[2] -= torque * line.z;
  }
}
