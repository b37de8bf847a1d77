// The car's motion with the shaking taken out, for cameras to follow.

import { Quaternion } from 'three';
import { toOuter } from '../../math/pose.ts';
import { rotate, type Quat } from '../../math/quat.ts';
import { clamp, GRAVITY } from '../../math/scalar.ts';
import { distance, length, UNIT_X, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Telemetry } from '../../sim/api.ts';

/** s, the time constant with which each quantity follows the car. */
const LAG = { heading: 0.28, height: 0.14, slope: 0.7, speed: 0.6, attitude: 0.12 };
/** How far the heading leans from the car's nose to its course, which shows a slide as one. */
const COURSE_SHARE = 0.45;
/** rad/s, the most that the heading turns, so that a spin does not whirl the picture. */
const FASTEST_TURN = 2.5;
/** rad */
const STEEPEST_SLOPE = 0.35;
/** In sizes of the car: how far its height may lead, and the jump that means it was put down anew. */
const HEIGHT_SLACK = 0.25;
const JUMP = 1.5;

function wrap(angle: number): number {
  return Math.atan2(Math.sin(angle), Math.cos(angle));
}

export class Follower {
  /** m, the car's middle, steadied in height. */
  centre: Vec3 = ZERO;
  /** rad: from +x towards +y, and of the climb ahead. */
  heading = 0;
  slope = 0;
  /** m/s, forward. */
  speed = 0;
  /** m/s², roughly: by how much the car is ahead of the steadied speed. */
  surge = 0;
  private readonly steadied = new Quaternion();
  private readonly middle: Vec3;
  private readonly size: number;
  private started = false;

  /** `middle` is in the vehicle frame, and `size` is the car's, m. */
  constructor(middle: Vec3, size: number) {
    this.middle = middle;
    this.size = size;
  }

  /** The vehicle frame's rotation, steadied. */
  get attitude(): Quat {
    return this.steadied.toArray();
  }

  /** Makes the next update catch up at once. */
  snap(): void {
    this.started = false;
  }

  update(telemetry: Telemetry, seconds: number): void {
    const { pose, velocity, speed } = telemetry;
    const centre = toOuter(pose, this.middle);
    const expected = JUMP * this.size + length(velocity) * seconds;
    const atOnce = !this.started || distance(centre, this.centre) > expected;
    const share = (lag: number): number => (atOnce ? 1 : 1 - Math.exp(-seconds / lag));
    this.started = true;

    const aim = this.aim(telemetry, atOnce);
    const mostTurn = atOnce ? Math.PI : FASTEST_TURN * seconds;
    this.heading += clamp(
      wrap(aim.heading - this.heading) * share(LAG.heading),
      -mostTurn,
      mostTurn,
    );
    this.slope += (aim.slope - this.slope) * share(LAG.slope);
    this.speed += (speed - this.speed) * share(LAG.speed);
    this.surge = (speed - this.speed) / LAG.speed;
    this.steadied.slerp(new Quaternion(...pose.quaternion), share(LAG.attitude));

    const slack = HEIGHT_SLACK * this.size;
    const behind = (this.centre[2] - centre[2]) * (1 - share(LAG.height));
    this.centre = [centre[0], centre[1], centre[2] + clamp(behind, -slack, slack)];
  }

  private aim(telemetry: Telemetry, atOnce: boolean): { heading: number; slope: number } {
    const { pose, velocity, speed, upright } = telemetry;
    // A tumbling car's nose points anywhere, so the camera keeps its bearing.
    if (!upright && !atOnce) return { heading: this.heading, slope: 0 };
    const nose = rotate(pose.quaternion, UNIT_X);
    const heading = Math.atan2(nose[1], nose[0]);
    // The course counts only when going forward at a pace; in reverse the camera stays behind.
    const pace = clamp(speed / Math.sqrt(GRAVITY * this.size), 0, 1);
    const slide = wrap(Math.atan2(velocity[1], velocity[0]) - heading);
    return {
      heading: heading + COURSE_SHARE * pace * slide,
      slope: clamp(Math.asin(clamp(nose[2], -1, 1)), -STEEPEST_SLOPE, STEEPEST_SLOPE),
    };
  }
}
