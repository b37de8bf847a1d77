// Which joint steers, and which wheels it turns.

import { cos, square } from '../../math/elementary.ts';
import { angularJacobian, velocityFrom, type Posture } from '../../kinematics/freedoms.ts';
import { motionAlong, motionsWithout } from '../../kinematics/motions.ts';
import { isScalar, jointsAbove, jointsInLoops } from '../../kinematics/topology.ts';
import { DEGREE, mean } from '../../math/scalar.ts';
import { dot, length, sub } from '../../math/vec3.ts';
import { InputError, located } from '../../model/errors.ts';
import { isEndless, type RoadWheel } from './wheels.ts';

export interface SteeringJoint {
  readonly joint: number;
  /** For each wheel: rad about the vertical for each unit of the joint; zero if it is not steered. */
  readonly yawRates: readonly number[];
}

/** A wheel is steered when it turns about an axis this close to the vertical. */
const UPRIGHT = cos(40 * DEGREE);
/** In dimensionless columns: a joint or a wheel that moves less than this is standing still. */
const LEAST_RATE = 1e-3;

function effectOf(
  posture: Posture,
  motions: number[][],
  wheels: readonly RoadWheel[],
  joint: number,
): SteeringJoint | undefined {
  const { model, count, column, rate } = posture.freedoms;
  if (!isScalar(model.joints[joint]) || column[joint] < 0 || rate[joint] === 0) return undefined;
  const row = Array.from({ length: count }, (_, i) => (i === column[joint] ? 1 : 0));
  const motion = motionAlong(motions, row);
  const own = motion[column[joint]];
  if (own < square(LEAST_RATE)) return undefined;

  const yawRates = wheels.map(({ link }) => {
    const turn = velocityFrom(angularJacobian(posture, link), motion);
    const steered = Math.abs(turn[2]) > Math.max(UPRIGHT * length(turn), LEAST_RATE * own);
    return steered ? turn[2] / (own * rate[joint]) : 0;
  });
  return yawRates.some((yaw) => yaw !== 0) ? { joint, yawRates } : undefined;
}

/** Every joint of a steering linkage turns the wheels. These tell the driven one, weightiest first. */
function merits(
  posture: Posture,
  wheels: readonly RoadWheel[],
  candidate: SteeringJoint,
): number[] {
  const { model } = posture.freedoms;
  const joint = model.joints[candidate.joint];
  const pivot = posture.poses[joint.child].position;
  const sideways = wheels.map(({ centre }) => dot(sub(centre, pivot), wheels[0].axis));
  const offCentre = Math.abs(mean(sideways)) / (Math.max(...sideways) - Math.min(...sideways));
  const onBody = jointsAbove(model, joint.parent).every((j) => model.joints[j].type === 'fixed');
  return [
    candidate.yawRates.filter((yaw) => yaw !== 0).length,
    model.joints.some((other) => other.mimic?.leader === candidate.joint),
    joint.type === 'prismatic',
    onBody,
    joint.effortLimit > 0 && joint.effortLimit < Infinity,
    offCentre < 0.25,
    !isEndless(joint),
    -Math.max(...candidate.yawRates.map(Math.abs)),
  ].map(Number);
}

/** `springs` are the suspension's, which are held while the steering is tried. */
export function findSteeringJoint(
  posture: Posture,
  wheels: readonly RoadWheel[],
  springs: readonly number[],
  warnings: string[],
): SteeringJoint | undefined {
  const { model, gearings } = posture.freedoms;
  const jammed = model.joints.flatMap((j, i) => (isScalar(j) && j.lower === j.upper ? [i] : []));
  const motions = motionsWithout(posture, [...springs, ...jammed, ...wheels.map((w) => w.joint)]);

  // A joint that swivels without end and is tied to nothing is a caster's.
  const inLoops = jointsInLoops(model);
  const isCaster = (index: number): boolean =>
    isEndless(model.joints[index]) &&
    !inLoops.has(index) &&
    gearings.filter(({ root }) => root === index).length === 1;
  const swivels = model.joints
    .flatMap((joint, index) => (joint.mimic ? [] : [index]))
    .flatMap((index) => effectOf(posture, motions, wheels, index) ?? []);
  const candidates = swivels
    .filter(({ joint }) => !isCaster(joint))
    .map((effect) => ({ effect, merits: merits(posture, wheels, effect) }))
    .toSorted((a, b) => b.merits.map((merit, i) => merit - a.merits[i]).find(Boolean) ?? 0)
    .map(({ effect }) => effect);

  const named = model.settings.steering.joint;
  const chosen = named === undefined ? candidates.at(0) : effectOf(posture, motions, wheels, named);
  if (named !== undefined && !chosen) {
    const cause = '<steering> names this joint, but it turns no wheel about the vertical';
    throw new InputError(cause, model.joints[named].source);
  }
  wheels.forEach(({ link }, i) => {
    if (chosen?.yawRates[i] || swivels.every(({ yawRates }) => yawRates[i] === 0)) return;
    const text = chosen
      ? `this wheel swivels freely: no loop or mimic ties it to the steering joint "${model.joints[chosen.joint].name}"`
      : 'this wheel swivels freely, like a caster; to steer it, name its joint in <steering>';
    warnings.push(located(model.links[link].source, text));
  });
  return chosen;
}
