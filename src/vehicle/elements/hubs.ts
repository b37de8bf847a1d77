import { rotate } from '../../math/quat.ts';
import { dot } from '../../math/vec3.ts';
import type { Mechanism } from '../../model/weld.ts';
import type { Wheel } from '../vehicle.ts';

/** The joint that a wheel spins on, as brakes and drive see it. */
export interface Hub {
  /** Its index in the mechanism. */
  readonly joint: number;
  /** 1 if its coordinate grows as the car rolls forward, else -1. */
  readonly forward: number;
  /** Counted from 0 at the front. */
  readonly axle: number;
  /** m, the tyre's. */
  readonly radius: number;
  /** N·m and N·m·s/rad, the joint's own. */
  readonly friction: number;
  readonly damping: number;
  /** A castor takes no torque. */
  readonly castor: boolean;
}

export function findHub(mechanism: Mechanism, wheel: Wheel): Hub {
  const joint = mechanism.jointIndex[wheel.joint];
  const left = rotate(mechanism.linkInBody[wheel.link].quaternion, wheel.axis);
  const forward = dot(left, mechanism.model.joints[joint].axis) > 0 ? 1 : -1;
  const { friction, damping } = mechanism.model.joints[joint];
  const { axle, castor, tyre } = wheel;
  return { joint, forward, axle, radius: tyre.radius, friction, damping, castor };
}

/**
 * Each hub's fraction of a torque: `frontShare` is spread evenly over the front axle and the rest
 * over the other wheels. A lone axle takes it all.
 */
export function torqueShares(hubs: readonly Hub[], frontShare: number): number[] {
  const powered = hubs.filter((hub) => !hub.castor);
  const front = powered.filter((hub) => hub.axle === 0).length;
  const others = powered.length - front;
  return hubs.map((hub) => {
    if (hub.castor) return 0;
    if (front === 0 || others === 0) return 1 / powered.length;
    return hub.axle === 0 ? frontShare / front : (1 - frontShare) / others;
  });
}

/** The axle that the handbrake works on. */
export function handbrakeAxle(hubs: readonly Hub[]): number {
  return Math.max(...hubs.map((hub) => (hub.castor ? 0 : hub.axle)));
}
