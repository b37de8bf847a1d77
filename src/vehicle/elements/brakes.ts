import type { BrakeParameters } from '../../model/settings.ts';
import type { Input } from '../input.ts';
import { torqueShares, type Hub } from './hubs.ts';

/** The lever's travel beyond which the rear axle is freed from the drive. */
export const HANDBRAKE_RELEASE = 0.1;

/** The axle that the handbrake works on. */
export function handbrakeAxle(hubs: readonly Hub[]): number {
  return Math.max(...hubs.map((hub) => (hub.castor ? 0 : hub.axle)));
}

/** Turns pedal and lever into the friction torque that each hub can hold. */
export class Brakes {
  /** N·m for each wheel: the pedal's after `press`, which ABS may lower, and all after `clamp`. */
  readonly torques: Float64Array;
  private readonly joints: Int32Array;
  /** N·m at full pedal and at full lever. */
  private readonly pedalTorques: Float64Array;
  private readonly leverTorques: Float64Array;

  constructor(hubs: readonly Hub[], parameters: BrakeParameters) {
    const rearAxle = handbrakeAxle(hubs);
    const rear = hubs.filter((hub) => hub.axle === rearAxle && !hub.castor);
    const shares = torqueShares(hubs, parameters.frontShare);
    this.torques = new Float64Array(hubs.length);
    this.joints = Int32Array.from(hubs, (hub) => hub.joint);
    this.pedalTorques = shares.map((share) => share * parameters.torque);
    this.leverTorques = Float64Array.from(hubs, (hub) =>
      rear.includes(hub) ? parameters.handbrakeTorque / rear.length : 0,
    );
  }

  press({ brake }: Input): void {
    const { torques, pedalTorques } = this;
    for (let i = 0; i < torques.length; i++) torques[i] = brake * pedalTorques[i];
  }

  /** Adds the lever, and sets the hubs' entries in `clamping`, which has one for each joint. */
  clamp({ handbrake }: Input, clamping: Float64Array): void {
    const { torques, leverTorques, joints } = this;
    for (let i = 0; i < torques.length; i++) {
      torques[i] += handbrake * leverTorques[i];
      clamping[joints[i]] = torques[i];
    }
  }
}
