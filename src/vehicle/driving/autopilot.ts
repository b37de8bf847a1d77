import { Protractor } from '../../math/elementary.ts';
import { GRAVITY } from '../../math/scalar.ts';
import type { Ground } from '../../world/ground.ts';
import type { Track } from '../../world/world.ts';
import type { Controls } from '../input.ts';
import type { Turning, Vehicle } from '../vehicle.ts';
import { corneringGrip, Operator } from './controls.ts';
import { around, PathCursor } from './path.ts';
import { measureLine, type LinePoint } from './racing-line.ts';
import { Recovery } from './recovery.ts';
import type { SensedMotion } from './senses.ts';
import { FrictionCircle, planSpeeds } from './speed-plan.ts';

/** s by which steering and pedals run ahead of the car, for the lag of its response. */
const PREVIEW_TIME = 0.15;
/** The car aims to rejoin the line this far ahead: s of travel, plus wheelbases. */
const REJOIN_TIME = 0.5;
const REJOIN_WHEELBASES = 1.5;
/** Extra curvature steered for each unit that the yaw rate lacks. */
const YAW_GAIN = 0.5;
/** 1/s, from speed error to acceleration. */
const SPEED_GAIN = 3;
/** The share of the spare grip that the throttle may take. */
const TRACTION_SHARE = 0.7;
/** rad of sideslip that is ordinary cornering. Any more is a slide. */
const EASY_SIDESLIP = 0.05;
/** The share of the brake that is let go for each rad of slide. */
const SLIDE_RELIEF = 8;

/** The line and its planned speed between their points: set `place`, `look`, and read the rest. */
class Waypoint {
  place = 0;
  /** m/s and 1/m */
  speed = 0;
  curvature = 0;
  /** In plan, and nearly of unit length. */
  tangentX = 0;
  tangentY = 0;
  /** m between the points here. */
  step = 0;

  look(line: readonly LinePoint[], speeds: Float64Array): void {
    const whole = Math.floor(this.place);
    const fraction = this.place - whole;
    const index = (((whole | 0) % line.length) + line.length) % line.length;
    const next = index + 1 < line.length ? index + 1 : 0;
    const from = line[index];
    const to = line[next];
    this.speed = speeds[index] + fraction * (speeds[next] - speeds[index]);
    this.curvature = from.curvature + fraction * (to.curvature - from.curvature);
    this.tangentX = from.tangent.x + fraction * (to.tangent.x - from.tangent.x);
    this.tangentY = from.tangent.y + fraction * (to.tangent.y - from.tangent.y);
    this.step = from.step;
  }
}

/** Follows a track's racing line at the speed that the road ahead allows. */
export class Autopilot {
  private readonly wheelbase: number;
  private readonly peakSlipRatios: Float64Array;
  private readonly line: readonly LinePoint[];
  private readonly speeds: Float64Array;
  /** m/s at which full lock is safe on any reasonable surface. */
  private readonly manoeuvreSpeed: number;
  private readonly operator: Operator;
  private readonly recovery: Recovery;
  private readonly cursor: PathCursor;
  private readonly frictionCircle: FrictionCircle;

  /** Beside the car, and where it will be after `PREVIEW_TIME`. */
  private readonly here = new Waypoint();
  private readonly ahead = new Waypoint();
  /** m ahead, at which the car aims to rejoin the line. */
  private rejoinDistance = 0;
  /** Its angle is to the left, from where the car is going to where it would rejoin the line. */
  private readonly courseError = new Protractor();

  constructor(vehicle: Vehicle, steering: Turning, track: Track, ground: Ground) {
    this.wheelbase = vehicle.wheelbase;
    this.peakSlipRatios = Float64Array.from(vehicle.wheels, (wheel) => wheel.tyre.peakSlipRatio);
    this.line = measureLine(track, ground, vehicle);
    this.speeds = Float64Array.from(planSpeeds(this.line, vehicle));
    this.manoeuvreSpeed = Math.sqrt(corneringGrip(vehicle, 0.5) * GRAVITY * vehicle.wheelbase);
    this.operator = new Operator(vehicle, steering);
    this.recovery = new Recovery(this.manoeuvreSpeed);
    this.cursor = new PathCursor(this.line.map(({ x, y }) => ({ x, y })));
    this.frictionCircle = new FrictionCircle(vehicle);
  }

  /** Each call overwrites the same object. */
  think(car: SensedMotion): Controls {
    const { operator } = this;
    const { controls } = operator;
    operator.feel(car);
    this.findPlace(car);
    this.measureCourseError(car);
    this.chooseCurvature(car);
    controls.reverse = this.recovery.isBackingUp(car);
    if (controls.reverse) {
      operator.acceleration = SPEED_GAIN * (this.manoeuvreSpeed / 2 + car.speed);
    } else {
      this.chooseAcceleration(car);
      this.relieveSlip(car);
      this.catchSlide(car);
    }
    operator.operate();
    // Opposite lock in reverse swings the nose the way that it should go.
    if (controls.reverse) controls.steer = -controls.steer;
    return controls;
  }

