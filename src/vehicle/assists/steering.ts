import { atan, Protractor } from '../../math/elementary.ts';
import { mean } from '../../math/scalar.ts';
import type { Controls } from '../input.ts';
import type { Steering, Vehicle } from '../vehicle.ts';
import type { Body } from './body.ts';
import { walkingSpeed } from './describe.ts';

/** The rear axle is sliding once its slip angle passes this fraction of the tyres' peak. */
const SLIDE_ONSET = 0.5;

/** Countersteer and the steering limit, for a car that is going forward and steers at the front. */
export class SteeringAids {
  /** False if the car steers some other way. */
  readonly usable: boolean;
  /** rad of the front wheels for a `steer` of 1, to each side. */
  private readonly leftLock: number;
  private readonly rightLock: number;
  /** m from the root body's centre of mass, forward to the first axle and to the last. */
  private readonly frontArm: number;
  private readonly rearArm: number;
  /** rad */
  private readonly allowedSlip: number;
  private readonly slideOnset: number;
  private readonly gain: number;
  private readonly walkingSpeed: number;
  /** An axle's direction of travel, from the vehicle's x. */
  private readonly course = new Protractor();

  /** `rootX` is the place of the root body's centre of mass along the vehicle's x, m. */
  constructor(vehicle: Vehicle, steering: Steering, rootX: number) {
    const { wheels, wheelbase, assists } = vehicle;
    const [front, rear] = [wheels[0], wheels[wheels.length - 1]];
    const peak = (axle: number): number =>
      mean(wheels.filter((wheel) => wheel.axle === axle).map(({ tyre }) => tyre.peakSlipAngle));
    this.leftLock = atan(wheelbase * Math.max(...steering.curvatures));
    this.rightLock = -atan(wheelbase * Math.min(...steering.curvatures));
    this.usable =
      front.steered && !rear.steered && !rear.castor && this.leftLock > 0 && this.rightLock > 0;
    this.frontArm = front.position[0] - rootX;
    this.rearArm = rear.position[0] - rootX;
    this.allowedSlip = assists.steeringSlip * peak(front.axle);
    this.slideOnset = SLIDE_ONSET * peak(rear.axle);
    this.gain = assists.countersteerGain;
    this.walkingSpeed = walkingSpeed(vehicle);
  }

  /** Steers towards where the rear axle is sliding. It fades in from one walking speed to two. */
  countersteer(body: Body, controls: Controls): void {
    const { course, slideOnset } = this;
    const fade = Math.min(body.speed / this.walkingSpeed - 1, 1);
    if (fade <= 0) return;
    course.x = body.speed;
    course.y = body.sideSpeed + body.yawRate * this.rearArm;
    course.measure();
    const slide = course.angle - Math.max(-slideOnset, Math.min(course.angle, slideOnset));
    const turn = fade * this.gain * slide;
    const added = Math.max(turn, 0) / this.leftLock + Math.min(turn, 0) / this.rightLock;
    controls.steer = Math.max(-1, Math.min(controls.steer + added, 1));
  }

  /** Keeps the front wheels near their direction of travel. It only ever takes steering away. */
  limit(body: Body, controls: Controls): void {
    const { course } = this;
    if (body.speed <= 0) return;
    course.x = body.speed;
    course.y = body.sideSpeed + body.yawRate * this.frontArm;
    course.measure();
    const slowness = this.walkingSpeed / body.speed;
    const allowed = this.allowedSlip + slowness * slowness;
    const leftmost = Math.max(course.angle + allowed, 0) / this.leftLock;
    const rightmost = Math.min(course.angle - allowed, 0) / this.rightLock;
    controls.steer = Math.max(rightmost, Math.min(controls.steer, leftmost));
  }
}
