import { atan2 } from '../../math/elementary.ts';
import { rotate } from '../../math/quat.ts';
import { clamp, GRAVITY } from '../../math/scalar.ts';
import { UNIT_X } from '../../math/vec3.ts';
import type { Ground } from '../../world/ground.ts';
import type { Track } from '../../world/world.ts';
import type { Input } from '../input.ts';
import type { Steering, Vehicle } from '../vehicle.ts';
import { corneringGrip, pedalsFor, steerFor, type CarState } from './controls.ts';
import { around, between, gap, locate, type PathFix, type PathPoint } from './path.ts';
import { surveyLine, type LinePoint } from './racing-line.ts';
import { Recovery } from './recovery.ts';
import { planSpeeds, spareGrip } from './speed-plan.ts';

/** s by which steering and pedals run ahead of the car, for the lag of its response. */
const PREVIEW_TIME = 0.15;
/** The car aims to rejoin the line this far ahead: s of travel, plus wheelbases. */
const REJOIN_TIME = 0.5;
const REJOIN_WHEELBASES = 1.5;
/** Extra curvature steered for each unit that the yaw rate lacks. It also catches a slide. */
const YAW_GAIN = 0.5;
/** 1/s, from speed error to acceleration. */
const SPEED_GAIN = 3;
/** The share of the spare grip that the throttle may take. */
const TRACTION_SHARE = 0.7;

/** Follows a track's racing line at the speed that the road ahead allows. */
export class Autopilot {
  private readonly vehicle: Vehicle;
  private readonly steering: Steering;
  private readonly line: readonly LinePoint[];
  private readonly curvatures: readonly number[];
  private readonly speeds: readonly number[];
  /** m/s at which full lock is safe on any reasonable surface. */
  private readonly manoeuvreSpeed: number;
  private recovery: Recovery;
  private last?: { readonly position: PathPoint; readonly place: number };

  constructor(vehicle: Vehicle, steering: Steering, track: Track, ground: Ground) {
    this.vehicle = vehicle;
    this.steering = steering;
    this.line = surveyLine(track, ground, vehicle);
    this.curvatures = this.line.map((point) => point.curvature);
    this.speeds = planSpeeds(this.line, vehicle);
    this.manoeuvreSpeed = Math.sqrt(corneringGrip(vehicle, 0.5) * GRAVITY * vehicle.wheelbase);
    this.recovery = new Recovery(this.manoeuvreSpeed);
  }

  think(car: CarState): Input {
    const fix = this.findPlace(car);
    const courseError = this.courseError(car, fix);
    const steer = steerFor(this.steering, this.chooseCurvature(car, fix, courseError));
    if (this.recovery.isBackingUp(car.speed)) {
      const push = SPEED_GAIN * (this.manoeuvreSpeed / 2 + car.speed);
      const pedals = pedalsFor(this.vehicle, car.speed, push);
      // Opposite lock in reverse swings the nose the way that it should go.
      return { ...pedals, steer: -steer, handbrake: 0, reverse: true };
    }
    const push = this.chooseAcceleration(car, fix, courseError) * this.slipRelief(car);
    return { ...pedalsFor(this.vehicle, car.speed, push), steer, handbrake: 0, reverse: false };
  }

  private findPlace(car: CarState): PathFix {
    const position = { x: car.pose.position[0], y: car.pose.position[1] };
    if (this.last && gap(position, this.last.position) > this.vehicle.wheelbase) {
      // Nothing drives that far between two thoughts: the car has been put somewhere else.
      this.last = undefined;
      this.recovery = new Recovery(this.manoeuvreSpeed);
    }
    const fix = locate(this.line, position, this.last?.place);
    this.last = { position, place: fix.place };
    return fix;
  }

  private rejoinDistance(car: CarState): number {
    return REJOIN_TIME * Math.abs(car.speed) + REJOIN_WHEELBASES * this.vehicle.wheelbase;
  }

  /** The place that the car reaches in `PREVIEW_TIME`. */
  private preview(car: CarState, fix: PathFix): number {
    return fix.place + (PREVIEW_TIME * car.speed) / around(this.line, Math.floor(fix.place)).step;
  }

  /** rad, to the left, from where the car is going to where it would rejoin the line. */
  private courseError(car: CarState, fix: PathFix): number {
    const index = Math.floor(fix.place);
    const from = around(this.line, index).tangent;
    const to = around(this.line, index + 1).tangent;
    const alongX = from.x + (to.x - from.x) * (fix.place - index);
    const alongY = from.y + (to.y - from.y) * (fix.place - index);
    const reach = this.rejoinDistance(car);
    const aimX = reach * alongX + fix.offset * alongY;
    const aimY = reach * alongY - fix.offset * alongX;

    // At a crawl the velocity says little, and the nose's direction takes over.
    const nose = rotate(car.pose.quaternion, UNIT_X);
    const lead = this.manoeuvreSpeed - Math.min(car.speed, 0);
    const courseX = car.velocity[0] + lead * nose[0];
    const courseY = car.velocity[1] + lead * nose[1];
    return atan2(courseX * aimY - courseY * aimX, courseX * aimX + courseY * aimY);
  }

  private chooseCurvature(car: CarState, fix: PathFix, courseError: number): number {
    const ahead = between(this.curvatures, this.preview(car, fix));
    const wanted = ahead + (2 * courseError) / this.rejoinDistance(car);
    const yawRateLacking = wanted * car.speed - car.angularVelocity[2];
    return wanted + (YAW_GAIN * yawRateLacking) / Math.max(car.speed, this.manoeuvreSpeed);
  }

  /** m/s² that the tyres should push with. */
  private chooseAcceleration(car: CarState, fix: PathFix, courseError: number): number {
    const point = around(this.line, Math.round(fix.place));
    const ahead = between(this.speeds, this.preview(car, fix));
    const planned = between(this.speeds, fix.place);
    // The further the car points from its aim, the nearer it keeps to a manoeuvring speed.
    const confidence = clamp(1.25 - 2 * Math.abs(courseError), 0, 1);
    const crawl = Math.min(this.manoeuvreSpeed, planned);
    const target = crawl + confidence * (planned - crawl);
    const change = (confidence * (ahead - planned)) / PREVIEW_TIME;
    const push = change + SPEED_GAIN * (target - car.speed) + GRAVITY * point.grade;

    const grip = corneringGrip(this.vehicle, point.grip) * GRAVITY;
    const spare = Math.max(spareGrip(point, this.vehicle, car.speed), 0.2 * grip);
    return clamp(push, -0.8 * grip, TRACTION_SHARE * spare);
  }

  /** 1 while every tyre grips, falling as one spins or locks: the foot comes off the pedal. */
  private slipRelief(car: CarState): number {
    const slips = car.wheels.map(
      (wheel, i) => Math.abs(wheel.slipRatio) / this.vehicle.wheels[i].tyre.peakSlipRatio,
    );
    return clamp(1.5 - Math.max(...slips) / 2, 0.3, 1);
  }
}
