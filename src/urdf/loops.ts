// A joint that closes a loop, as closures. A closure holds one point, so a rotation is blocked by
// holding a second point at the end of a lever.

import { loopJoints } from '../kinematics/topology.ts';
import { compose, toOuter, type Pose } from '../math/pose.ts';
import { fromAxes, rotate } from '../math/quat.ts';
import { cross, length, perpendicular, scale } from '../math/vec3.ts';
import { UNIT_AXES, UNIT_Z, ZERO, type Vec3 } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';
import type { Closure, Model } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';

/** What a joint blocks, by the axes of its frame: 0, 1 and 2 are x, y and z. */
export interface Blocked {
  readonly slides: readonly number[];
  readonly turns: readonly number[];
}

/** The joint's axis is z. A universal joint turns about x of its first end and y of its second. */
export const BLOCKED = {
  ball: { slides: [0, 1, 2], turns: [] },
  universal: { slides: [0, 1, 2], turns: [2] },
  hinge: { slides: [0, 1, 2], turns: [0, 1] },
  weld: { slides: [0, 1, 2], turns: [0, 1, 2] },
  slider: { slides: [0, 1], turns: [0, 1, 2] },
  sleeve: { slides: [0, 1], turns: [0, 1] },
  plane: { slides: [2], turns: [0, 1] },
} as const satisfies Record<string, Blocked>;

/** By the names that the dialects give to their types. */
const LOOP_TYPES: ReadonlyMap<string, Blocked> = new Map<string, Blocked>([
  ['revolute', BLOCKED.hinge],
  ['continuous', BLOCKED.hinge],
  ['spherical', BLOCKED.ball],
  ['ball', BLOCKED.ball],
  ['prismatic', BLOCKED.slider],
  ['planar', BLOCKED.plane],
  ['fixed', BLOCKED.weld],
]);

export interface LoopEnd {
  readonly link: number;
  /** The joint's frame in that link. */
  readonly frame: Pose;
}

export interface LoopJoint {
  readonly name: string;
  readonly ends: readonly [LoopEnd, LoopEnd];
  readonly blocked: Blocked;
  readonly source: Source;
}

/** m, for a joint that sits at the origins of both its links. */
const DEFAULT_LEVER = 0.1;
const SHORTEST_LEVER = 1e-3;
/** The sine of the angle that rounding may leave between parallel axes. */
const PARALLEL = 1e-5;

export function loopType(type: string, source: Source): Blocked {
  const blocked = LOOP_TYPES.get(type);
  if (blocked) return blocked;
  const known = [...LOOP_TYPES.keys()].join(', ');
  throw new InputError(`type="${type}" cannot close a loop; the types are ${known}`, source);
}

/** The same end, with its frame turned so that z lies along `axis`, which is in that frame. */
export function alongAxis({ link, frame }: LoopEnd, axis: Vec3): LoopEnd {
  const x = perpendicular(axis);
  const quaternion = fromAxes(x, cross(axis, x), axis);
  return { link, frame: compose(frame, { position: ZERO, quaternion }) };
}

/** True for a hinge whose loop keeps its two axes parallel already, as a planar linkage does. */
function staysAligned(model: Model, poses: readonly Pose[], loop: LoopJoint): boolean {
  const { ends, blocked } = loop;
  if (blocked.turns.length !== 2) return false;
  const free = UNIT_AXES.find((_, axis) => !blocked.turns.includes(axis)) ?? UNIT_Z;
  const [first, second] = ends.map(({ link, frame }) =>
    rotate(compose(poses[link], frame).quaternion, free),
  );
  const isParallel = (axis: Vec3): boolean => length(cross(axis, first)) < PARALLEL;
  const joints = loopJoints(model, { link1: ends[0].link, link2: ends[1].link });
  return (
    isParallel(second) &&
    joints.every((index) => {
      const { type, axis, child } = model.joints[index];
      if (type === 'prismatic') return true;
      return type === 'revolute' && isParallel(rotate(poses[child].quaternion, axis));
    })
  );
}

/** For each axis, the directions in which the end of a lever along it is held. */
function leverHolds({ blocked, source }: LoopJoint): number[][] {
  const holds: number[][] = [[], [], []];
  for (const turn of blocked.turns) {
    const [a, b] = [(turn + 2) % 3, (turn + 1) % 3];
    const usable = [
      { lever: a, held: b },
      { lever: b, held: a },
    ].filter(({ held }) => blocked.slides.includes(held));
    // A lever that lies along a free axis of rotation does not hinder that rotation.
    const choice = usable.find(({ lever }) => !blocked.turns.includes(lever)) ?? usable[0];
    if (!choice) {
      throw new InputError('it blocks a rotation while sliding across it is free', source);
    }
    holds[choice.lever].push(choice.held);
  }
  return holds;
}

/** `poses` are those of the model's links, in any configuration. */
function closuresOf(loop: LoopJoint, model: Model, poses: readonly Pose[]): Closure[] {
  const { name, source, blocked } = loop;
  const [first, second] = loop.ends;
  const hold = (point: Vec3, axes: readonly number[]): Closure => ({
    name,
    link1: first.link,
    link2: second.link,
    anchor1: toOuter(first.frame, point),
    anchor2: toOuter(second.frame, point),
    axes:
      axes.length === 3
        ? UNIT_AXES
        : axes.map((axis) => rotate(first.frame.quaternion, UNIT_AXES[axis])),
    source,
  });
  const closures = [hold(ZERO, blocked.slides)];
  if (staysAligned(model, poses, loop)) return closures;

  const reach = Math.max(length(first.frame.position), length(second.frame.position));
  const lever = reach < SHORTEST_LEVER ? DEFAULT_LEVER : reach;
  leverHolds(loop).forEach((axes, along) => {
    if (axes.length === 0) return;
    const closure = hold(scale(UNIT_AXES[along], lever), axes);
    closures.push({ ...closure, name: `${name} (${'xyz'[along]} axis)`, implied: true });
  });
  return closures;
}

export function withLoops(model: Model, loops: readonly LoopJoint[]): Model {
  if (loops.length === 0) return model;
  const poses = linkPoses(model.joints, model.nominal);
  const added = loops.flatMap((loop) => closuresOf(loop, model, poses));
  return { ...model, closures: [...model.closures, ...added] };
}
