import type { Loads, Motion } from '../../engine/engine.ts';
import type { DriveParameters } from '../../model/settings.ts';
import type { Input } from '../input.ts';
import { torqueShares, type Hub } from './hubs.ts';
import { strongestDamping } from './stability.ts';

/** The drive fades to nothing over this last fraction of its top speed. */
const FADE_BAND = 0.1;

/** Hub torques, limited in sum, in power and in speed. The wheels of an axle get equal torque. */
export class Drive {
  private readonly hubs: readonly Hub[];
  private readonly parameters: DriveParameters;
  private readonly shares: Float64Array;
  /** m/s. Fading torque acts as a damper on a wheel in the air; a narrower band would chatter. */
  private readonly narrowestBand: number;
  /** m/s for each axle: its fastest tread, in the direction of the gear. */
  private readonly treadSpeeds: Float64Array;

  constructor(hubs: readonly Hub[], parameters: DriveParameters, inertias: readonly number[]) {
    this.hubs = hubs;
    this.parameters = parameters;
    this.shares = torqueShares(hubs, parameters.frontShare);
    const bands = hubs.map(
      (hub, i) =>
        (this.shares[i] * parameters.torque * hub.radius) / strongestDamping(inertias[hub.joint]),
    );
    this.narrowestBand = Math.max(...bands);
    this.treadSpeeds = new Float64Array(Math.max(0, ...hubs.map((hub) => hub.axle + 1)));
  }

  apply(motion: Motion, input: Input, loads: Loads): void {
    const { hubs, parameters, shares, treadSpeeds } = this;
    const gear = input.reverse ? -1 : 1;
    const topSpeed = input.reverse ? parameters.reverseSpeed : parameters.topSpeed;
    if (input.throttle === 0 || topSpeed === 0) return;

    // The speed of a shaft that feeds the wheels through open differentials.
    let shaftSpeed = 0;
    treadSpeeds.fill(0);
    for (let i = 0; i < hubs.length; i++) {
      const hub = hubs[i];
      const spin = gear * hub.forward * motion.jointVelocity[hub.joint];
      shaftSpeed += shares[i] * Math.abs(spin);
      treadSpeeds[hub.axle] = Math.max(treadSpeeds[hub.axle], spin * hub.radius);
    }

    const powerLimited = parameters.torque * shaftSpeed > parameters.power;
    const available = powerLimited ? parameters.power / shaftSpeed : parameters.torque;
    const torque = gear * input.throttle * available;
    const band = Math.max(FADE_BAND * topSpeed, this.narrowestBand);
    for (let i = 0; i < hubs.length; i++) {
      const hub = hubs[i];
      const fade = Math.max(0, Math.min((topSpeed - treadSpeeds[hub.axle]) / band, 1));
      loads.jointEffort[hub.joint] += hub.forward * shares[i] * fade * torque;
    }
  }
}
