import { TIME_STEP } from '../../engine/engine.ts';
import type { Vehicle } from '../vehicle.ts';
import type { Body } from './body.ts';
import { walkingSpeed } from './describe.ts';

/** rad/s, of the critically damped loop round a wheel's slip. */
const BANDWIDTH = 50;
/** Below this fraction of a walking speed the wheels may lock, so that the car stops and stays. */
const CUT_OUT = 0.5;

/** Holds each wheel's slip just short of its peak, by PI control of the pedal's torque on it. */
export class AntiLock {
  /** N·m taken off each brake by the integral action. */
  readonly state: Float64Array;
  /** The least share of the pedal's torque that any wheel was left with. */
  least = 1;
  private readonly allowedSlips: Float64Array;
  /** N·m·s of each wheel's momentum, for each m/s of its tread. */
  private readonly momenta: Float64Array;
  private readonly cutOut: number;

  /** `inertias` are the wheels', kg·m². */
  constructor(vehicle: Vehicle, inertias: readonly number[]) {
    const { wheels, assists } = vehicle;
    this.state = new Float64Array(wheels.length);
    this.allowedSlips = Float64Array.from(wheels, ({ tyre }) =>
      Math.min(assists.absSlip * tyre.peakSlipRatio, 0.9),
    );
    this.momenta = Float64Array.from(wheels, ({ tyre }, i) => inertias[i] / tyre.radius);
    this.cutOut = CUT_OUT * walkingSpeed(vehicle);
  }

  rest(): void {
    const { state } = this;
    for (let i = 0; i < state.length; i++) state[i] = 0;
    this.least = 1;
  }

  /** Lowers `torques`, which the pedal asks of each wheel. */
  relieve({ speed }: Body, slipRatios: Float64Array, torques: Float64Array): void {
    const { state, allowedSlips, momenta } = this;
    const pace = Math.abs(speed);
    if (pace < this.cutOut) {
      this.rest();
      return;
    }
    let least = 1;
    for (let i = 0; i < state.length; i++) {
      const asked = torques[i];
      const excess = momenta[i] * (-slipRatios[i] * speed - allowedSlips[i] * pace);
      const relief = state[i] + BANDWIDTH * BANDWIDTH * excess * TIME_STEP;
      state[i] = Math.max(0, Math.min(relief, asked));
      torques[i] = Math.max(0, Math.min(asked - state[i] - 2 * BANDWIDTH * excess, asked));
      if (asked > 0) least = Math.min(least, torques[i] / asked);
    }
    this.least = least;
  }
}
