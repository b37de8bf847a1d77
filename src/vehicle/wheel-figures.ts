// The figures of each wheel, which tyres, brakes, drive and assists all read.

import { GRAVITY, sum } from '../math/scalar.ts';
import type { Description } from './description.ts';
import { findHub, handbrakeAxle, torqueShares } from './elements/hubs.ts';
import { tyreOf, type Tyre } from './tyre/tyre-figures.ts';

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

export function wheelFigures(
  { vehicle, mechanism, inertias }: Description,
  timeStep: number,
): Omit<WheelFigures, 'locks'>[] {
  const { wheels, drive, brakes, assists, skidSteering } = vehicle;
  const hubs = wheels.map((wheel) => findHub(mechanism, wheel));
  const handbraked = hubs.map(({ axle, castor }) => axle === handbrakeAxle(hubs) && !castor);
  const shares = torqueShares(hubs, drive.frontShare);
  const freed = shares.map((share, i) => (handbraked[i] ? 0 : share));
  const pedalShares = torqueShares(hubs, brakes.frontShare);
  const meanLoad = (vehicle.mass * GRAVITY) / wheels.length;
  return wheels.map((wheel, i) => {
    const { joint, forward, axle, radius, friction, damping, castor } = hubs[i];
    const body = mechanism.bodyOfLink[wheel.link];
    const fullTorque = shares[i] * drive.torque || Infinity;
    return {
      wheel: i,
      body,
      joint,
      axle,
      castor,
      handbraked: handbraked[i],
      forward,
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
      tyre: tyreOf(wheel, mechanism.model.links[body], mechanism.linkInBody[wheel.link], timeStep),
    };
  });
}
