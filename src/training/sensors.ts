// What a car observes. docs/training.md describes each channel.

import { cos, sin } from '../math/elementary.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { rotate, unrotate } from '../math/quat.ts';
import { clamp, DEGREE, GRAVITY } from '../math/scalar.ts';
import { addScaled, UNIT_X, UNIT_Z, type Vec3 } from '../math/vec3.ts';
import type { Telemetry } from '../sim/api.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import { readHeights } from '../world/ground.ts';
import type { World } from '../world/world.ts';
import { RANGE, RangeFinder } from './rays.ts';
import type { Episode } from './task.ts';

/** A stretch of one car's observation. Its readings saturate at `low` and `high`. */
export interface SensorChannel {
  readonly name: string;
  readonly start: number;
  readonly size: number;
  readonly low: number;
  readonly high: number;
}

/** m ahead of the car and to its left, in plan. Each row of the scan runs from right to left. */
const SCAN_AHEAD = [-1.5, 0, 1.5, 3, 4.5, 6, 7.5, 9];
const SCAN_LEFT = [-3, -1.5, 0, 1.5, 3];
const SCAN_SIZE = SCAN_AHEAD.length * SCAN_LEFT.length;

/** Degrees up, and to the left. Each fan runs from right to left. */
const FAN_PITCHES = [0, -10];
const FAN_YAWS = [-60, -40, -25, -15, -7, 0, 7, 15, 25, 40, 60];

/** In the vehicle frame. */
const RAY_DIRECTIONS: readonly Vec3[] = FAN_PITCHES.flatMap((pitch) =>
  FAN_YAWS.map((yaw): Vec3 => {
    const level = cos(pitch * DEGREE);
    return [level * cos(yaw * DEGREE), level * sin(yaw * DEGREE), sin(pitch * DEGREE)];
  }),
);

/** m, in the vehicle frame: over the front axle, twice as high as the centre of mass. */
function rayOrigin({ wheelbase, com }: Vehicle): Vec3 {
  return [wheelbase / 2, 0, 2 * com[2]];
}

export function channelsOf(vehicle: Vehicle): SensorChannel[] {
  let end = 0;
  const channel = (
    name: string,
    size: number,
    high: number,
    low: number = -high,
  ): SensorChannel => {
    end += size;
    return { name, start: end - size, size, low, high };
  };
  return [
    channel('accelerometer', 3, 16 * GRAVITY),
    channel('gyroscope', 3, 35),
    channel('up', 3, 1),
    channel('velocity', 3, 100),
    channel('goal', 2, 250),
    channel('wheels', vehicle.wheels.length, 1000),
    channel('heights', SCAN_SIZE, 10),
    channel('ranges', RAY_DIRECTIONS.length, RANGE, 0),
  ];
}

export class Sensors {
  private readonly world: World;
  private readonly channels: readonly SensorChannel[];
  private readonly mount: Vec3;
  private readonly rangeFinder: RangeFinder;
  private readonly scan = new Float64Array(3 * SCAN_SIZE);
  private readonly out: Float32Array;
  private at = 0;

  /** `read` overwrites `out`. */
  constructor(vehicle: Vehicle, world: World, out: Float32Array) {
    this.world = world;
    this.channels = channelsOf(vehicle);
    this.mount = rayOrigin(vehicle);
    this.rangeFinder = new RangeFinder(world.ground, world.solids);
    this.out = out;
  }

  /** `acceleration` is m/s² in the world. */
  read(telemetry: Telemetry, acceleration: Vec3, { goal }: Episode): void {
    const { pose, velocity, angularVelocity, wheels } = telemetry;
    const { position, quaternion } = pose;
    this.at = 0;
    for (const vector of [
      addScaled(acceleration, UNIT_Z, GRAVITY),
      angularVelocity,
      UNIT_Z,
      velocity,
    ]) {
      for (const part of unrotate(quaternion, vector)) this.out[this.at++] = part;
    }

    // The heading, as a unit vector in plan. A car that stands on its end has none.
    const [noseX, noseY] = rotate(quaternion, UNIT_X);
    const level = Math.sqrt(noseX * noseX + noseY * noseY);
    const [forwardX, forwardY] = level > 0 ? [noseX / level, noseY / level] : UNIT_X;
    const [x, y] = [goal[0] - position[0], goal[1] - position[1]];
    this.out[this.at++] = forwardX * x + forwardY * y;
    this.out[this.at++] = forwardX * y - forwardY * x;

    for (const { spin } of wheels) this.out[this.at++] = spin;
    this.readScan(position, forwardX, forwardY);
    this.readRanges(pose);
    this.saturate();
  }

  private readScan(position: Vec3, forwardX: number, forwardY: number): void {
    const { scan } = this;
    let at = 0;
    for (const ahead of SCAN_AHEAD) {
      for (const left of SCAN_LEFT) {
        scan[at++] = position[0] + ahead * forwardX - left * forwardY;
        scan[at++] = position[1] + ahead * forwardY + left * forwardX;
        scan[at++] = position[2];
      }
    }
    readHeights(this.world.ground, scan, SCAN_SIZE);
    for (let i = 0; i < SCAN_SIZE; i++) this.out[this.at++] = scan[3 * i + 2] - position[2];
  }

  private readRanges(pose: Pose): void {
    this.rangeFinder.moveTo(toOuter(pose, this.mount));
    for (const direction of RAY_DIRECTIONS) {
      this.out[this.at++] = this.rangeFinder.cast(rotate(pose.quaternion, direction));
    }
  }

  private saturate(): void {
    const { out } = this;
    for (const { start, size, low, high } of this.channels) {
      for (let i = start; i < start + size; i++) out[i] = clamp(out[i], low, high);
    }
  }
}
