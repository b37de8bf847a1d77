import { TIME_STEP, type Loads, type Motion } from '../../engine/engine.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { Triple } from '../../math/triple.ts';
import type { Vehicle } from '../vehicle.ts';
import type { Body } from './body.ts';
import { walkingSpeed } from './describe.ts';

// Places in `SelfRighting.state`: s spent lying still, and s left of the present attempt.
const WAITED = 0;
const TIME_LEFT = 1;

/** Cosines of the tilt beyond which the car is overturned, and within which it is let go. */
export const OVERTURNED = 0.5;
const RIGHTED = 0.95;
/** s, the longest attempt. */
const ATTEMPT_TIME = 4;
/** The most torque, in weights at half the track, and the share of the weight that is lifted. */
const STRENGTH = 1.5;
const LIFT = 0.5;
/** 1/s at which the body's rate of turning closes on the one wanted. */
const RESPONSE = 60;

/** An unseen hand that rolls an overturned car back on to its wheels. It is not physical. */
export class SelfRighting {
  readonly state = new Float64Array(2);
  private readonly delay: number;
  private readonly stillSpeed: number;
  /** rad/s, N·m·s/rad, N·m and N */
  private readonly rollRate: number;
  private readonly damping: number;
  private readonly strongest: number;
  private readonly lift: number;
  private readonly axis = new Triple();

  /** `inertia` is no more than the root body's least, kg·m². */
  constructor(vehicle: Vehicle, inertia: number) {
    const weight = vehicle.mass * GRAVITY;
    this.delay = vehicle.assists.rightingDelay;
    this.stillSpeed = walkingSpeed(vehicle);
    this.rollRate = Math.sqrt(GRAVITY / vehicle.track);
    this.strongest = (STRENGTH * weight * vehicle.track) / 2;
    this.damping = Math.min(
      (RESPONSE * vehicle.mass * vehicle.track * vehicle.track) / 12,
      (0.5 * inertia) / TIME_STEP,
    );
    this.lift = LIFT * weight;
  }

  get active(): boolean {
    return this.state[TIME_LEFT] > 0;
  }

  rest(): void {
    this.state[WAITED] = this.state[TIME_LEFT] = 0;
  }

  apply(motion: Motion, body: Body, loads: Loads): void {
    const { state } = this;
    if (body.up.z > RIGHTED) {
      this.rest();
    } else if (this.active) {
      state[TIME_LEFT] -= TIME_STEP;
      this.turn(motion, body, loads);
    } else {
      const v = motion.velocity;
      const still = Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]) < this.stillSpeed;
      state[WAITED] = still && body.up.z < OVERTURNED ? state[WAITED] + TIME_STEP : 0;
      if (state[WAITED] <= this.delay) return;
      state[WAITED] = 0;
      state[TIME_LEFT] = ATTEMPT_TIME;
    }
  }

  private turn({ angularVelocity: spin }: Motion, body: Body, loads: Loads): void {
    const { axis, rollRate } = this;
    const { up, forward, left } = body;
    // The shortest way up. On its roof that is ill defined, so the car is rolled sideways.
    const sideways = Math.min(up.z, 0) * (left.z < 0 ? -1 : 1);
    axis.x = up.y + sideways * forward.x;
    axis.y = sideways * forward.y - up.x;
    const rate = rollRate / Math.max(Math.sqrt(axis.x * axis.x + axis.y * axis.y), 0.7);
    const x = this.damping * (rate * axis.x - spin[0]);
    const y = this.damping * (rate * axis.y - spin[1]);
    const share = this.strongest / Math.max(Math.sqrt(x * x + y * y), this.strongest);
    loads.torque[0] += share * x;
    loads.torque[1] += share * y;
    loads.force[2] += this.lift;
  }
}
