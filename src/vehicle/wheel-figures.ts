// The figures of each wheel, which tyres, brakes, drive and assists all read.

import { rotate } from '../math/quat.ts';
import { GRAVITY, sum } from '../math/scalar.ts';
import { dot } from '../math/vec3.ts';
import type { Description } from './description.ts';
import { tyreOf, type Tyre } from './tyre/tyre-figures.ts';
import type { Wheel } from './vehicle.ts';

export interface WheelFigures {
  /** Its place among the wheels, its body and hub in the mechanism, and its axle from 0 at the front. */
  readonly wheel: number;
  readonly body: number;
  readonly joint: number;
  readonly axle: number;
  readonly castor: boolean;
  readonly handbraked: boolean;
  /** 1 if the hub's coordinate grows as the car rolls forward, else -1. */
  readonly forward: number;
  /** m: unloaded, and under the mean load. */
  readonly radius: number;
  readonly loadedRadius: number;
  /** N·m and kg·m², of its hub. */
  readonly friction: number;
  readonly inertia: number;
  /** Its fraction of the drive, and that while the handbrake frees the rear axle. */
  readonly share: number;
  readonly freedShare: number;
  /** The parts of a hub motor's full torque that the hub's friction takes, and its damping for each m/s. */
  readonly lossAtRest: number;
  readonly lossBySpeed: number;
  /** For each differential that locks: its spin's part in the slip, and 1 if it has one. */
  readonly locks: readonly { readonly weight: number; readonly member: number }[];
  /** N·m at full pedal and at full lever, and the slip ratio that ABS allows. */
  readonly pedalTorque: number;
  readonly leverTorque: number;
  readonly brakingSlip: number;
  /** With skid steering, its tread's gain in speed at full left lock, as a part of the mean. */
  readonly spread: number;
  readonly tyre: Tyre;
}

/**
 * Each wheel's fraction of a torque: `frontShare` is spread evenly over the front axle and the rest
 * over the other wheels. A lone axle takes it all, and a castor none.
 */
export function torqueShares(wheels: readonly Wheel[], frontShare: number): number[] {
  const powered = wheels.filter(({ castor }) => !castor);
  const front = powered.filter(({ axle }) => axle === 0).length;
  const others = powered.length - front;
  return wheels.map(({ axle, castor }) => {
    if (castor) return 0;
    if (front === 0 || others === 0) return 1 / powered.length;
    return axle === 0 ? frontShare / front : (1 - frontShare) / others;
  });
}

export function wheelFigures(
  { vehicle, mechanism, inertias }: Description,
  timeStep: number,
): Omit<WheelFigures, 'locks'>[] {
  const { wheels, drive, brakes, assists, skidSteering } = vehicle;
  const rearAxle = Math.max(...wheels.map(({ axle, castor }) => (castor ? 0 : axle)));
  const handbraked = wheels.map(({ axle, castor }) => axle === rearAxle && !castor);
  const shares = torqueShares(wheels, drive.frontShare);
  const freed = shares.map((share, i) => (handbraked[i] ? 0 : share));
  const pedalShares = torqueShares(wheels, brakes.frontShare);
  const meanLoad = (vehicle.mass * GRAVITY) / wheels.length;
  return wheels.map((wheel, i) => {
    const { axle, castor } = wheel;
    const { radius } = wheel.tyre;
    const joint = mechanism.jointIndex[wheel.joint];
    const { axis, friction, damping } = mechanism.model.joints[joint];
    const pose = mechanism.linkInBody[wheel.link];
    const body = mechanism.bodyOfLink[wheel.link];
    const fullTorque = shares[i] * drive.torque || Infinity;
    return {
      wheel: i,
      body,
      joint,
      axle,
      castor,
      handbraked: handbraked[i],
      forward: dot(rotate(pose.quaternion, wheel.axis), axis) > 0 ? 1 : -1,
      radius,
      loadedRadius: radius - meanLoad / wheel.tyre.radialStiffness,
      friction,
      inertia: inertias[joint],
      share: shares[i],
      freedShare: freed[i] && freed[i] / sum(freed),
      lossAtRest: friction / fullTorque,
      lossBySpeed: damping / radius / fullTorque,
      pedalTorque: pedalShares[i] * brakes.torque,
      leverTorque: handbraked[i] ? brakes.handbrakeTorque / sum(handbraked.map(Number)) : 0,
      brakingSlip: Math.min(assists.absSlip * wheel.tyre.peakSlipRatio, 0.9),
      spread: skidSteering?.spreads[i] ?? 0,
      tyre: tyreOf(wheel, mechanism.model.links[body], pose, timeStep),
    };
  });
}
