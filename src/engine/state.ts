// The mechanism's part of a car's state and memory. It depends on the model's structure alone, so a
// state outlives any change of parameters or of program.

import { conjugate, multiply, NO_ROTATION, readQuat, rotate, unrotate } from '../math/quat.ts';
import { add, cross, readVec3, sub, type Vec3 } from '../math/vec3.ts';
import type { Configuration, Coordinate, Model } from '../model/model.ts';
import type { Members } from '../trace/variables.ts';
import type { EngineName, Launch, Motion } from './engine.ts';
import { startMotion } from './motion.ts';
import { Layout, sizesFor, type Fields } from '../trace/layout.ts';
import { Pool, type Memory } from '../trace/wasm/memory.ts';

/** The root's velocity and angular velocity come first among the speeds. */
export const ROOT_SPEEDS = 6;

/** The doubles of `status`, which the exact engine works out from the state. */
export const STATUS = {
  /** m, the largest error in a loop row that is being solved. */
  error: 0,
  /** m, the widest gap in a closure, redundant rows included. */
  gap: 1,
  /** The least share of its planned size that a pivot has left. */
  health: 2,
  /** m or rad, the least room to a joint limit after the coming step; negative beyond it. */
  slack: 3,
  /** m, the least room between a collider and a bare plane, less what two steps could take. */
  clearance: 4,
};

const ROOT = {
  /** What the state is of: a hash of the joints, the s in a step, and the root's centre in its link. */
  signature: 1,
  stepLength: 1,
  rootCentre: 3,
  /** m, of its centre of mass, and the rotation of its link frame. */
  rootPosition: 3,
  rootRotation: 4,
  /** m/s and rad/s, in the world's axes. */
  rootVelocity: 3,
  rootSpin: 3,
  /** `Launch.payload`: its mass, then its offset. */
  payload: 4,
  /** 1 if the next step has pushes, and 1 if the last left more in the loads than forces do. */
  pushed: 1,
  disturbed: 1,
};
export const JOINT_MOTION = { jointPosition: 1, jointVelocity: 1 } as const;
export const BODY_MOTION = { position: 3, rotation: 4, velocity: 3, angularVelocity: 3 } as const;
export type BodyMotion = Members<typeof BODY_MOTION>;
const BODY = {
  /** On a ball joint, the body's rotation and spin relative to the root, in the root's axes. */
  ballRotation: 4,
  ballSpin: 3,
  /** The loads of the last step, and the pushes that wait for the next. */
  force: 3,
  torque: 3,
  pushForce: 3,
  pushTorque: 3,
};
const SPEED = {
  /** Half of what the last step added to each free speed. */
  lead: 1,
  /** For each dependent speed, 1 / its pivot as that was when chosen. */
  pivotScales: 1,
};

/**
 * A resting contact is its body, its point in that body, its normal, the other side's level along
 * that normal and its friction. An impulse is its body, its point in the world and its N·s.
 */
export const RESTING_WIDTH = 9;
export const IMPULSE_WIDTH = 7;

/** What the exact engine remembers of contacts, from one look at what is near to the next. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- `Field` is read off it
function contactFields(contacts: number) {
  return {
    stepsToReview: 1,
    /** 1 if each step searches for contacts. Otherwise it follows the resting ones. */
    searching: 1,
    restingCount: 1,
    resting: RESTING_WIDTH * contacts,
    /** Those of the last step, from which the next starts. */
    impulseCount: 1,
    impulses: IMPULSE_WIDTH * contacts,
  };
}

