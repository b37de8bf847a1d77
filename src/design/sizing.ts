// Springs, dampers, travel limits and steering lock, from the table's targets and the linkage.

import { assemble } from '../kinematics/assemble.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { clamp, DEGREE, GRAVITY, sum } from '../math/scalar.ts';
import { UNIT_Y } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';
import { jointName } from './assembly.ts';
import { cornerName, type AxleName, type Sizing } from './car.ts';
import { RACK } from './components/rack.ts';
import { damperRodName, wheelName, type SpringSetting } from './corner.ts';
import { inside } from './readers.ts';
import { lowestPoint, type Stance } from './stance.ts';
import type { DesignTable } from './table.ts';
import { TravelRig } from './travel.ts';

/** m of a rod or the rack: the step of the finite differences. */
const PROBE = 5e-4;
/** m of a rod or the rack: the longest step towards a target, so as not to leap past it. */
const LONGEST_STEP = 0.02;
const SHORTEST_STEP = 2e-5;
const MOST_STEPS = 200;

interface SizedSpring extends SpringSetting {
  /** The damper's travel over the wheel's, at ride height. */
  readonly motionRatio: number;
  /** Hz, as it was asked for, or as a given spring makes it. */
  readonly frequency: number;
}

export type SizedParts = Sizing & Readonly<Record<AxleName, SizedSpring>>;

/** An axle's left corner, on the chassis in its stance. */
export type CornerModels = Readonly<Record<AxleName, Model>>;

/** The world poses of all links, with the sliding `parts` at `values` and other slides at 0. */
type Poser = (parts: readonly string[], values: readonly number[]) => Pose[];

/** Each pose starts from the last, which is near. */
function poserOf(model: Model): Poser {
  const slides = [...model.joints.entries()].filter(([, joint]) => joint.type === 'prismatic');
  let last = model.nominal;
  return (parts, values) => {
    const joints = parts.map(jointName);
    const held = slides.map(([i, { name }]) => [i, values[joints.indexOf(name)] ?? 0] as const);
    last = assemble(model, new Map(held), last);
    return linkPoses(model.joints, last);
  };
}

function leftWheel(model: Model, axle: AxleName): number {
  return model.links.findIndex((link) => link.name === wheelName(cornerName(axle, 1)));
}

/** NaN where the linkage cannot go. */
function attempt(measure: (value: number) => number, value: number): number {
  try {
    return measure(value);
  } catch (error) {
    if (error instanceof InputError) return NaN;
    throw error;
  }
}

/**
 * Where `measure`, which is 0 at 0, reaches `target`: the secant method, with ever shorter steps
 * where the linkage locks or turns back. `refuse` is then told the furthest that it came.
 */
function reach(
  measure: (value: number) => number,
  target: number,
  refuse: (reached: number) => never,
): number {
  let [value, reached] = [0, 0];
  let slope = attempt(measure, PROBE) / PROBE;
  let longest = LONGEST_STEP;
  for (let i = 0; i < MOST_STEPS && longest > SHORTEST_STEP && Math.abs(slope) > 0; i++) {
    if (Math.abs(reached - target) < 1e-9) return roundTo(value, 5);
    const step = clamp((target - reached) / slope, -longest, longest);
    const next = attempt(measure, value + step);
    if ((next - reached) / step / slope > 0) {
      slope = (next - reached) / step;
      [value, reached] = [value + step, next];
    } else {
      longest = Math.abs(step) / 3;
    }
  }
  return refuse(reached);
}

