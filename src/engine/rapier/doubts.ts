// What in a mechanism Rapier would get wrong. The thresholds come from comparing the two engines
// (tools/compare-engines.ts), and docs/engines.md states them.

import { extractLoops } from '../../kinematics/extract.ts';
import {
  closureRows,
  findFreedoms,
  pointJacobian,
  postureAt,
  RANK_TOLERANCE,
  velocityFrom,
} from '../../kinematics/freedoms.ts';
import { effectiveInertias } from '../../kinematics/mobility.ts';
import { motionsWithout } from '../../kinematics/motions.ts';
import { nearsSingularPose } from '../../kinematics/singular.ts';
import {
  connectLoops,
  gearings,
  isScalar,
  jointsAbove,
  jointsInLoops,
  loopJoints,
} from '../../kinematics/topology.ts';
import { norm, square } from '../../math/elementary.ts';
import { times } from '../../math/mat3.ts';
import { toOuter } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { GRAVITY, sum } from '../../math/scalar.ts';
import { distance, dot, length, reject, sub } from '../../math/vec3.ts';
import { cached } from '../../model/memo.ts';
import type { Joint, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { halfExtents } from '../bounds.ts';
import { collidersOf, type Collider } from '../colliders.ts';
import type { EngineOptions } from '../engine.ts';
import { solvedClosures } from './closure.ts';
import { unsolvedShare } from './convergence.ts';
import { pitchLineOf, type JointGeometry } from './mimic.ts';
import { SprungMimic } from './sprung-mimic.ts';

/** rad between its limits, beyond which a hinge swings freely. A slide's is in lengths of its loop. */
const NARROW_RANGE = 0.6;

/** Of a loop's size, how far a rod's centre of mass may lie from the line that it spins about. */
const IDLE_SPIN = 0.02;

/** rad/s, the natural frequency of a rod 10 cm long that hangs by its end. */
const QUICKEST_SWING = 12;

/** Of a vehicle's mass. A lighter limb, such as a camera's mount, is not what is being studied. */
const LIGHT_LIMB = 0.02;

/** The `unsolvedShare` up to which the buggy's loops hold; they open by millimetres from 0.75. */
const MOST_UNSOLVED = 0.5;

/**
 * rad that a mimic may give under all the weight that it carries, at its longest lever, which is
 * several times its usual load. A slide's is in lengths of that lever.
 */
const MIMIC_GIVE = 0.02;

/** Of the inertia that its joint meets: an armature that is too small to matter. */
const LIGHT_ROTOR = 0.001;

/** m. Rapier's ground is a sheet, into which it lets a shape sink by a millimetre. */
const THINNEST = 0.004;

/** A model with no fixed joints, and what is known of it as a vehicle. */
interface Subject {
  readonly model: Model;
  readonly groundless: readonly number[];
  /** The bodies that have tyres. */
  readonly wheels: readonly number[];
  /** The joints that carry them: springs, tyres and the steering keep their motion small. */
  readonly runningGear: ReadonlySet<number>;
}

function isNarrow({ type, lower, upper }: Joint, size: number): boolean {
  return upper - lower <= NARROW_RANGE * (type === 'prismatic' ? size : 1);
}

function bodiesBelow(model: Model, joint: number): number[] {
  const below = new Set([joint + 1]);
  for (const { parent, child } of model.joints) if (below.has(parent)) below.add(child);
  return [...below];
}

function massOf(model: Model, bodies: Iterable<number> = model.links.keys()): number {
  return sum([...bodies].map((body) => model.links[body].mass));
}

/** Whether anything but a rod's spin between two balls can move while the `held` joints stand still. */
function movesWithout(loops: Model, held: readonly number[]): boolean {
  const freedoms = findFreedoms(loops);
  const posture = postureAt(freedoms, loops.nominal);
  const columns = freedoms.column.filter((_, joint) => isScalar(loops.joints[joint]));
  const centres = loops.links.map(({ com }, link) =>
    pointJacobian(posture, link, toOuter(posture.poses[link], com)),
  );
  return motionsWithout(posture, held).some(
    (motion) =>
      columns.some((column) => Math.abs(motion[column]) > RANK_TOLERANCE) ||
      centres.some((centre) => length(velocityFrom(centre, motion)) > IDLE_SPIN * freedoms.size),
  );
}

/** The loops, with each spring as a pair of limits: where dropping `weight` N on it would take it. */
function withSpringsAsLimits(loops: Model, weight: number, size: number): Model {
  const joints = loops.joints.map((joint, index) => {
    const [rest, start] = [joint.springRest, loops.nominal.coordinates[index]];
    if (typeof rest !== 'number' || typeof start !== 'number' || !(joint.stiffness > 0))
      return joint;
    const load = weight * (joint.type === 'prismatic' ? 1 : size);
    const reach = Math.abs(start - rest) + (2 * load) / joint.stiffness;
    return {
      ...joint,
      lower: Math.max(joint.lower, rest - reach),
      upper: Math.min(joint.upper, rest + reach),
    };
  });
  return { ...loops, joints };
}

/** Rapier takes centrifugal and Coriolis forces at the velocity that a loop would reach if open. */
function looseLoop({ model, wheels, runningGear }: Subject): string | undefined {
  const gears = gearings(model);
  const leadersOf = (closure: Model['closures'][number]): number[] =>
    loopJoints(model, closure).flatMap((joint) => [joint, gears[joint].root]);
  for (const { closures, keys } of connectLoops(model.closures, leadersOf)) {
    const isCranked = keys.some((joint) => wheels.includes(joint + 1));
    if (keys.length === 0 || (!isCranked && keys.some((joint) => runningGear.has(joint)))) continue;
    const extract = extractLoops(model, gears, closures, model.nominal.coordinates).model;
    const { size } = findFreedoms(extract);
    const carried = new Set(keys.flatMap((joint) => bodiesBelow(model, joint)));
    const loops = withSpringsAsLimits(extract, GRAVITY * massOf(model, carried), size);
    const narrow = [...loops.joints.keys()].filter((joint) => isNarrow(loops.joints[joint], size));
    const loop = `the loop "${closures[0].name}"`;
    if (movesWithout(loops, narrow)) return `${loop} swings further than Rapier can follow`;
    if (narrow.some((joint) => nearsSingularPose(loops, joint))) {
      return `${loop} can reach a singular pose, which Rapier passes wrongly`;
    }
  }
  return undefined;
}

/** Those forces are only of first order in the step, so links that swing on each other lose energy. */
function looseChain({ model, wheels, runningGear }: Subject): string | undefined {
  const inLoops = jointsInLoops(model);
  const isVehicle = wheels.length > 0;
  const leastMass = isVehicle ? LIGHT_LIMB * massOf(model) : 0;
  const isLoose = (joint: number): boolean =>
    !runningGear.has(joint) && !inLoops.has(joint) && !isNarrow(model.joints[joint], 0);
  const found = model.joints.find(({ type }, joint) => {
    if (!isLoose(joint)) return false;
    const chain = jointsAbove(model, joint + 1).filter(isLoose);
    const turns = chain.some((each) => model.joints[each].type !== 'prismatic');
    const isCarried = chain.length > 1 || (model.floating && !isVehicle);
    const swings = type === 'spherical' || (turns && isCarried);
    return swings && massOf(model, bodiesBelow(model, joint)) > leastMass;
  });
  return found && `the joint "${found.name}" swings about several axes, which Rapier follows badly`;
}

/** The error of a lone pendulum grows with the angle that it covers in a step. */
function quickPendulum({ model, wheels }: Subject): string | undefined {
  if (wheels.length > 0) return undefined;
  const inLoops = jointsInLoops(model);
  const found = model.joints.find((joint, index) => {
    if (joint.type !== 'revolute' || inLoops.has(index) || isNarrow(joint, 0)) return false;
    const { mass, com, inertia } = model.links[joint.child];
    const arm = length(reject(com, joint.axis));
    const aboutHinge = dot(joint.axis, times(inertia, joint.axis)) + mass * arm * arm;
    return mass * GRAVITY * arm > square(QUICKEST_SWING) * aboutHinge;
  });
  return found && `the joint "${found.name}" swings faster than Rapier can follow`;
}

/** Rounding gives such a row a direction, along which Rapier then flings the links. */
function deadRow({ model }: Subject): string | undefined {
  if (model.closures.length === 0) return undefined;
  const posture = postureAt(findFreedoms(model), model.nominal);
  const found = solvedClosures(model).find((closure) =>
    closureRows(posture, closure).some((row, i) => i < closure.rows && norm(row) <= RANK_TOLERANCE),
  );
  return (
    found &&
    `the loop "${found.name}" is over-constrained or singular where it starts, which Rapier cannot solve`
  );
}

function slowConvergence({ model }: Subject): string | undefined {
  if (unsolvedShare(model) <= MOST_UNSOLVED) return undefined;
  return 'its loops or mimics hold heavy links through light ones, which Rapier cannot solve';
}

/** m from a joint to the furthest centre of mass or edge of a shape that it carries. */
function leverOf(model: Model, joint: number): number {
  const poses = linkPoses(model.joints, model.nominal);
  const colliders = collidersOf(model, []);
  const reaches = bodiesBelow(model, joint).map((body) => {
    const shapes = colliders.filter((collider) => collider.body === body);
    const radius = Math.max(0, ...shapes.flatMap(({ shape }) => halfExtents(shape)));
    return (
      radius + distance(poses[joint + 1].position, toOuter(poses[body], model.links[body].com))
    );
  });
  return Math.max(...reaches);
}

/** rad or m that a mimic may give. */
export function mostGiveOf(model: Model, joint: number): number {
  return MIMIC_GIVE * (model.joints[joint].type === 'prismatic' ? leverOf(model, joint) : 1);
}

/** The mimics that Rapier holds by a spring. */
export function sprungMimics(model: Model): number[] {
  const poses = linkPoses(model.joints, model.nominal);
  const geometry: JointGeometry = {
    model,
    axes: model.joints.map(({ child, axis }) => rotate(poses[child].quaternion, axis)),
    pivotInParent: ({ parent, child }) =>
      sub(poses[child].position, toOuter(poses[parent], model.links[parent].com)),
  };
  return model.joints.flatMap(({ mimic }, joint) =>
    mimic && !pitchLineOf(geometry, joint) ? joint : [],
  );
}

function softMimic({ model, wheels }: Subject): string | undefined {
  /** N·m or N: the weight that hangs from a joint or stands on its wheels, at its longest lever. */
  const loadOn = (joint: number): number => {
    const bodies = bodiesBelow(model, joint);
    const share = wheels.filter((wheel) => bodies.includes(wheel)).length / (wheels.length || 1);
    const weight = GRAVITY * Math.max(massOf(model, bodies), share * massOf(model));
    return weight * (model.joints[joint].type === 'prismatic' ? 1 : leverOf(model, joint));
  };
  const soft = sprungMimics(model).find((joint) => {
    const mimic = model.joints[joint].mimic!;
    const onLeader = mimic.multiplier === 0 ? 0 : loadOn(mimic.leader) / Math.abs(mimic.multiplier);
    const { stiffness } = new SprungMimic(model, joint, mimic);
    return Math.max(loadOn(joint), onLeader) > mostGiveOf(model, joint) * stiffness;
  });
  if (soft === undefined) return undefined;
  return `Rapier would hold the mimic "${model.joints[soft].name}" by too soft a spring`;
}

/** The colliders of the bodies that have nothing thicker to land on. */
export function thinColliders(model: Model, groundless: readonly number[]): Collider[] {
  const colliders = collidersOf(model, groundless).filter(({ tyred }) => !tyred);
  const thick = colliders.filter(({ shape }) => 2 * Math.min(...halfExtents(shape)) >= THINNEST);
  return colliders.filter(({ body }) => !thick.some((other) => other.body === body));
}

function thinShape({ model, wheels, groundless }: Subject): string | undefined {
  const [thin] = wheels.length > 0 ? [] : thinColliders(model, groundless);
  return (
    thin &&
    `the link "${model.links[thin.body].name}" is thin enough to fall through Rapier's ground`
  );
}

export function heavyRotor(model: Model): string | undefined {
  if (!model.joints.some(({ armature }) => armature)) return undefined;
  const inertias = effectiveInertias(model, model.nominal);
  const found = model.joints.find(({ armature = 0 }, i) => armature > LIGHT_ROTOR * inertias[i]);
  return found && `the joint "${found.name}" has a rotor's inertia, which Rapier leaves out`;
}

const CHECKS = [
  ({ model }: Subject) => heavyRotor(model),
  thinShape,
  looseLoop,
  looseChain,
  quickPendulum,
  deadRow,
  softMimic,
  slowConvergence,
];

export type Footing = Pick<EngineOptions, 'wheels' | 'tyredBodies'>;

/** Why Rapier may be wrong for a model with no fixed joints, as a clause; nothing if it is not. */
export const doubtAbout = cached((model: Model, { wheels = [], tyredBodies }: Footing) => {
  const runningGear = new Set(wheels.flatMap((wheel) => jointsAbove(model, wheel)));
  const subject = { model, wheels, groundless: tyredBodies, runningGear };
  return CHECKS.reduce<string | undefined>((doubt, find) => doubt ?? find(subject), undefined);
});
