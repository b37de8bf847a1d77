// Loop closures, mimics, locked joints and rubber stops.

import { toOuter, type Pose } from '../../../math/pose.ts';
import { rotate } from '../../../math/quat.ts';
import { addScaled, cross, distance, dot, length, sub, type Vec3 } from '../../../math/vec3.ts';
import type { Closure, Joint, Model } from '../../../model/model.ts';
import { linkPoses } from '../../../model/poses.ts';
import { STOP_LINEAR_SHARE, type StopSettings } from '../../../model/settings.ts';
import { element } from '../xml.ts';
import { writtenConfiguration } from './bodies.ts';
import type { Draft } from './draft.ts';

/** rad or m by which rounding may take a loop out of its plane. */
const PLANAR = 1e-8;

/** m from an anchor to each of the two points that mark a blocked direction. */
const REACH = 1;

/** m or rad: the end of a stop's slack that is never reached. */
const FAR = 1e9;

function addSite(draft: Draft, link: number, wanted: string, pos: Vec3): string {
  const name = draft.freshName(wanted);
  draft.attachments[link].push(element('site', { name, pos }));
  return name;
}

function jointsRound({ joints }: Model, { link1, link2 }: Closure): Joint[] {
  const path: Joint[] = [];
  // A link comes after its ancestors, so the later of the two is never their common one.
  for (let [a, b] = [link1, link2]; a !== b;) {
    const joint = joints[Math.max(a, b) - 1];
    path.push(joint);
    [a, b] = [Math.min(a, b), joint.parent];
  }
  return path;
}

/** True if the loop's own joints hold the one direction that the closure leaves free. */
function isPlanar(model: Model, closure: Closure, poses: readonly Pose[]): boolean {
  const { link1, link2, anchor1, anchor2, axes } = closure;
  if (axes.length !== 2) return false;
  const normal = rotate(poses[link1].quaternion, cross(axes[0], axes[1]));
  const gap = sub(toOuter(poses[link2], anchor2), toOuter(poses[link1], anchor1));
  const keepsToPlane = ({ type, axis, child }: Joint): boolean => {
    const direction = rotate(poses[child].quaternion, axis);
    if (type === 'revolute') return length(cross(direction, normal)) < PLANAR;
    if (type === 'prismatic') return Math.abs(dot(direction, normal)) < PLANAR;
    return type === 'fixed';
  };
  return Math.abs(dot(gap, normal)) < PLANAR && jointsRound(model, closure).every(keepsToPlane);
}

/**
 * MuJoCo's `connect` blocks all three directions. A single one, a · (p₂ - p₁) = 0, says that p₂ is
 * as far from p₁ + a as from p₁ - a, which is an equality of two tendons and adds no body.
 */
function addPlanes(draft: Draft, closure: Closure, poses: readonly Pose[]): void {
  const { name, link1, link2, anchor1, anchor2, axes } = closure;
  const end = addSite(draft, link2, `${name} end`, anchor2);
  for (const axis of axes) {
    const [ahead, behind] = [REACH, -REACH].map((reach) => {
      const point = addScaled(anchor1, axis, reach);
      const mark = addSite(draft, link1, `${name} mark`, point);
      const sites = [mark, end].map((site) => element('site', { site }));
      draft.tendons.push(element('spatial', { name: mark, group: 3 }, sites));
      return { mark, span: distance(toOuter(poses[link1], point), toOuter(poses[link2], anchor2)) };
    });
    draft.equalities.push(
      element('tendon', {
        name: draft.freshName(name),
        tendon1: ahead.mark,
        tendon2: behind.mark,
        // MuJoCo compares each length's change from the written pose.
        polycoef: [behind.span - ahead.span, 1, 0, 0, 0],
      }),
    );
  }
}

function addClosure(draft: Draft, closure: Closure, poses: readonly Pose[]): void {
  if (closure.axes.length < 3 && !isPlanar(draft.model, closure, poses)) {
    addPlanes(draft, closure, poses);
    return;
  }
  const name = draft.freshName(closure.name);
  const site1 = addSite(draft, closure.link1, `${name} start`, closure.anchor1);
  const site2 = addSite(draft, closure.link2, `${name} end`, closure.anchor2);
  draft.equalities.push(element('connect', { name, site1, site2 }));
}

/** MuJoCo's joint equality is between changes from the nominal coordinates. */
function addCouplings(draft: Draft, joint: Joint, index: number): void {
  const { joints, nominal } = draft.model;
  const start = Number(nominal.coordinates[index]);
  if (joint.mimic) {
    const { leader, multiplier, offset } = joint.mimic;
    const lead = multiplier * Number(nominal.coordinates[leader]) + offset - start;
    const polycoef = [lead, multiplier, 0, 0, 0];
    const pair = { joint1: joint.name, joint2: joints[leader].name };
    const name = draft.freshName(`mimic ${joint.name}`);
    draft.equalities.push(element('joint', { name, ...pair, polycoef }));
  }
  if (joint.lower === joint.upper) {
    const name = draft.freshName(`lock ${joint.name}`);
    const polycoef = [joint.lower - start, 0, 0, 0, 0];
    draft.equalities.push(element('joint', { name, joint1: joint.name, polycoef }));
  }
}

/** A tendon on the joint, slack until the stop touches, with the stop's cubic as its spring. */
function addStop(draft: Draft, stop: StopSettings): void {
  const joint = draft.model.joints[stop.joint];
  const { force, length: depth, limit } = stop;
  const attributes = {
    name: draft.freshName(`${limit} stop ${joint.name}`),
    springlength: limit === 'upper' ? [-FAR, joint.upper - depth] : [joint.lower + depth, FAR],
    stiffness: [
      (STOP_LINEAR_SHARE * force) / depth,
      0,
      ((1 - STOP_LINEAR_SHARE) * force) / (depth * depth * depth),
    ],
  };
  const along = element('joint', { joint: joint.name, coef: 1 });
  draft.tendons.push(element('fixed', attributes, [along]));
  draft.warnings.add(joint.source, "MuJoCo has this joint's stops as springs, without their loss");
}

export function addConstraints(draft: Draft): void {
  const { model } = draft;
  const poses = linkPoses(model.joints, writtenConfiguration(model));
  for (const closure of model.closures) addClosure(draft, closure, poses);
  model.joints.forEach((joint, index) => addCouplings(draft, joint, index));
  for (const stop of model.settings.stops) addStop(draft, stop);
  for (const parts of Object.values(model.settings.suspension ?? {})) {
    if (parts.length === 0) continue;
    draft.warnings.add(
      parts[0].source,
      "this kind of element is not written; MuJoCo has each joint's own spring and damper",
    );
  }
}
