import type { BrakeParameters } from '../../model/settings.ts';
import type { Input } from '../input.ts';
import { torqueShares, type Hub } from './hubs.ts';

interface Brake {
  readonly joint: number;
  /** N·m at full pedal and at full lever. */
  readonly pedalTorque: number;
  readonly leverTorque: number;
}

/** Turns pedal and lever into the friction torque that each hub can hold. */
export class Brakes {
  private readonly brakes: readonly Brake[];

  constructor(hubs: readonly Hub[], parameters: BrakeParameters) {
    const rearAxle = Math.max(...hubs.map((hub) => (hub.castor ? 0 : hub.axle)));
    const rearWheels = hubs.filter((hub) => hub.axle === rearAxle).length;
    const shares = torqueShares(hubs, parameters.frontShare);
    this.brakes = hubs.map(({ joint, axle }, i) => ({
      joint,
      pedalTorque: shares[i] * parameters.torque,
      leverTorque: axle === rearAxle ? parameters.handbrakeTorque / rearWheels : 0,
    }));
  }

  /** Sets the hubs' entries in `clamping`, which has one for each joint. */
  apply({ brake, handbrake }: Input, clamping: Float64Array): void {
    const { brakes } = this;
    for (let i = 0; i < brakes.length; i++) {
      const { joint, pedalTorque, leverTorque } = brakes[i];
      clamping[joint] = brake * pedalTorque + handbrake * leverTorque;
    }
  }
}
