// Turns what a person asks for into the car's controls. It runs in simulated time, so the car
// answers alike at any frame rate and in slow motion.

import { clamp, GRAVITY } from '../../math/scalar.ts';
import { corneringGrip, steerFor } from '../../vehicle/driving/controls.ts';
import { NO_INPUT, type Input } from '../../vehicle/input.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';

/** What the keys, the gamepad and the touch controls ask for. A key gives 0 or 1. */
export interface Intent {
  /** 0 to 1: accelerate, or brake while rolling backwards. */
  readonly forward: number;
  /** 0 to 1: brake, and reverse once stopped. */
  readonly back: number;
  /** -1 (right) to 1 (left), of the lock that the speed allows. */
  readonly steer: number;
  /** 0 to 1 */
  readonly handbrake: number;
}

export const NO_INTENT: Intent = { forward: 0, back: 0, steer: 0, handbrake: 0 };

/** m/s below which the car has stopped, and may change direction. */
const STOPPED = 0.4;
/** s that a pedal takes to reach the floor. It comes up at once. */
const PEDAL_TIME = 0.15;
/** s that the steering takes from the centre to its lock, and back. */
const TURN_IN_TIME = 0.35;
const RETURN_TIME = 0.2;
/** Full lock asks for this multiple of the curvature that the tyres can hold at this speed. */
const GRIP_MARGIN = 1.3;
/** rad of steer left at any speed, which the front tyres need for their slip angle. */
const SLIP_ALLOWANCE = 0.07;

function press(pedal: number, wanted: number, seconds: number): number {
  return Math.min(wanted, pedal + seconds / PEDAL_TIME);
}

export class HandDriver {
  private readonly vehicle: Vehicle;
  private input: Input = NO_INPUT;
  /** -1 to 1 of the lock. */
  private wheel = 0;

  constructor(vehicle: Vehicle) {
    this.vehicle = vehicle;
  }

  /** The controls for the next `seconds`, at `speed` (m/s, forward). */
  think(intent: Intent, speed: number, seconds: number): Input {
    const reverse = this.chooseReverse(intent, speed);
    const go = reverse ? intent.back : intent.forward;
    const stop = reverse ? intent.forward : intent.back;
    const rollingAgainst = (reverse ? speed : -speed) > STOPPED;
    const brake = Math.max(stop, rollingAgainst ? go : 0);
    this.turnWheel(intent.steer, seconds);
    this.input = {
      throttle: press(this.input.throttle, rollingAgainst || stop >= go ? 0 : go, seconds),
      brake: press(this.input.brake, brake, seconds),
      handbrake: intent.handbrake,
      steer: this.steerInput(speed),
      reverse,
      assisted: true,
    };
    return this.input;
  }

  private chooseReverse({ forward, back }: Intent, speed: number): boolean {
    if (back > 0 && forward === 0 && speed < STOPPED) return true;
    if (forward > 0 && back === 0 && speed > -STOPPED) return false;
    return this.input.reverse;
  }

  private turnWheel(wanted: number, seconds: number): void {
    const change = wanted - this.wheel;
    const stride = seconds / (change * this.wheel < 0 ? RETURN_TIME : TURN_IN_TIME);
    this.wheel += clamp(change, -stride, stride);
  }

  private steerInput(speed: number): number {
    const { skidSteering, steering = skidSteering, wheelbase } = this.vehicle;
    if (!steering || this.wheel === 0) return 0;
    const held = (corneringGrip(this.vehicle, 1) * GRAVITY) / (speed * speed);
    const curvature = GRIP_MARGIN * held + SLIP_ALLOWANCE / wheelbase;
    return Math.abs(this.wheel) * steerFor(steering, Math.sign(this.wheel) * curvature);
  }
}
