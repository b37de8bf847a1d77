// Load transfer by two routes that share nothing: the moment of the tyres' forces, and the moment
// that Newton and Euler say the links' motion needs. Both are taken about the point P, at nominal
// ground level under the centre of mass C:
//
//   Σ (contact - P) × F + M  =  dH/dt + (C - P) × m (a - g) - (body - P) × drag
//
// H is the angular momentum about C. The two sides part when something else pushes the car: a
// wall, a prop, or the ground on its belly.

import { TIME_STEP } from '../engine/engine.ts';
import { atan2 } from '../math/elementary.ts';
import { times } from '../math/mat3.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { conjugate, multiply, normalizeQuat, rotate, unrotate, type Quat } from '../math/quat.ts';
import { GRAVITY, sum } from '../math/scalar.ts';
import { add, addScaled, cross, length, lerp, scale, sub } from '../math/vec3.ts';
import { UNIT_Z, ZERO, type Vec3 } from '../math/vec3.ts';
import type { MassProperties } from '../model/model.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import type { Telemetry } from './api.ts';

/** s, of each of the two first-order stages that every reading passes through. */
const FILTER_TIME = 0.04;

/** N·m, in the vehicle's axes. */
export interface Moments {
  /** Positive when load moves to the right-hand wheels. */
  readonly roll: number;
  /** Positive when load moves to the front wheels. */
  readonly pitch: number;
}

export interface LoadTransfer {
  /** From the tyres' forces. */
  readonly measured: Moments;
  /** From the links' masses and poses. */
  readonly predicted: Moments;
  /** m/s² in the vehicle's axes, as an accelerometer at the centre of mass would read. */
  readonly acceleration: Vec3;
}

class LowPass {
  value = ZERO;
  private inner = ZERO;

  feed(input: Vec3, seconds: number): void {
    const share = seconds / (FILTER_TIME + seconds);
    this.inner = lerp(this.inner, input, share);
    this.value = lerp(this.value, this.inner, share);
  }
}

interface Sample {
  readonly telemetry: Telemetry;
  readonly poses: readonly Pose[];
  /** m, the centre of mass of each link, and of them all. */
  readonly centres: readonly Vec3[];
  readonly centre: Vec3;
}

/** The mean motion from one sample to the next. */
interface Motion {
  readonly seconds: number;
  /** m/s, of the centre of mass and of the root link. */
  readonly velocity: Vec3;
  readonly rootVelocity: Vec3;
  /** kg·m²/s, about the centre of mass. */
  readonly angularMomentum: Vec3;
}

/** kg·m²/s, of a link about its own centre as it turns the short way from `from` to `to`. */
function spinMomentum(link: MassProperties, from: Quat, to: Quat, seconds: number): Vec3 {
  const [x, y, z, w] = multiply(conjugate(from), to);
  const sine = length([x, y, z]);
  if (sine === 0) return ZERO;
  const sign = w < 0 ? -1 : 1;
  const angle = 2 * atan2(sine, sign * w);
  const rate = scale([x, y, z], (sign * angle) / (sine * seconds));
  const halfway = multiply(from, normalizeQuat([x, y, z, w + sign]));
  return rotate(halfway, times(link.inertia, rate));
}

function tyreMoment({ wheels }: Telemetry, pivot: Vec3): Vec3 {
  let total = ZERO;
  for (const { contactPoint, force, moment } of wheels) {
    total = add(total, add(cross(sub(contactPoint, pivot), force), moment));
  }
  return total;
}

/** The car's moment on the ground is the opposite of the ground's on the car. */
function asTransfer([x, y]: Vec3): Moments {
  return { roll: -x, pitch: -y };
}

export class LoadTransferMeter {
  private readonly links: readonly MassProperties[];
  private readonly mass: number;
  /** m, from P up to C. */
  private readonly height: number;
  /** N·s²/m² */
  private readonly dragFactor: number;
  private readonly timeStep: number;
  private measured = new LowPass();
  private predicted = new LowPass();
  private acceleration = new LowPass();
  private last?: Sample;
  private lastMotion?: Motion;

  constructor(
    links: readonly MassProperties[],
    vehicle: Vehicle,
    airDensity: number,
    timeStep: number = TIME_STEP,
  ) {
    this.timeStep = timeStep;
    this.links = links;
    this.mass = sum(links.map((link) => link.mass));
    this.height = vehicle.com[2];
    this.dragFactor = 0.5 * airDensity * vehicle.aero.dragArea;
  }

  /** Call at even intervals, short enough that no wheel makes half a turn in one. */
  sample(poses: readonly Pose[], telemetry: Telemetry): void {
    const { links, mass, last, lastMotion } = this;
    const centres = links.map((link, i) => toOuter(poses[i], link.com));
    const centre = links.reduce((c, link, i) => addScaled(c, centres[i], link.mass / mass), ZERO);
    this.last = { telemetry, poses, centres, centre };
    if (!last) return;
    this.lastMotion = this.motionBetween(last, this.last);
    if (lastMotion) this.balance(lastMotion, last, this.lastMotion);
  }

  /** Forgets the past, as it must when the car has been put somewhere else. */
  reset(): void {
    this.last = undefined;
    this.lastMotion = undefined;
    this.measured = new LowPass();
    this.predicted = new LowPass();
    this.acceleration = new LowPass();
  }

  read(): LoadTransfer {
    return {
      measured: asTransfer(this.measured.value),
      predicted: asTransfer(this.predicted.value),
      acceleration: this.acceleration.value,
    };
  }

  private motionBetween(from: Sample, to: Sample): Motion {
    const seconds = to.telemetry.time - from.telemetry.time;
    let angularMomentum = ZERO;
    this.links.forEach((link, i) => {
      if (link.mass === 0) return;
      const swept = cross(sub(from.centres[i], from.centre), sub(to.centres[i], to.centre));
      const spin = spinMomentum(link, from.poses[i].quaternion, to.poses[i].quaternion, seconds);
      angularMomentum = add(angularMomentum, addScaled(spin, swept, link.mass / seconds));
    });
    return {
      seconds,
      velocity: scale(sub(to.centre, from.centre), 1 / seconds),
      rootVelocity: scale(sub(to.centres[0], from.centres[0]), 1 / seconds),
      angularMomentum,
    };
  }

  /** Both sides at the sample `now`, which lies between the motion into it and the motion out. */
  private balance(into: Motion, now: Sample, out: Motion): void {
    const seconds = (into.seconds + out.seconds) / 2;
    const attitude = now.telemetry.pose.quaternion;
    const arm = scale(rotate(attitude, UNIT_Z), this.height);
    const pivot = sub(now.centre, arm);

    const felt = addScaled([0, 0, GRAVITY], sub(out.velocity, into.velocity), 1 / seconds);
    const turning = scale(sub(out.angularMomentum, into.angularMomentum), 1 / seconds);
    const airspeed = lerp(into.rootVelocity, out.rootVelocity, 0.5);
    const drag = scale(airspeed, -this.dragFactor * length(airspeed));
    const inertial = addScaled(turning, cross(arm, felt), this.mass);
    const needed = sub(inertial, cross(sub(now.centres[0], pivot), drag));

    // The tyres report the step that has just ended, at the points that they had when it began.
    const pivotThen = addScaled(pivot, into.velocity, -this.timeStep);

    this.predicted.feed(unrotate(attitude, needed), seconds);
    this.measured.feed(unrotate(attitude, tyreMoment(now.telemetry, pivotThen)), seconds);
    this.acceleration.feed(unrotate(attitude, felt), seconds);
  }
}
