// An autopilot with racecraft: it moves aside to pass, leaves room for a car beside it, and brakes
// for one that it cannot get round.

import { clamp, GRAVITY } from '../math/scalar.ts';
import { requireSteering } from '../sim/drivers.ts';
import { Autopilot } from '../vehicle/driving/autopilot.ts';
import { THINKING_INTERVAL } from '../vehicle/driving/controls.ts';
import { around } from '../vehicle/driving/path.ts';
import type { SensedMotion } from '../vehicle/driving/senses.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import type { Track } from '../world/world.ts';
import type { Runner } from './runner.ts';

/** m/s² of braking that it counts on, and s of travel that it leaves free. */
const BRAKING = 0.35 * GRAVITY;
const HEADWAY = 0.15;

/** From centre to centre: nose to tail in wheelbases; touching and passing, side by side, in tracks. */
const LENGTH = 1.7;
const WIDTH = 1.25;
const PASSING_WIDTH = 1.65;

/** It moves aside for a car that is this many s ahead, or that it would reach within this many. */
const FOLLOWING_TIME = 0.6;
const CLOSING_TIME = 3.5;

/** It moves sideways by at most this share of its speed, and this many m/s. */
const SWERVE_SLOPE = 0.25;
const SWERVE_SPEED = 1.4;

/** The lanes that it chooses from, evenly spread across the track. */
const LANES = 9;
/** A lane's cost is in m from the racing line. These add to it for each m of a move or an overlap. */
const MOVING_COST = 0.6;
const OVERLAP_COST = 12;

/** m/s at which it goes on regardless, and shoves its way past a car that has stopped. */
const SHOVING_SPEED = 3;

/** The share of the racing line's swing that it follows, which leaves room on both sides. */
const LINE_SHARE = 0.6;

/** The car as a driver of this `pace` believes it to be. Cornering speed goes as the root of grip. */
function believed(vehicle: Vehicle, pace: number): Vehicle {
  const wheels = vehicle.wheels.map((wheel) => {
    return { ...wheel, tyre: { ...wheel.tyre, grip: pace * pace * wheel.tyre.grip } };
  });
  const drive = { ...vehicle.drive, topSpeed: pace * vehicle.drive.topSpeed };
  return { ...vehicle, wheels, drive };
}

export class Opponent {
  private readonly own: Runner;
  private readonly others: readonly Runner[];
  private readonly track: Track;
  private readonly autopilot: Autopilot;
  /** What the autopilot is told. It holds this on its line, so a shift here moves the real car. */
  private readonly felt: SensedMotion & { speed: number };
  /** m, from centre to centre. */
  private readonly length: number;
  private readonly width: number;
  private readonly passingWidth: number;
  /** m to the left of the centre line: where it steers for, and the most to either side. */
  private aim: number;
  private readonly edge: number;

  /** `pace` is a share of the autopilot's usual speed. */
  constructor(own: Runner, runners: readonly Runner[], track: Track, pace: number) {
    const { vehicle, world } = own.car;
    const points = track.points.map((point) => {
      return { ...point, lineOffset: LINE_SHARE * point.lineOffset };
    });
    this.own = own;
    this.others = runners.filter((runner) => runner !== own);
    this.track = { ...track, points };
    const steering = requireSteering(own.car);
    this.autopilot = new Autopilot(believed(vehicle, pace), steering, this.track, world.ground);
    // The car's other arrays are shared, since they are overwritten in place.
    this.felt = { ...own.car.feel(), position: new Float64Array(3) };
    this.length = LENGTH * vehicle.wheelbase;
    this.width = WIDTH * vehicle.track;
    this.passingWidth = PASSING_WIDTH * vehicle.track;
    this.edge = Math.max(0, track.width / 2 - this.width * 0.75);
    this.aim = own.offset;
  }

  /** Sets the car's controls. Call it at every thinking interval, once the runners have looked. */
  think(): void {
    const { own, others, track } = this;
    const index = Math.round(own.distance / track.spacing);
    const { lineOffset } = around(track.points, index);
    const most = THINKING_INTERVAL * Math.min(SWERVE_SLOPE * Math.abs(own.speed), SWERVE_SPEED);
    this.aim += clamp(this.chooseLane(lineOffset) - this.aim, -most, most);
    this.feelShifted(own.car.feel(), index, lineOffset - this.aim);

    const controls = this.autopilot.think(this.felt);
    for (let i = 0; i < others.length && own.speed > SHOVING_SPEED; i++) {
      if (!this.isTooClose(others[i])) continue;
      controls.throttle = 0;
      controls.brake = Math.max(controls.brake, BRAKING / GRAVITY);
    }
    own.car.setInput(controls);
  }

  /** Call it when the car has been put down afresh. */
  settle(): void {
    this.aim = clamp(this.own.offset, -this.edge, this.edge);
  }

  /** m by which `other` is ahead on the road, whatever lap it is on. */
  private leadOf(other: Runner): number {
    const lapLength = this.track.points.length * this.track.spacing;
    const lead = other.distance - this.own.distance;
    return lead - lapLength * Math.round(lead / lapLength);
  }

  private chooseLane(line: number): number {
    let best = clamp(line, -this.edge, this.edge);
    let least = this.costOf(best, line);
    for (let i = 0; i < LANES; i++) {
      const lane = this.edge * ((2 * i) / (LANES - 1) - 1);
      const cost = this.costOf(lane, line);
      if (cost >= least) continue;
      best = lane;
      least = cost;
    }
    return best;
  }

  private costOf(lane: number, line: number): number {
    const { own, others, length, passingWidth } = this;
    let cost = Math.abs(lane - line) + MOVING_COST * Math.abs(lane - this.aim);
    for (let i = 0; i < others.length; i++) {
      const other = others[i];
      const lead = this.leadOf(other);
      const closing = Math.max(0, own.speed - other.speed);
      const reach = 2 * length + FOLLOWING_TIME * own.speed + CLOSING_TIME * closing;
      if (lead < -1.3 * length || lead > reach) continue;
      // There is no crossing to the far side of a car that is alongside.
      const side = Math.sign((lead < length ? own.offset : lane) - other.offset);
      const overlap = Math.max(0, passingWidth - side * (lane - other.offset));
      cost += OVERLAP_COST * overlap * (1 - Math.max(0, lead) / reach);
    }
    return cost;
  }

  private isTooClose(other: Runner): boolean {
    const { speed, offset } = this.own;
    const lead = this.leadOf(other);
    if (lead <= 0 || Math.abs(other.offset - offset) > this.width) return false;
    const leading = Math.max(0, other.speed);
    const needed = HEADWAY * speed + (speed * speed - leading * leading) / (2 * BRAKING);
    return lead - this.length < needed;
  }

  /** Makes `felt` the car, moved `left` m across the track at point `index`. */
  private feelShifted(car: SensedMotion, index: number, left: number): void {
    const { felt } = this;
    const { points, spacing } = this.track;
    const before = around(points, index - 1).position;
    const after = around(points, index + 1).position;
    felt.position[0] = car.position[0] - (left * (after[1] - before[1])) / (2 * spacing);
    felt.position[1] = car.position[1] + (left * (after[0] - before[0])) / (2 * spacing);
    felt.speed = car.speed;
  }
}