/** The index of each joint's first speed; a ball has three. The last entry is their number. */
export function firstSpeeds({ joints }: Model): number[] {
  const firsts = [ROOT_SPEEDS];
  joints.forEach(({ type }, i) => firsts.push(firsts[i] + (type === 'spherical' ? 3 : 1)));
  return firsts;
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- `Field` is read off it
export function mechanismFields(model: Model, engine: EngineName) {
  const [bodies, joints] = [model.links.length, model.joints.length];
  const speeds = engine === 'exact' ? firstSpeeds(model)[joints] : 0;
  const state = {
    ...ROOT,
    ...sizesFor({ ...JOINT_MOTION, jointEffort: 1 }, joints),
    ...sizesFor(BODY, bodies),
    ...sizesFor(SPEED, speeds),
    /** m of gap at which loop rows that were dropped as redundant are looked at again. */
    strayGap: 1,
    /** Whether twins share lanes, the number of pivots, and the row and speed of each. */
    plan: 2 + 2 * speeds,
    ...contactFields(speeds && 12 + (bodies >> 2)),
    /** m along each axis of each closure, by which Rapier's anchors are moved to keep it shut. */
    ...(engine === 'rapier' && {
      anchorOffsets: model.closures.flatMap(({ axes }) => axes).length,
    }),
  };
  const scratch = {
    status: Object.keys(STATUS).length,
    closureGaps: model.closures.length,
    /** What the coming step adds to each free speed. */
    change: speeds,
    ...sizesFor(BODY_MOTION, bodies),
    /** Terms that pass from one routine to the next. */
    kept: speeds && 256 * bodies + 8 * speeds * speeds + 12 * bodies * speeds,
    mechanismParameters: 64 * (bodies + model.closures.length) + 4096,
    // Written by `inspect`.
    ...sizesFor({ acceleration: 3, angularAcceleration: 3 }, bodies),
    jointAcceleration: joints,
    // Written by `jacobians`, with one column for each free speed.
    speeds,
    massMatrix: speeds * speeds,
    bodyRows: 6 * bodies * speeds,
    jointRows: joints * speeds,
  };
  return { state, scratch };
}

type Sizes = ReturnType<typeof mechanismFields>;
export type Field = keyof Sizes['state'] | keyof Sizes['scratch'];
export type MechanismFields = Fields<Field>;

/** Pairs of constants that the generated code is given room for. */
export const CONSTANTS_PER_BODY = 128;

/** For an engine on its own, with no force elements. */
export function memoryFor(model: Model, engine: EngineName): Memory<Field> {
  const { state, scratch } = mechanismFields(model, engine);
  const layout = new Layout<Field>(state, scratch);
  return new Pool(layout, CONSTANTS_PER_BODY * model.links.length).take();
}

export function motionIn(fields: MechanismFields): Motion {
  const { position, rotation, velocity, angularVelocity, jointPosition, jointVelocity } = fields;
  return { position, rotation, velocity, angularVelocity, jointPosition, jointVelocity };
}

/** Sets the state of the root and the balls from the motion of all the bodies. */
export function stateFromMotion(fields: MechanismFields, { joints }: Model): void {
  const root = readQuat(fields.rotation, 0);
  const rootSpin = readVec3(fields.angularVelocity, 0);
  fields.rootPosition.set(readVec3(fields.position, 0));
  fields.rootRotation.set(root);
  fields.rootVelocity.set(readVec3(fields.velocity, 0));
  fields.rootSpin.set(rootSpin);
  for (const { type, child } of joints) {
    if (type !== 'spherical') continue;
    const spin = sub(readVec3(fields.angularVelocity, 3 * child), rootSpin);
    const rotation = readQuat(fields.rotation, 4 * child);
    fields.ballRotation.set(multiply(conjugate(root), rotation), 4 * child);
    fields.ballSpin.set(unrotate(root, spin), 3 * child);
  }
}

/** The state follows the root's centre of mass to `centre`, m in its link. The links stay as they are. */
export function moveRootCentre(fields: MechanismFields, centre: Vec3): void {
  const { rootCentre, rootPosition, rootRotation, rootVelocity, rootSpin, payload } = fields;
  if (rootCentre[0] === centre[0] && rootCentre[1] === centre[1] && rootCentre[2] === centre[2])
    return;
  const shift = sub(centre, readVec3(rootCentre, 0));
  const arm = rotate(readQuat(rootRotation, 0), shift);
  rootPosition.set(add(readVec3(rootPosition, 0), arm));
  rootVelocity.set(add(readVec3(rootVelocity, 0), cross(readVec3(rootSpin, 0), arm)));
  payload.set(sub(readVec3(payload, 1), shift), 1);
  rootCentre.set(centre);
}

/** The state as an engine is put down in it. The motion of all the bodies is brought up to date. */
export function launchOf(
  fields: MechanismFields,
  model: Model,
): { configuration: Configuration; launch: Launch } {
  const quaternion = readQuat(fields.rootRotation, 0);
  const spin = readVec3(fields.rootSpin, 0);
  const arm = rotate(quaternion, model.links[0].com);
  const coordinates = model.joints.map(({ type }, i): Coordinate =>
    type === 'spherical' ? NO_ROTATION : fields.jointPosition[i],
  );
  const jointVelocity: (number | Vec3)[] = [...fields.jointVelocity];
  const configuration = {
    base: { position: sub(readVec3(fields.rootPosition, 0), arm), quaternion },
    coordinates,
  };
  const velocity = sub(readVec3(fields.rootVelocity, 0), cross(spin, arm));
  const payload = { mass: fields.payload[0], offset: readVec3(fields.payload, 1) };
  const launch = { velocity, angularVelocity: spin, jointVelocity, payload };
  // A ball's state is relative to the root, so its parent's motion must be known first.
  startMotion(fields, model, configuration, launch);
  model.joints.forEach(({ type, parent, child, origin }, i) => {
    if (type !== 'spherical') return;
    const frame = multiply(readQuat(fields.rotation, 4 * parent), origin.quaternion);
    const own = add(spin, rotate(quaternion, readVec3(fields.ballSpin, 3 * child)));
    const rotation = multiply(quaternion, readQuat(fields.ballRotation, 4 * child));
    coordinates[i] = multiply(conjugate(frame), rotation);
    jointVelocity[i] = sub(own, readVec3(fields.angularVelocity, 3 * parent));
    startMotion(fields, model, configuration, launch);
  });
  return { configuration, launch };
}
