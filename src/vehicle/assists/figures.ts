// What the assists need to know of a car.

import { atan } from '../../math/elementary.ts';
import { GRAVITY, mean, sum } from '../../math/scalar.ts';
import { cross, dot } from '../../math/vec3.ts';
import type { Link } from '../../model/model.ts';
import { ASSIST_NAMES } from '../../model/power-settings.ts';
import type { Vehicle } from '../vehicle.ts';
import { walkingSpeed } from './describe.ts';
import { cappingStep } from '../elements/stability.ts';

/** The rear axle is sliding once its slip angle passes this fraction of the tyres' peak. */
const SLIDE_ONSET = 0.5;
/** Self-righting's most torque, in weights at half the track, and the share of the weight that it lifts. */
const STRENGTH = 1.5;
const LIFT = 0.5;
/** 1/s at which the body's rate of turning closes on the one that it wants. */
const RESPONSE = 60;

export interface SteeringAids {
  /** rad of the front wheels for a `steer` of 1, to each side. */
  readonly leftLock: number;
  readonly rightLock: number;
  /** m from the root body's centre of mass, forward to the first axle and to the last. */
  readonly frontArm: number;
  readonly rearArm: number;
  /** rad */
  readonly allowedSlip: number;
  readonly slideOnset: number;
  readonly gain: number;
}

export interface AssistFigures {
  /** What the file says of each: 1 for on, -1 for off and 0 for nothing. */
  readonly fitted: readonly number[];
  readonly walkingSpeed: number;
  /** The slip ratio that traction control allows. */
  readonly drivingSlip: number;
  /** s²/m: one over the acceleration that full throttle gives treads that have no grip. */
  readonly sluggishness: number;
  /** Absent if the car does not steer at the front alone. */
  readonly aids?: SteeringAids;
  /** s, rad/s, N·m·s/rad, N·m and N */
  readonly righting: Readonly<
    Record<'delay' | 'rollRate' | 'damping' | 'strongest' | 'lift', number>
  >;
}

/** kg·m², no more than the least principal moment: the determinant over a bound on the other two. */
function leastInertia({ inertia: [a, b, c] }: Link): number {
  const determinant = dot(a, cross(b, c));
  const halfTrace = (a[0] + b[1] + c[2]) / 2;
  return determinant > 0 ? determinant / (halfTrace * halfTrace) : 0;
}

function steeringAidsOf(vehicle: Vehicle, rootX: number): SteeringAids | undefined {
  const { wheels, wheelbase, assists, steering } = vehicle;
  const [front, rear] = [wheels[0], wheels[wheels.length - 1]];
  if (!steering || !front.steered || rear.steered || rear.castor) return undefined;
  const peak = (axle: number): number =>
    mean(wheels.filter((wheel) => wheel.axle === axle).map(({ tyre }) => tyre.peakSlipAngle));
  const aids = {
    leftLock: atan(wheelbase * Math.max(...steering.curvatures)),
    rightLock: -atan(wheelbase * Math.min(...steering.curvatures)),
    frontArm: front.position[0] - rootX,
    rearArm: rear.position[0] - rootX,
    allowedSlip: assists.steeringSlip * peak(front.axle),
    slideOnset: SLIDE_ONSET * peak(rear.axle),
    gain: assists.countersteerGain,
  };
  return aids.leftLock > 0 && aids.rightLock > 0 ? aids : undefined;
}

/** `root` is the mechanism's root body, whose centre of mass is `rootX` along the vehicle's x. */
export function assistsOf(
  vehicle: Vehicle,
  hubs: readonly { share: number; inertia: number; radius: number }[],
  root: Link,
  rootX: number,
  timeStep: number,
): AssistFigures {
  const { wheels, drive, driveline, assists, mass, track } = vehicle;
  let inertia = 1 / sum(hubs.map((hub) => (hub.share * hub.share) / hub.inertia));
  if (driveline) {
    const ratio = driveline.gearbox.ratios[0] * driveline.gearbox.finalDrive;
    inertia += (driveline.engine ?? driveline.motor!).inertia * ratio * ratio;
  }
  const radius = mean(hubs.map((hub) => hub.radius));
  return {
    fitted: ASSIST_NAMES.map((name) =>
      assists[name] === undefined ? 0 : 2 * Number(assists[name]) - 1,
    ),
    walkingSpeed: walkingSpeed(vehicle),
    drivingSlip: assists.tractionSlip * mean(wheels.map(({ tyre }) => tyre.peakSlipRatio)),
    sluggishness: inertia / Math.max(drive.torque * radius, Number.EPSILON),
    aids: steeringAidsOf(vehicle, rootX),
    righting: {
      delay: assists.rightingDelay,
      rollRate: Math.sqrt(GRAVITY / track),
      damping: Math.min(
        (RESPONSE * mass * track * track) / 12,
        (0.5 * leastInertia(root)) / cappingStep(timeStep),
      ),
      strongest: (STRENGTH * mass * GRAVITY * track) / 2,
      lift: LIFT * mass * GRAVITY,
    },
  };
}