  private findPlace({ position, speed }: SensedMotion): void {
    const { cursor, here, ahead, line, speeds, wheelbase } = this;
    const dx = position[0] - cursor.x;
    const dy = position[1] - cursor.y;
    if (dx * dx + dy * dy > wheelbase * wheelbase) {
      // Nothing drives that far between two thoughts: the car has been put somewhere else.
      cursor.lost = true;
      this.recovery.reset();
    }
    cursor.x = position[0];
    cursor.y = position[1];
    cursor.locate();
    here.place = cursor.place;
    here.look(line, speeds);
    ahead.place = here.place + (PREVIEW_TIME * speed) / here.step;
    ahead.look(line, speeds);
    this.rejoinDistance = REJOIN_TIME * Math.abs(speed) + REJOIN_WHEELBASES * wheelbase;
  }

  private measureCourseError({ velocity, nose, speed }: SensedMotion): void {
    const { courseError, rejoinDistance } = this;
    const { tangentX, tangentY } = this.here;
    const { offset } = this.cursor;
    const aimX = rejoinDistance * tangentX + offset * tangentY;
    const aimY = rejoinDistance * tangentY - offset * tangentX;

    // At a crawl the velocity says little, and the nose's direction takes over.
    const lead = this.manoeuvreSpeed - Math.min(speed, 0);
    const courseX = velocity[0] + lead * nose[0];
    const courseY = velocity[1] + lead * nose[1];
    courseError.x = courseX * aimX + courseY * aimY;
    courseError.y = courseX * aimY - courseY * aimX;
    courseError.measure();
  }

  private chooseCurvature({ speed, angularVelocity }: SensedMotion): void {
    const wanted = this.ahead.curvature + (2 * this.courseError.angle) / this.rejoinDistance;
    const yawRateLacking = wanted * speed - angularVelocity[2];
    const correction = (YAW_GAIN * yawRateLacking) / Math.max(speed, this.manoeuvreSpeed);
    this.operator.curvature = wanted + correction;
  }

  private chooseAcceleration({ speed }: SensedMotion): void {
    const { frictionCircle: circle } = this;
    const point = around(this.line, (this.here.place + 0.5) | 0);
    const planned = this.here.speed;
    // The further the car points from its aim, the nearer it keeps to a manoeuvring speed.
    const confidence = Math.max(0, Math.min(1.25 - 2 * Math.abs(this.courseError.angle), 1));
    const crawl = Math.min(this.manoeuvreSpeed, planned);
    const target = crawl + confidence * (planned - crawl);
    const change = (confidence * (this.ahead.speed - planned)) / PREVIEW_TIME;
    const push = change + SPEED_GAIN * (target - speed) + GRAVITY * point.grade;

    circle.speed = speed;
    circle.measure(point);
    const most = TRACTION_SHARE * Math.max(circle.spare, 0.2 * circle.level);
    this.operator.acceleration = Math.max(-0.8 * circle.level, Math.min(push, most));
  }

  /** The foot comes off the pedal as a tyre spins or locks. */
  private relieveSlip({ slipRatios }: SensedMotion): void {
    let worst = 0;
    for (let i = 0; i < slipRatios.length; i++) {
      worst = Math.max(worst, Math.abs(slipRatios[i]) / this.peakSlipRatios[i]);
    }
    this.operator.acceleration *= Math.max(0.3, Math.min(1.5 - worst / 2, 1));
  }

  /** Braking into a fast corner lightens the tail. As it steps out, steer after it and brake less. */
  private catchSlide({ nose, velocity, angularVelocity, speed }: SensedMotion): void {
    const { operator, wheelbase } = this;
    // m/s to the left. In a tight turn one or the other is sideways without any slide.
    const middle = nose[0] * velocity[1] - nose[1] * velocity[0];
    const tail = middle - (angularVelocity[2] * wheelbase) / 2;
    const sideways = Math.max(Math.min(tail, 0), Math.min(middle, Math.max(tail, 0)));
    const slide = Math.abs(sideways) / Math.max(speed, this.manoeuvreSpeed) - EASY_SIDESLIP;
    if (slide <= 0) return;
    operator.curvature += (Math.sign(sideways) * slide) / wheelbase;
    if (operator.acceleration < 0) operator.acceleration *= Math.max(0.3, 1 - SLIDE_RELIEF * slide);
  }
}
