import type { BrakeParameters } from '../../model/settings.ts';
import type { Input } from '../input.ts';
import { torqueShares, type Hub } from './hubs.ts';

/** Turns pedal and lever into the friction torque that each hub can hold. */
export class Brakes {
  private readonly hubs: readonly Hub[];
  /** N·m for each hub, at full pedal and at full lever. */
  private readonly pedalTorque: Float64Array;
  private readonly leverTorque: Float64Array;

  constructor(hubs: readonly Hub[], parameters: BrakeParameters) {
    const rearAxle = Math.max(...hubs.map((hub) => hub.axle));
    const rearWheels = hubs.filter((hub) => hub.axle === rearAxle).length;
    this.hubs = hubs;
    this.pedalTorque = torqueShares(hubs, parameters.frontShare).map(
      (share) => share * parameters.torque,
    );
    this.leverTorque = Float64Array.from(hubs, (hub) =>
      hub.axle === rearAxle ? parameters.handbrakeTorque / rearWheels : 0,
    );
  }

  /** Sets the hubs' entries in `clamping`, which has one for each joint. */
  apply(input: Input, clamping: Float64Array): void {
    for (let i = 0; i < this.hubs.length; i++) {
      clamping[this.hubs[i].joint] =
        input.brake * this.pedalTorque[i] + input.handbrake * this.leverTorque[i];
    }
  }
}