function roundTo(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

/** The first and second derivative, from values at -PROBE, 0 and PROBE. */
function derivatives([before, at, after]: number[]): [slope: number, curvature: number] {
  return [(after - before) / (2 * PROBE), (after - 2 * at + before) / PROBE ** 2];
}

/**
 * By virtual work along the rod's extension s. With z(s) the height of the tyre's lowest point,
 * V(s) the potential energy of the corner's parts and W the wheel's load, the spring must push with
 * F = V' - W z'. One more derivative gives the wheel rate: k_w z'² = k + V'' - W z''.
 */
function sizeSpring(design: DesignTable, model: Model, axle: AxleName, load: number): SizedSpring {
  const { frequency, springRate, dampingRatio, bumpTravel, droopTravel } = design[axle].ride;
  const { radius, radialStiffness } = design.tyre;
  const at = (key: string): Source => inside(design.source, `${axle}.${key}`);
  const wheel = leftWheel(model, axle);
  const rod = damperRodName(cornerName(axle, 1));
  const pose = poserOf(model);
  const motion = (extension: number): Pose[] => pose([rod], [extension]);

  const rest = motion(0)[wheel].position[2];
  const rise = (extension: number): number => motion(extension)[wheel].position[2] - rest;
  if (Number.isNaN(attempt(rise, PROBE) + attempt(rise, -PROBE))) {
    throw new InputError('the linkage locks at ride height', at('points'));
  }
  const probes = [-PROBE, 0, PROBE].map(motion);
  if (probes[2][wheel].position[2] > rest) {
    throw new InputError('the damper must shorten as the wheel rises', at('points'));
  }
  const rig = new TravelRig(model, axle);
  const lower = roundTo(rig.extensionAt(bumpTravel, at('ride.bumpTravel')), 5);
  const upper = roundTo(rig.extensionAt(-droopTravel, at('ride.droopTravel')), 5);
  if (design.stops.bump.length >= -lower || design.stops.droop.length >= upper) {
    throw new InputError('the travel is so short that a stop touches at ride height', at('ride'));
  }

  const energyOf = (poses: Pose[]): number =>
    sum(model.links.map(({ mass, com }, i) => mass * GRAVITY * toOuter(poses[i], com)[2]));
  const [dz, ddz] = derivatives(probes.map((poses) => lowestPoint(poses[wheel], radius)[2]));
  const [dV, ddV] = derivatives(probes.map(energyOf));
  const preload = dV - load * dz;
  const sprungMass = preload / -dz / GRAVITY;

  const wheelRate =
    springRate === undefined
      ? 1 / (1 / (sprungMass * (2 * Math.PI * frequency!) ** 2) - 1 / radialStiffness)
      : (springRate + ddV - load * ddz) / dz ** 2;
  const stiffness = Math.round(springRate ?? wheelRate * dz ** 2 - ddV + load * ddz);
  if (!(sprungMass > 0 && wheelRate > 0 && stiffness > 0)) {
    if (springRate)
      throw new InputError('this spring cannot hold the car up', at('ride.springRate'));
    const cause = `no spring gives ${frequency} Hz with this load, tyre and linkage`;
    throw new InputError(cause, at('ride.frequency'));
  }
  const rideRate = 1 / (1 / wheelRate + 1 / radialStiffness);
  const damping = Math.round(2 * dampingRatio * Math.sqrt(wheelRate * sprungMass) * dz ** 2);
  return {
    stiffness,
    rest: roundTo(preload / stiffness, 6),
    damping,
    lower,
    upper,
    motionRatio: -1 / dz,
    frequency: frequency ?? roundTo(Math.sqrt(rideRate / sprungMass) / (2 * Math.PI), 3),
  };
}

/** The rack's position at which the left wheel has turned by the lock, at ride height. */
function findLeftLock(design: DesignTable, model: Model): number {
  const wheel = leftWheel(model, 'front');
  const pose = poserOf(model);
  const steerAngle = (rack: number): number => {
    const axle = rotate(pose([RACK], [rack])[wheel].quaternion, UNIT_Y);
    return Math.atan2(-axle[0], axle[1]);
  };
  const { lockDeg } = design.steering;
  const straight = steerAngle(0);
  return reach(
    (rack) => steerAngle(rack) - straight,
    lockDeg * DEGREE,
    (reached) => {
      const cause = `the linkage locks at ${(reached / DEGREE).toFixed(1)}° of steer, short of ${lockDeg}°`;
      throw new InputError(cause, inside(design.source, 'steering.lockDeg'));
    },
  );
}

/** The models' own springs and limits are not looked at. */
export function sizeCar(design: DesignTable, models: CornerModels, stance: Stance): SizedParts {
  const sizing = {
    front: sizeSpring(design, models.front, 'front', stance.loads.front),
    rear: sizeSpring(design, models.rear, 'rear', stance.loads.rear),
    leftLock: findLeftLock(design, models.front),
  };
  const { bumpTravel, droopTravel } = design.front.ride;
  const ends = [
    [bumpTravel, sizing.front.lower],
    [-droopTravel, sizing.front.upper],
  ] as const;
  const at = inside(design.source, 'steering.lockDeg');
  new TravelRig(models.front, 'front').checkLock(sizing.leftLock, ends, at);
  return sizing;
}
