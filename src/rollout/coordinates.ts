// `setCoordinates`: a whole state from the present one and the parts of it that a caller names.

import * as v from 'valibot';
import type { Launch } from '../engine/engine.ts';
import { launchOf } from '../engine/state.ts';
import { assemble } from '../kinematics/assemble.ts';
import { findFreedoms, postureAt } from '../kinematics/freedoms.ts';
import { solveRates } from '../kinematics/rates.ts';
import { gearings, jointsInLoops } from '../kinematics/topology.ts';
import { compose, invert, type Pose } from '../math/pose.ts';
import { normalizeQuat, readQuat, rotate, unrotate, type Quat } from '../math/quat.ts';
import { sum } from '../math/scalar.ts';
import { cross, length, readVec3, sub, type Vec3 } from '../math/vec3.ts';
import { DivergenceError, InputError } from '../model/errors.ts';
import type { Configuration, Joint, Model } from '../model/model.ts';
import { nearestName, numbers, optionsOf, readOptions } from '../model/options.ts';
import { linkPoses } from '../model/poses.ts';
import type { Coordinates } from '../sim/api.ts';
import type { Car } from '../sim/car.ts';
import type { CarDesign } from '../sim/design.ts';
import { WILD_RATE } from '../vehicle/tally.ts';
import { carryOver } from './carry-over.ts';
import type { Twin } from './twin.ts';

const CALLER = 'setCoordinates';
/** rad or m by which a joint may be past a limit, as rounding leaves one that rests on it. */
const LIMIT_SLACK = 1e-6;

/** rad or m by which two joints of one train of mimics may disagree, as they do on Rapier. */
const MIMIC_SLACK = 1e-5;

const BY_NAME = v.custom<Record<string, unknown>>(
  (value) => Object.prototype.toString.call(value) === '[object Object]',
  "an object with joints' names as its keys",
);
const COORDINATES = optionsOf({
  pose: v.optional(
    optionsOf({ position: v.optional(numbers(3)), quaternion: v.optional(numbers(4)) }),
  ),
  velocity: v.optional(numbers(3)),
  angularVelocity: v.optional(numbers(3)),
  joints: v.optional(BY_NAME),
  jointRates: v.optional(BY_NAME),
});

type Named = Map<number, readonly number[]>;

function unitQuaternion(what: string, parts: ArrayLike<number>): Quat {
  const quaternion = readQuat(parts, 0);
  const size = Math.sqrt(sum(quaternion.map((part) => part * part)));
  if (Math.abs(size - 1) < 0.02) return normalizeQuat(quaternion);
  throw new InputError(
    `${CALLER}: ${what} must be a unit quaternion, not [${quaternion.join(', ')}]`,
  );
}

/** By the joints' places in the mechanism. A ball joint takes `ballSize` numbers, and any other one. */
function readNamed(
  { model, mechanism }: CarDesign,
  key: 'joints' | 'jointRates',
  given: Record<string, unknown> = {},
): Named {
  const names = model.joints.map(({ name }) => name);
  const named: Named = new Map();
  for (const [name, value] of Object.entries(given)) {
    const own = names.indexOf(name);
    if (own < 0) {
      const nearest = nearestName(name, names);
      const hint = nearest ? `; did you mean "${nearest}"?` : '';
      throw new InputError(`${CALLER}: the model has no joint "${name}"${hint}`);
    }
    const joint = mechanism.jointIndex[own];
    const isBall = model.joints[own].type === 'spherical';
    // `jointPositions` gives 0 for these, so that is what a copy of it holds.
    if (value === undefined || ((joint < 0 || isBall) && value === 0)) continue;
    if (joint < 0) throw new InputError(`${CALLER}: the joint "${name}" is fixed or locked`);
    const size = isBall ? (key === 'joints' ? 4 : 3) : 1;
    const parts = isBall ? value : [value];
    if (!v.is(numbers(size), parts)) {
      const rule = isBall ? `${size} finite numbers, since it is a ball joint` : 'a finite number';
      throw new InputError(`${CALLER}: ${key}.${name} must be ${rule}, not ${String(value)}`);
    }
    named.set(joint, Array.from(parts));
  }
  return named;
}

function excess({ lower, upper }: Joint, value: number): number {
  return Math.max(lower - value, value - upper, 0);
}

/** A joint that a load has pressed past its limit may stay there. */
function checkLimit(joint: Joint, before: number, value: number, verb: string): void {
  if (excess(joint, value) <= excess(joint, before) + LIMIT_SLACK) return;
  const [shown, lower, upper] = [value, joint.lower, joint.upper].map((x) => +x.toPrecision(6));
  throw new InputError(`${verb} ${shown}, past its limits of ${lower} and ${upper}`, joint.source);
}

