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
import { RACK } from './components/steering.ts';
import { damperRodName, wheelName, type SpringSetting } from './corner.ts';
import { inside } from './readers.ts';
import { lowestPoint, type Stance } from './stance.ts';
import type { Table } from './table.ts';

/** m of a rod or the rack: the step of the finite differences. */
const PROBE = 5e-4;
/** m of a rod or the rack: the longest step towards a target, so as not to leap past it. */
const LONGEST_STEP = 0.02;
const MOST_STEPS = 100;

/** The world poses of all links, with the sliding `parts` at `values` and other slides at 0. */
function posesWith(model: Model, parts: readonly string[], values: readonly number[]): Pose[] {
  const joints = parts.map(jointName);
  const slides = [...model.joints.entries()].filter(([, joint]) => joint.type === 'prismatic');
  const held = slides.map(([i, { name }]) => [i, values[joints.indexOf(name)] ?? 0] as const);
  return linkPoses(model.joints, assemble(model, new Map(held)));
}

function leftWheel(model: Model, axle: AxleName): number {
  return model.links.findIndex((link) => link.name === wheelName(cornerName(axle, 1)));
}

/** Where `measure`, which is 0 at 0, reaches `target`: the secant method. */
function reach(measure: (value: number) => number, target: number, at: Source): number {
  let [last, lastError] = [0, -target];
  let value = PROBE;
  try {
    for (let i = 0; i < MOST_STEPS && Number.isFinite(value); i++) {
      const error = measure(value) - target;
      if (Math.abs(error) < 1e-9) return roundTo(value, 5);
      const step = (-error * (value - last)) / (error - lastError);
      [last, lastError] = [value, error];
      value += clamp(step, -LONGEST_STEP, LONGEST_STEP);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  throw new InputError('the linkage locks before it gets this far', at);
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
function sizeSpring(design: Table, model: Model, axle: AxleName, load: number): SpringSetting {
  const { frequency, dampingRatio, bumpTravel, droopTravel } = design[axle].ride;
  const { radius, radialStiffness } = design.tyre;
  const at = (key: string): Source => inside(design.source, `${axle}.${key}`);
  const wheel = leftWheel(model, axle);
  const rod = damperRodName(cornerName(axle, 1));
  const motion = (extension: number): Pose[] => posesWith(model, [rod], [extension]);

  const rest = motion(0)[wheel].position[2];
  const rise = (extension: number): number => motion(extension)[wheel].position[2] - rest;
  const lower = reach(rise, bumpTravel, at('ride.bumpTravel'));
  const upper = reach(rise, -droopTravel, at('ride.droopTravel'));
  if (lower > 0) throw new InputError('the damper must shorten as the wheel rises', at('points'));
  if (design.stops.bump.length >= -lower || design.stops.droop.length >= upper) {
    throw new InputError('the travel is so short that a stop touches at ride height', at('ride'));
  }

  const probes = [-PROBE, 0, PROBE].map(motion);
  const energyOf = (poses: Pose[]): number =>
    sum(model.links.map(({ mass, com }, i) => mass * GRAVITY * toOuter(poses[i], com)[2]));
  const [dz, ddz] = derivatives(probes.map((poses) => lowestPoint(poses[wheel], radius)[2]));
  const [dV, ddV] = derivatives(probes.map(energyOf));
  const preload = dV - load * dz;
  const sprungMass = preload / -dz / GRAVITY;

  const rideRate = sprungMass * (2 * Math.PI * frequency) ** 2;
  const wheelRate = 1 / (1 / rideRate - 1 / radialStiffness);
  const stiffness = Math.round(wheelRate * dz ** 2 - ddV + load * ddz);
  if (!(sprungMass > 0 && wheelRate > 0 && stiffness > 0)) {
    const cause = `no spring gives ${frequency} Hz with this load, tyre and linkage`;
    throw new InputError(cause, at('ride.frequency'));
  }
  const damping = Math.round(2 * dampingRatio * Math.sqrt(wheelRate * sprungMass) * dz ** 2);
  return { stiffness, rest: roundTo(preload / stiffness, 6), damping, lower, upper };
}

function findLeftLock(design: Table, model: Model): number {
  const wheel = leftWheel(model, 'front');
  const steerAngle = (rack: number): number => {
    const axle = rotate(posesWith(model, [RACK], [rack])[wheel].quaternion, UNIT_Y);
    return Math.atan2(-axle[0], axle[1]);
  };
  const at = inside(design.source, 'steering.lockDeg');
  return reach(steerAngle, design.steering.lockDeg * DEGREE, at);
}

/** Full lock must be within reach at both ends of the travel too: one wheel at each, both ways. */
function checkLockInTravel(design: Table, model: Model, { front, leftLock }: Sizing): void {
  const rods = [1, -1].map((side) => damperRodName(cornerName('front', side)));
  try {
    for (const rack of [leftLock, -leftLock]) {
      posesWith(model, [RACK, ...rods], [rack, front.lower, front.upper]);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const at = inside(design.source, 'steering.lockDeg');
    throw new InputError('the linkage locks before this angle at full bump or full droop', at);
  }
}

/** `model` is the car in its stance; its own springs and limits are not looked at. */
export function sizeCar(design: Table, model: Model, stance: Stance): Sizing {
  const sizing = {
    front: sizeSpring(design, model, 'front', stance.loads.front),
    rear: sizeSpring(design, model, 'rear', stance.loads.rear),
    leftLock: findLeftLock(design, model),
  };
  checkLockInTravel(design, model, sizing);
  return sizing;
}
