import { TIME_STEP, type Loads, type Motion } from '../../engine/engine.ts';
import type { DriveParameters } from '../../model/settings.ts';
import type { Input } from '../input.ts';
import { HANDBRAKE_RELEASE, handbrakeAxle } from './brakes.ts';
import { torqueShares, type Hub } from './hubs.ts';
import { strongestDamping } from './stability.ts';

/** The drive fades to nothing over this last fraction of its top speed. */
const FADE_BAND = 0.1;

interface DrivenHub extends Hub {
  /** Its fraction of the torque. */
  readonly share: number;
  /** The parts of its full torque that its own friction takes, and its damping for each m/s. */
  readonly lossAtRest: number;
  readonly lossBySpeed: number;
}

/** A motor in each hub: torques, limited in sum, in power and in speed. The wheels of an axle get equal torque. */
export class Drive {
  /** Only reported: J of work since the car was placed, and then N·m on each wheel. */
  readonly state: Float64Array;
  private readonly rearAxle: number;
  private readonly hubs: readonly DrivenHub[];
  private readonly parameters: DriveParameters;
  /** m/s. Fading torque acts as a damper on a wheel in the air; a narrower band would chatter. */
  private readonly narrowestBand: number;
  /** m/s for each axle: its fastest tread, in the direction of the gear. */
  private readonly treadSpeeds: Float64Array;

  constructor(hubs: readonly Hub[], parameters: DriveParameters, inertias: readonly number[]) {
    const shares = torqueShares(hubs, parameters.frontShare);
    this.hubs = hubs.map(({ joint, forward, axle, radius, friction = 0, damping = 0 }, i) => ({
      joint,
      forward,
      axle,
      radius,
      share: shares[i],
      lossAtRest: friction / (shares[i] * parameters.torque || Infinity),
      lossBySpeed: damping / radius / (shares[i] * parameters.torque || Infinity),
    }));
    this.parameters = parameters;
    this.state = new Float64Array(1 + hubs.length);
    this.rearAxle = handbrakeAxle(hubs);
    const bands = hubs.map(
      (hub, i) =>
        (shares[i] * parameters.torque * hub.radius) / strongestDamping(inertias[hub.joint]),
    );
    this.narrowestBand = Math.max(...bands);
    this.treadSpeeds = new Float64Array(Math.max(0, ...hubs.map((hub) => hub.axle + 1)));
  }

  get supplied(): number {
    return this.state[0];
  }

  wheelTorques(): number[] {
    return [...this.state.subarray(1)];
  }

  apply({ jointVelocity }: Motion, input: Input, { jointEffort }: Loads): void {
    const { hubs, parameters, treadSpeeds, state } = this;
    for (let i = 1; i < state.length; i++) state[i] = 0;
    const gear = input.reverse ? -1 : 1;
    const topSpeed = input.reverse ? parameters.reverseSpeed : parameters.topSpeed;
    if (input.throttle === 0 || topSpeed === 0) return;

    // The speed of a shaft that feeds the wheels through open differentials.
    let shaftSpeed = 0;
    for (let axle = 0; axle < treadSpeeds.length; axle++) treadSpeeds[axle] = 0;
    for (let i = 0; i < hubs.length; i++) {
      const { joint, forward, axle, radius, share } = hubs[i];
      const spin = gear * forward * jointVelocity[joint];
      shaftSpeed += share * Math.abs(spin);
      if (spin * radius > treadSpeeds[axle]) treadSpeeds[axle] = spin * radius;
    }

    const available = Math.min(parameters.torque, parameters.power / Math.max(shaftSpeed, 1e-9));
    const torque = gear * input.throttle * available;
    const band = Math.max(FADE_BAND * topSpeed, this.narrowestBand);
    for (let i = 0; i < hubs.length; i++) {
      const { joint, forward, axle, share, lossAtRest, lossBySpeed } = hubs[i];
      if (axle === this.rearAxle && input.handbrake > HANDBRAKE_RELEASE) continue;
      const headroom = topSpeed - treadSpeeds[axle];
      // What the hub itself takes is left at the top speed, or a stiff one would get nowhere near it.
      const level = headroom / band + lossAtRest + lossBySpeed * topSpeed;
      const fade = level < 1 ? Math.max(level, 0) : 1;
      const own = share * fade * torque;
      jointEffort[joint] += forward * own;
      state[0] += own * forward * jointVelocity[joint] * TIME_STEP;
      state[1 + i] = own;
    }
  }
}