/** Without those that only repeat what another says of their common leader. */
function withoutRepeats(model: Model, held: ReadonlyMap<number, number>): Map<number, number> {
  const gears = gearings(model);
  const leaders = new Map<number, number>();
  const isFollower = (joint: number): number => Number(gears[joint].root !== joint);
  const ordered = [...held].toSorted(([a], [b]) => isFollower(a) - isFollower(b));
  const kept = ordered.filter(([joint, value]) => {
    const { root, multiplier, offset } = gears[joint];
    const leader = leaders.get(root);
    if (leader !== undefined) return Math.abs(multiplier * leader + offset - value) > MIMIC_SLACK;
    if (multiplier !== 0) leaders.set(root, (value - offset) / multiplier);
    return true;
  });
  return new Map(kept);
}

function movedJoints(model: Model, start: Configuration, named: Named): Configuration {
  if (named.size === 0) return start;
  const coordinates = [...start.coordinates];
  const held = new Map<number, number>();
  for (const [index, parts] of named) {
    const joint = model.joints[index];
    if (joint.type !== 'spherical') {
      checkLimit(joint, Number(coordinates[index]), parts[0], 'cannot be set to');
      held.set(index, parts[0]);
    } else if ([...jointsInLoops(model)].includes(index)) {
      throw new InputError('a ball joint in a loop follows from the other joints', joint.source);
    } else {
      coordinates[index] = unitQuaternion(`joints.${joint.name}`, parts);
    }
  }
  const end = assemble(model, withoutRepeats(model, held), { ...start, coordinates });
  end.coordinates.forEach((value, index) => {
    if (typeof value !== 'number') return;
    const verb = 'the joints that are named would drive it to';
    checkLimit(model.joints[index], Number(coordinates[index]), value, verb);
  });
  return end;
}

/** `launch` is of the configuration `before`. Its balls spin in the world's axes, and so do the result's. */
function jointVelocities(
  model: Model,
  [before, after]: readonly Configuration[],
  launch: Launch,
  positions: Named,
  given: Named,
): Launch['jointVelocity'] {
  const poses = linkPoses(model.joints, before);
  const old = launch.jointVelocity.map((rate, joint) =>
    typeof rate === 'number' ? [rate] : unrotate(poses[model.joints[joint].child].quaternion, rate),
  );
  const posture = postureAt(findFreedoms({ ...model, floating: false }), after);
  const isKept = positions.size + given.size === 0;
  const rates = isKept ? old : solveRates(posture, old, given, positions.keys());
  return rates.map((parts, index) => {
    const { type, child, source } = model.joints[index];
    if (parts.some((part) => Math.abs(part) >= WILD_RATE)) {
      throw new InputError(`it would move at more than ${WILD_RATE} rad/s or m/s`, source);
    }
    return type === 'spherical'
      ? rotate(posture.poses[child].quaternion, readVec3(parts, 0))
      : parts[0];
  });
}

function basePose({ vehicle }: CarDesign, before: Pose, pose: Coordinates['pose']): Pose {
  if (!pose) return before;
  const frame = compose(before, vehicle.frame);
  const position = readVec3(pose.position ?? frame.position, 0);
  const quaternion = unitQuaternion('pose.quaternion', pose.quaternion ?? frame.quaternion);
  return compose({ position, quaternion }, invert(vehicle.frame));
}

function rootSpeed(
  { floating }: Model,
  name: string,
  given: Vec3 | undefined,
  now: Float64Array,
): Vec3 {
  const vector = readVec3(given ?? now, 0);
  if (!floating && length(vector) > 0) {
    throw new InputError(`${CALLER}: ${name} must be zero, since the root is tied to the world`);
  }
  if (given && sum(vector.map(Math.abs)) >= WILD_RATE) {
    throw new InputError(`${CALLER}: ${name} must be less than ${WILD_RATE}`);
  }
  return vector;
}

function place({ engine }: Car, configuration: Configuration, launch: Launch): void {
  try {
    engine.place(configuration, launch);
  } catch (error) {
    throw error instanceof DivergenceError ? new InputError(error.message) : error;
  }
}

/** The twin's state, changed as asked. */
export function stateWith({ car }: Twin, coordinates: Coordinates): Float64Array {
  const { joints, jointRates } = readOptions(CALLER, COORDINATES, coordinates);
  const { description, fields, memory } = car;
  const { model } = description.mechanism;
  const positions = readNamed(description, 'joints', joints);
  const rates = readNamed(description, 'jointRates', jointRates);
  const velocity = rootSpeed(model, 'velocity', coordinates.velocity, fields.rootVelocity);
  const spin = rootSpeed(model, 'angularVelocity', coordinates.angularVelocity, fields.rootSpin);

  const before = memory.pool.layout.fieldsOf(memory.state.slice(), memory.pool.layout.stateNames);
  const { configuration: start, launch } = launchOf(fields, model);
  const base = basePose(description, start.base, coordinates.pose);
  const configuration = movedJoints(model, { ...start, base }, positions);
  place(car, configuration, {
    ...launch,
    velocity: sub(velocity, cross(spin, rotate(base.quaternion, model.links[0].com))),
    angularVelocity: spin,
    jointVelocity: jointVelocities(model, [start, configuration], launch, positions, rates),
  });
  carryOver(car, before);
  return memory.state;
}
