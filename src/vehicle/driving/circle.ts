import { clamp, GRAVITY } from '../../math/scalar.ts';
import type { Input } from '../input.ts';
import type { Steering, Vehicle } from '../vehicle.ts';
import {
  corneringGrip,
  fullAcceleration,
  pedalsFor,
  steerFor,
  THINKING_INTERVAL,
  type CarState,
} from './controls.ts';

export interface Turn {
  /** m/s, forward. */
  readonly speed: number;
  /** 1/m, positive to the left. */
  readonly curvature: number;
}

/** rad/s, of the critically damped speed loop. */
const SPEED_BANDWIDTH = 2.5;
/** 1/s at which understeer is trimmed out. */
const TRIM_RATE = 1.5;
/** The share of the grip that is used to reach the speed. */
const LAUNCH_GRIP = 0.3;

/** Holds a speed and a curvature, both with integral action so that no error is left. */
export class CircleDriver {
  private readonly vehicle: Vehicle;
  private readonly steering: Steering;
  private readonly turn: Turn;
  /** m/s² of push that drag and the tyres have been found to take. */
  private resistance = 0;
  /** 1/m of steering that slip has been found to take. */
  private trim = 0;

  constructor(vehicle: Vehicle, steering: Steering, turn: Turn) {
    this.vehicle = vehicle;
    this.steering = steering;
    this.turn = turn;
  }

  think(car: CarState): Input {
    const pedals = pedalsFor(this.vehicle, car.speed, this.holdSpeed(car));
    const steer = steerFor(this.steering, this.holdCurvature(car));
    return { ...pedals, steer, handbrake: 0, reverse: false };
  }

  private holdSpeed(car: CarState): number {
    const grip = LAUNCH_GRIP * corneringGrip(this.vehicle, 1) * GRAVITY;
    const most = Math.min(grip, fullAcceleration(this.vehicle, car.speed));
    const error = this.turn.speed - car.speed;
    const push = this.resistance + 2 * SPEED_BANDWIDTH * error;
    if (push > -grip && push < most) {
      this.resistance += SPEED_BANDWIDTH * SPEED_BANDWIDTH * error * THINKING_INTERVAL;
    }
    return clamp(push, -grip, most);
  }

  private holdCurvature(car: CarState): number {
    const { curvature, speed } = this.turn;
    if (car.speed > speed / 2) {
      const [vx, vy] = car.velocity;
      const actual = car.angularVelocity[2] / Math.sqrt(vx * vx + vy * vy);
      const trim = this.trim + TRIM_RATE * (curvature - actual) * THINKING_INTERVAL;
      const { curvatures } = this.steering;
      this.trim = clamp(curvature + trim, Math.min(...curvatures), Math.max(...curvatures));
      this.trim -= curvature;
    }
    return curvature + this.trim;
  }
}
