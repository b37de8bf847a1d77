import type { Motion } from '../engine/engine.ts';
import { assemble } from '../kinematics/assemble.ts';
import { compose, toInner, toOuter } from '../math/pose.ts';
import { clamp, sum } from '../math/scalar.ts';
import type { Configuration, Joint, Model } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';
import type { Mechanism } from '../model/weld.ts';
import type { Stop } from './elements/stop.ts';
import type { Suspension } from './suspension/suspension.ts';
import type { SpringTelemetry } from './telemetry.ts';
import type { Vehicle, Wheel } from './vehicle.ts';

/** m or rad by which a spring is moved to see which way its wheel goes. */
const PROBE = 1e-4;

/** 1 if the wheel rises in the body as its spring's coordinate grows, else -1. */
export function bumpDirection(model: Model, vehicle: Vehicle, wheel: Wheel, joint: number): number {
  const wheelHeight = (configuration: Configuration): number => {
    const poses = linkPoses(model.joints, configuration);
    return toInner(compose(poses[0], vehicle.frame), toOuter(poses[wheel.link], wheel.centre))[2];
  };
  const held = new Map([[joint, Number(model.nominal.coordinates[joint]) + PROBE]]);
  return wheelHeight(assemble(model, held)) > wheelHeight(model.nominal) ? 1 : -1;
}

/** Reads a wheel's spring, damper and stops in the wheel's own terms, however its joint points. */
export class SpringGauge {
  private readonly index: number;
  private readonly joint: Joint;
  private readonly nominal: number;
  private readonly bump: number;
  private readonly stops: readonly Stop[];
  private readonly suspension: Suspension;

  /** `index` is the spring's joint in the mechanism, and `bump` its `bumpDirection`. */
  constructor(
    mechanism: Mechanism,
    index: number,
    bump: number,
    stops: readonly Stop[],
    suspension: Suspension,
  ) {
    this.suspension = suspension;
    this.index = index;
    this.joint = mechanism.model.joints[index];
    this.nominal = Number(mechanism.model.nominal.coordinates[index]);
    this.bump = bump;
    this.stops = stops.filter((stop) => stop.joint === index);
  }

  /** m or rad from where the spring is relaxed, positive in bump. */
  squeeze(motion: Motion): number {
    return this.bump * (motion.jointPosition[this.index] - Number(this.joint.springRest));
  }

  read(motion: Motion): SpringTelemetry {
    const { joint, index, bump, nominal, suspension } = this;
    const position = motion.jointPosition[this.index];
    const travel = bump * (position - nominal);
    const room = position > nominal ? joint.upper - nominal : nominal - joint.lower;
    return {
      travel,
      compression: room > 0 ? clamp(travel / room, -1, 1) : Math.sign(travel),
      springForce:
        joint.stiffness * this.squeeze(motion) -
        bump * suspension.effortOn(index, 'springs', motion),
      damperForce:
        bump *
        (joint.damping * motion.jointVelocity[index] -
          suspension.effortOn(index, 'dampers', motion)),
      stopForce: sum(this.stops.map((stop) => -bump * stop.effort(motion))),
      barForce: 0 - bump * suspension.effortOn(index, 'bars', motion),
    };
  }
}
