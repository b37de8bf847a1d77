// Searches the steering from lock to lock.

import { isScalar } from '../../kinematics/topology.ts';
import { DEGREE } from '../../math/scalar.ts';
import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { lockAt, type Linkage, type SteeringLock } from './lock.ts';

/** Of wheel angle: the step in which the range is searched, and the most that is used. */
const SEARCH_STEP = 4 * DEGREE;
const SEARCH_HALVINGS = 4;
const MOST_WHEEL_ANGLE = 45 * DEGREE;
/** A linkage whose gain has grown or shrunk by this factor is nearing a dead centre. */
const MOST_GAIN_CHANGE = 2.5;
/** The part of the way to a stop that is used, so that the controller never presses on it. */
const USED_RANGE = 0.97;
const ROWS_EACH_SIDE = 8;

/** Undefined where the loops do not close. */
function tryLock(linkage: Linkage, value: number, from: SteeringLock): SteeringLock | undefined {
  try {
    return lockAt(linkage, value, from.configuration);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Where the vehicle runs straight, and the sign of the joint's motion that turns it left. */
function findCentre(linkage: Linkage): { centre: SteeringLock; leftward: number } {
  const { nominal, joint, gain } = linkage;
  const probe = (0.1 * DEGREE) / gain;
  let centre = lockAt(linkage, nominal.coordinates[joint] as number, nominal);
  let slope = 0;
  for (let i = 0; i < 8; i++) {
    const beside = lockAt(linkage, centre.value + probe, centre.configuration);
    slope = (beside.curvature - centre.curvature) / probe;
    const correction = -centre.curvature / slope;
    // An infinite correction is that of wheels that all turn alike: the vehicle crabs.
    if (!(Math.abs(correction) > 1e-6 * probe && Math.abs(correction) * gain < MOST_WHEEL_ANGLE))
      break;
    centre = lockAt(linkage, centre.value + correction, centre.configuration);
  }
  return { centre, leftward: slope < 0 ? -1 : 1 };
}

/** The fraction of the way between two locks at which the first joint meets a hard stop. */
function fractionToStop(model: Model, from: SteeringLock, to: SteeringLock): number {
  const fractions = model.joints.map((joint, index) => {
    if (!isScalar(joint)) return Infinity;
    const start = from.configuration.coordinates[index] as number;
    const move = (to.configuration.coordinates[index] as number) - start;
    if (Math.abs(move) < 1e-7) return Infinity;
    return Math.max(0, ((move > 0 ? joint.upper : joint.lower) - start) / move);
  });
  return Math.min(...fractions);
}

/** How far the joint can go from the centre, in the direction of `sign`. */
function findReach(linkage: Linkage, centre: SteeringLock, sign: number): number {
  let last = centre;
  let step = SEARCH_STEP / linkage.gain;
  for (let halvings = 0; halvings <= SEARCH_HALVINGS;) {
    const from = last;
    const next = tryLock(linkage, from.value + sign * step, from);
    const turns = linkage.turned.map((i) => (next ? Math.abs(next.angles[i] - from.angles[i]) : 0));
    const change = Math.max(...turns) / step / linkage.gain;
    const smooth = change < MOST_GAIN_CHANGE && change > 1 / MOST_GAIN_CHANGE;
    if (!next || !smooth || Math.max(...next.angles.map(Math.abs)) > MOST_WHEEL_ANGLE) {
      step /= 2;
      halvings++;
      continue;
    }
    const fraction = fractionToStop(linkage.model, from, next);
    if (fraction <= 1) return Math.abs(from.value - centre.value) + fraction * step;
    last = next;
  }
  return Math.abs(last.value - centre.value);
}

/** The locks at equal steps from just beside the centre to the end of the range. */
function sweep(linkage: Linkage, centre: SteeringLock, sign: number): SteeringLock[] {
  const reach = USED_RANGE * findReach(linkage, centre, sign);
  if (reach === 0) {
    const cause =
      'this joint steers, but a stop or its linkage keeps it from turning to both sides';
    throw new InputError(cause, linkage.model.joints[linkage.joint].source);
  }
  const locks = [centre];
  for (let row = 1; row <= ROWS_EACH_SIDE; row++) {
    const value = centre.value + (sign * reach * row) / ROWS_EACH_SIDE;
    locks.push(lockAt(linkage, value, locks[row - 1].configuration));
  }
  return locks.slice(1);
}

/** All of a linkage but its masses and force laws. Of a spring it matters only that there is one. */
function geometryOf({ model, wheels, ...rest }: Linkage): string {
  const joints = model.joints.map((joint) => ({
    ...joint,
    stiffness: Math.sign(joint.stiffness),
    springRest: 0,
    damping: 0,
    friction: 0,
  }));
  const hubs = wheels.map((wheel) => ({ ...wheel, tyre: undefined }));
  const { closures, floating, settings } = model;
  return JSON.stringify([rest, joints, hubs, closures, floating, settings.steering.joint]);
}

/** The search is the slowest part of describing a car, and the cases of a sweep mostly share it. */
let last: { readonly geometry: string; readonly locks: readonly SteeringLock[] } | undefined;

/** From full right to full left. The middle one is straight ahead. */
export function findLocks(linkage: Linkage): readonly SteeringLock[] {
  const geometry = geometryOf(linkage);
  if (last?.geometry === geometry) return last.locks;
  const { centre, leftward } = findCentre(linkage);
  const locks = [
    ...sweep(linkage, centre, -leftward).toReversed(),
    centre,
    ...sweep(linkage, centre, leftward),
  ];
  last = { geometry, locks };
  return locks;
}
