import { GRAVITY } from '../../math/scalar.ts';
import type { Controls } from '../input.ts';
import type { Turning, Vehicle } from '../vehicle.ts';
import { corneringGrip, Operator, THINKING_INTERVAL } from './controls.ts';
import type { SensedMotion } from './senses.ts';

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
/** The mean slip ratio below which the tyres are taken to hold. */
const GRIPPING = 0.05;

/** Holds a speed and a curvature, both with integral action so that no error is left. */
export class CircleDriver {
  private readonly turn: Turn;
  private readonly operator: Operator;
  /** m/s², the hardest that it speeds up or slows down. */
  private readonly strongestPush: number;
  /** The mass that must be sped up, spinning wheels included, over the vehicle's. */
  private readonly sluggishness: number;
  /** 1/m at full lock. */
  private readonly rightLock: number;
  private readonly leftLock: number;
  /** m/s² of push that drag and the tyres have been found to take. */
  private resistance = 0;
  /** 1/m of steering that slip has been found to take. */
  private trim = 0;

  constructor(vehicle: Vehicle, steering: Turning, turn: Turn) {
    this.turn = turn;
    this.operator = new Operator(vehicle, steering);
    this.strongestPush = LAUNCH_GRIP * corneringGrip(vehicle, 1) * GRAVITY;
    this.sluggishness = 1 + vehicle.spinMass / vehicle.mass;
    this.rightLock = Math.min(...steering.curvatures);
    this.leftLock = Math.max(...steering.curvatures);
  }

  /** Each call overwrites the same object. */
  think(car: SensedMotion): Controls {
    const { operator } = this;
    operator.feel(car);
    this.holdSpeed(car);
    this.holdCurvature(car);
    operator.operate();
    return operator.controls;
  }

  private holdSpeed(car: SensedMotion): void {
    const { operator, strongestPush } = this;
    const { slipRatios } = car;
    let slip = 0;
    for (let i = 0; i < slipRatios.length; i++) slip += slipRatios[i] / slipRatios.length;
    // While the tyres hold, the throttle may open as far as the resistance asks.
    const allowance = slip < GRIPPING ? Math.max(this.resistance, 0) : 0;
    const most = Math.min(strongestPush + allowance, operator.fullAcceleration);
    const error = this.sluggishness * (this.turn.speed - car.speed);
    const push = this.resistance + 2 * SPEED_BANDWIDTH * error;
    if (push > -strongestPush && push < most) {
      this.resistance += SPEED_BANDWIDTH * SPEED_BANDWIDTH * error * THINKING_INTERVAL;
    }
    operator.acceleration = Math.max(-strongestPush, Math.min(push, most));
  }

  private holdCurvature(car: SensedMotion): void {
    const { curvature, speed } = this.turn;
    if (car.speed > speed / 2) {
      const v = car.velocity;
      const actual = car.angularVelocity[2] / Math.sqrt(v[0] * v[0] + v[1] * v[1]);
      const trim = this.trim + TRIM_RATE * (curvature - actual) * THINKING_INTERVAL;
      this.trim = Math.max(this.rightLock, Math.min(curvature + trim, this.leftLock)) - curvature;
    }
    this.operator.curvature = curvature + this.trim;
  }
}
