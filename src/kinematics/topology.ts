// How joints depend on each other: through the tree, through loops and through mimics.

import { InputError } from '../model/errors.ts';
import type { Closure, Joint, Model } from '../model/model.ts';

/** q = multiplier · q(root) + offset, where the root follows no other joint. */
export interface Gearing {
  readonly root: number;
  readonly multiplier: number;
  readonly offset: number;
}

export function isScalar(joint: Joint): boolean {
  return joint.type === 'revolute' || joint.type === 'prismatic';
}

/** The joints between a link and the root, nearest the link first. */
export function jointsAbove(model: Model, link: number): number[] {
  const joints: number[] = [];
  for (let at = link; at > 0; at = model.joints[at - 1].parent) joints.push(at - 1);
  return joints;
}

/** The moving joints of the loop that a closure shuts. */
export function loopJoints(model: Model, closure: Closure): number[] {
  const first = jointsAbove(model, closure.link1);
  const second = jointsAbove(model, closure.link2);
  return [
    ...first.filter((joint) => !second.includes(joint)),
    ...second.filter((joint) => !first.includes(joint)),
  ].filter((joint) => model.joints[joint].type !== 'fixed');
}

export function jointsInLoops(model: Model): Set<number> {
  return new Set(model.closures.flatMap((closure) => loopJoints(model, closure)));
}

/** For each joint, its chain of mimics folded into one. A joint without a mimic is its own root. */
export function gearings(model: Model): Gearing[] {
  return model.joints.map((joint, index) => {
    let gearing: Gearing = { root: index, multiplier: 1, offset: 0 };
    let mimic = joint.mimic;
    for (let depth = 0; mimic; depth++) {
      if (depth > model.joints.length) {
        throw new InputError('its mimics lead round in a circle', joint.source);
      }
      gearing = {
        root: mimic.leader,
        multiplier: gearing.multiplier * mimic.multiplier,
        offset: gearing.offset + gearing.multiplier * mimic.offset,
      };
      mimic = model.joints[mimic.leader].mimic;
    }
    return gearing;
  });
}
