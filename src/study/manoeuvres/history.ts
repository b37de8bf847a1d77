// What a run did, sampled evenly. "Along" and "across" are level, and turn with the car's heading.

import { atan2, cos, sin } from '../../math/elementary.ts';
import { rotate } from '../../math/quat.ts';
import { DEGREE, mean } from '../../math/scalar.ts';
import { scale, sub, UNIT_X, UNIT_Y, UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import type { Simulation, Telemetry } from '../../sim/api.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { toCsv } from '../report/text.ts';

export interface WheelSample {
  /** N, normal to the ground. */
  readonly load: number;
  /** N, of the ground's force, backwards along the car. */
  readonly drag: number;
  readonly slipRatio: number;
  /** -1 at full droop, 1 at full bump. */
  readonly compression: number;
  /** N, of spring, damper and stop together. NaN on a hard limit, whose share is not known. */
  readonly strutForce: number;
}

export interface Sample {
  /** s */
  readonly time: number;
  /** m, of the vehicle frame's origin, and m travelled. */
  readonly position: Vec3;
  readonly distance: number;
  /** rad. Roll is positive with the right side down, and pitch with the nose down. */
  readonly heading: number;
  readonly roll: number;
  readonly pitch: number;
  /** m/s along the heading. */
  readonly speed: number;
  /** rad from the heading to the body's velocity, positive to the left. */
  readonly sideslip: number;
  /** rad/s */
  readonly yawRate: number;
  /** m/s², of the body's centre of mass, as the mean since the last sample. Gravity is not in it. */
  readonly along: number;
  readonly across: number;
  readonly up: number;
  /** rad, the mean of the first axle's wheels, positive to the left. */
  readonly steer: number;
  readonly wheels: readonly WheelSample[];
}

/** Of its travel: a spring that has used this much lies on its hard limit. */
export const ON_LIMIT = 0.9999;
/** Past this many, every second sample is dropped and the interval is doubled. */
const MOST_SAMPLES = 60_000;
/** m/s, below which the direction of travel means nothing. */
const CREEPING = 0.2;

function sampleOf({ wheels }: Vehicle, now: Telemetry, before: Telemetry): Sample {
  const [nose, left, top] = [UNIT_X, UNIT_Y, UNIT_Z].map((a) => rotate(now.pose.quaternion, a));
  const heading = atan2(nose[1], nose[0]);
  const [c, s] = [cos(heading), sin(heading)];
  const turned = ([x, y, z]: Vec3): Vec3 => [c * x + s * y, c * y - s * x, z];
  const [speed, sideways] = turned(now.velocity);
  const elapsed = now.time - before.time || Infinity;
  const [along, across, up] = turned(scale(sub(now.velocity, before.velocity), 1 / elapsed));
  const front = now.wheels.filter((_, i) => wheels[i].axle === 0);
  return {
    time: now.time,
    position: now.pose.position,
    distance: now.distance,
    heading,
    roll: atan2(left[2], top[2]),
    pitch: atan2(-nose[2], turned(nose)[0]),
    speed,
    sideslip: Math.abs(speed) + Math.abs(sideways) > CREEPING ? atan2(sideways, speed) : 0,
    yawRate: now.angularVelocity[2],
    along,
    across,
    up,
    steer: front.length > 0 ? mean(front.map(({ steerAngle }) => steerAngle)) : 0,
    wheels: now.wheels.map(({ load, force, slipRatio, spring }) => ({
      load,
      drag: -turned(force)[0],
      slipRatio,
      compression: spring?.compression ?? NaN,
      strutForce:
        spring && Math.abs(spring.compression) < ON_LIMIT
          ? spring.springForce + spring.damperForce + spring.stopForce
          : NaN,
    })),
  };
}

export class Sampler {
  samples: Sample[] = [];
  private readonly simulation: Simulation;
  private period: number;
  private steps = 0;
  private last: Telemetry;

  /** `interval` is in s. The first sample is taken at once. */
  constructor(simulation: Simulation, interval: number) {
    this.simulation = simulation;
    this.period = Math.max(1, Math.round(interval / simulation.timeStep));
    this.last = simulation.telemetry();
    this.samples.push(sampleOf(simulation.vehicle, this.last, this.last));
  }

  /** Call it after every step. */
  watch(): void {
    if (++this.steps === 1) {
      // A tyre reports the force of the last step, so before the first it has none.
      const now = this.simulation.telemetry();
      const { wheels } = sampleOf(this.simulation.vehicle, now, now);
      this.samples[0] = { ...this.samples[0], wheels };
    }
    if (this.steps % this.period !== 0) return;
    const now = this.simulation.telemetry();
    this.samples.push(sampleOf(this.simulation.vehicle, now, this.last));
    this.last = now;
    if (this.samples.length <= MOST_SAMPLES) return;
    this.samples = this.samples.filter((_, i) => i % 2 === 0);
    this.period *= 2;
  }
}

/** Takes the accelerations out of each sample that covers part of one of these spans of time, s. */
export function withoutBlows(
  history: readonly Sample[],
  spans: readonly (readonly [from: number, to: number])[],
): Sample[] {
  let next = 0;
  return history.map((sample, i) => {
    while (next < spans.length && spans[next][1] <= (history[i - 1]?.time ?? 0)) next++;
    const struck = next < spans.length && spans[next][0] < sample.time;
    return struck ? { ...sample, along: NaN, across: NaN, up: NaN } : sample;
  });
}

export function historyCsv({ wheels }: Vehicle, history: readonly Sample[]): string {
  const rows = history.map((sample) => ({
    time_s: sample.time,
    x_m: sample.position[0],
    y_m: sample.position[1],
    z_m: sample.position[2],
    speed_m_per_s: sample.speed,
    along_m_per_s2: sample.along,
    across_m_per_s2: sample.across,
    up_m_per_s2: sample.up,
    heading_deg: sample.heading / DEGREE,
    roll_deg: sample.roll / DEGREE,
    pitch_deg: sample.pitch / DEGREE,
    sideslip_deg: sample.sideslip / DEGREE,
    yaw_rate_deg_per_s: sample.yawRate / DEGREE,
    steer_deg: sample.steer / DEGREE,
    ...Object.fromEntries(
      sample.wheels.flatMap(({ load, slipRatio, compression }, i) => [
        [`${wheels[i].label}_load_n`, load],
        [`${wheels[i].label}_slip_ratio`, slipRatio],
        [`${wheels[i].label}_compression`, compression],
      ]),
    ),
  }));
  return toCsv(rows);
}
