import { compose, IDENTITY, toOuter, type Pose } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { combineMasses } from './mass.ts';
import { Memo } from './memo.ts';
import type { Closure, Joint, Link, Model, Shape } from './model.ts';
import { NO_SETTINGS } from './settings.ts';

/** A model with its fixed joints welded shut, which is what an engine simulates. */
export interface Mechanism {
  /** Its links are the rigid bodies, each with the name and frame of its topmost link. */
  readonly model: Model;
  /** For each link of the original model: its body, and its pose in that body. */
  readonly bodyOfLink: readonly number[];
  readonly linkInBody: readonly Pose[];
  /** For each joint of the original model: its index in `model`, or -1 if it was fixed. */
  readonly jointIndex: readonly number[];
}

function mergeLinks(links: readonly Link[], poses: readonly Pose[]): Link {
  const moved = (shapesOf: (link: Link) => readonly Shape[]): Shape[] =>
    links.flatMap((link, i) =>
      shapesOf(link).map((shape) => ({ ...shape, origin: compose(poses[i], shape.origin) })),
    );
  return {
    ...links[0],
    ...combineMasses(links, poses),
    collisions: moved((link) => link.collisions),
    visuals: moved((link) => link.visuals),
  };
}

/** All of a mechanism but its masses. */
interface Skeleton extends Omit<Mechanism, 'model'>, Pick<Model, 'closures' | 'nominal'> {
  /** For each body, its links. For each joint of the original, its frame in its parent's body. */
  readonly members: readonly (readonly number[])[];
  readonly origins: readonly Pose[];
}

function skeletonOf(original: Model): Skeleton {
  const bodyOfLink = [0];
  const linkInBody = [IDENTITY];
  const members = [[0]];
  const jointIndex: number[] = [];
  const origins = original.joints.map((joint) => {
    const origin = compose(linkInBody[joint.parent], joint.origin);
    const fixed = joint.type === 'fixed';
    const body = fixed ? bodyOfLink[joint.parent] : members.push([]) - 1;
    members[body].push(joint.child);
    bodyOfLink.push(body);
    linkInBody.push(fixed ? origin : IDENTITY);
    jointIndex.push(fixed ? -1 : body - 1);
    return origin;
  });
  const closures = original.closures.map((closure): Closure => ({
    ...closure,
    link1: bodyOfLink[closure.link1],
    link2: bodyOfLink[closure.link2],
    anchor1: toOuter(linkInBody[closure.link1], closure.anchor1),
    anchor2: toOuter(linkInBody[closure.link2], closure.anchor2),
    axes: closure.axes.map((axis) => rotate(linkInBody[closure.link1].quaternion, axis)),
  }));
  const coordinates = original.nominal.coordinates.filter((_, joint) => jointIndex[joint] >= 0);
  const nominal = { base: original.nominal.base, coordinates };
  return { bodyOfLink, linkInBody, jointIndex, members, origins, closures, nominal };
}

export function weld(original: Model, memo = new Memo()): Mechanism {
  const skeleton = memo.get('skeleton', [], () => skeletonOf(original));
  const { bodyOfLink, linkInBody, jointIndex, members, origins, closures, nominal } = skeleton;
  const bodyOf = (group: readonly number[], body: number): Link => {
    const parts = group.map((link) => original.links[link]);
    const poses = group.map((link) => linkInBody[link]);
    return memo.get('body', parts, () => mergeLinks(parts, poses), body);
  };
  const jointOf = (joint: Joint, index: number): Joint => {
    const [parent, child] = [bodyOfLink[joint.parent], bodyOfLink[joint.child]];
    const moved = { ...joint, parent, child, origin: origins[index] };
    if (!joint.mimic) return moved;
    return { ...moved, mimic: { ...joint.mimic, leader: jointIndex[joint.mimic.leader] } };
  };
  const links = memo.get('bodies', [original.links], () => members.map(bodyOf));
  const joints = memo.get('joints', [original.joints], () =>
    original.joints.map(jointOf).filter((_, index) => jointIndex[index] >= 0),
  );
  // The settings index the original's links and joints, so they do not carry over.
  const model = { ...original, links, joints, closures, nominal, settings: NO_SETTINGS };
  return { model, bodyOfLink, linkInBody, jointIndex };
}
