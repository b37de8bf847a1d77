// An assembly as a model, without the way round through a URDF's text.

import { rotateTensor } from '../math/mat3.ts';
import { compose, invert, toInner, type Pose } from '../math/pose.ts';
import { conjugate, NO_ROTATION, unrotate } from '../math/quat.ts';
import { UNIT_AXES, UNIT_X } from '../math/vec3.ts';
import type { Source } from '../model/errors.ts';
import type { Closure, Joint, Link, Model } from '../model/model.ts';
import { NO_SETTINGS } from '../model/settings.ts';
import { jointName, type Assembly, type DesignPart, type PartClosure } from './assembly.ts';
import { depthFirst } from './write-urdf.ts';

function link({ name, frame, mass }: DesignPart, source: Source): Link {
  const inertia = rotateTensor(conjugate(frame.quaternion), mass.inertia);
  const com = toInner(frame, mass.com);
  return { name, mass: mass.mass, com, inertia, collisions: [], visuals: [], source };
}

function joint(parts: readonly DesignPart[], child: number, source: Source): Joint {
  const { name, frame } = parts[child];
  const { type, axis, limit, spring, damping, mimic, parent: parentName } = parts[child].mount!;
  const indexOf = (part: string): number => parts.findIndex((other) => other.name === part);
  const parent = indexOf(parentName);
  return {
    name: jointName(name),
    type: type === 'continuous' ? 'revolute' : type,
    parent,
    child,
    origin: compose(invert(parts[parent].frame), frame),
    axis: axis ? unrotate(frame.quaternion, axis) : UNIT_X,
    lower: limit?.lower ?? -Infinity,
    upper: limit?.upper ?? Infinity,
    effortLimit: limit?.effort || Infinity,
    stiffness: spring?.stiffness ?? 0,
    springRest: type === 'spherical' ? NO_ROTATION : (spring?.rest ?? 0),
    damping: damping ?? 0,
    friction: 0,
    mimic: mimic && { leader: indexOf(mimic.leader) - 1, multiplier: mimic.multiplier, offset: 0 },
    source,
  };
}

function closure(parts: readonly DesignPart[], loop: PartClosure, source: Source): Closure {
  const { part1, part2, point, axes } = loop;
  const [link1, link2] = [part1, part2].map((part) => parts.findIndex(({ name }) => name === part));
  const { frame } = parts[link1];
  return {
    name: `${axes ? 'equality' : 'pin'} ${part1}/${part2}`,
    link1,
    link2,
    anchor1: toInner(frame, point),
    anchor2: toInner(parts[link2].frame, point),
    axes: axes?.map((axis) => unrotate(frame.quaternion, axis)) ?? UNIT_AXES,
    source,
  };
}

/** Links, joints and loops, with no shapes and no settings. `stance` is the table's frame in the world. */
export function toModel(name: string, assembly: Assembly, stance: Pose, source: Source): Model {
  const parts = depthFirst(assembly.parts, undefined);
  const joints = parts.slice(1).map((_, i) => joint(parts, i + 1, source));
  const coordinates = joints.map(({ type }) => (type === 'spherical' ? NO_ROTATION : 0));
  return {
    name,
    source,
    floating: true,
    links: parts.map((part) => link(part, source)),
    joints,
    closures: assembly.loops.map((loop) => closure(parts, loop, source)),
    nominal: { base: compose(stance, parts[0].frame), coordinates },
    settings: NO_SETTINGS,
    warnings: [],
  };
}
