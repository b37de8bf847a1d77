// Questions about a model's tree of joints.

import type { Model } from '../../src/index.ts';
import { Frame, rotationVector } from './frames.ts';

/** True if `link` is the child of `joint`, or hangs from that child. */
export function carries(model: Model, joint: number, link: number): boolean {
  const { child } = model.joints[joint];
  let ancestor = link;
  while (ancestor > child) ancestor = model.joints[ancestor - 1].parent;
  return ancestor === child;
}

/** A slide's travel (m) or a hinge's angle (rad, within ±π), read from its two links' frames. */
export function coordinateFromFrames(model: Model, index: number, frames: Frame[]): number {
  const joint = model.joints[index];
  const mount = frames[joint.parent].carry(Frame.of(joint.origin));
  const motion = mount.inverse().carry(frames[joint.child]);
  const moved = joint.type === 'prismatic' ? motion.origin : rotationVector(motion.rotation);
  return moved.dot(new Frame().direction(joint.axis));
}
