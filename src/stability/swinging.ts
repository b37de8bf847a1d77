// How fast gravity can whip a mechanism's links about. No spring shows this, yet a chain diverges if
// its links turn far in one step.

import { toOuter } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { GRAVITY, sum } from '../math/scalar.ts';
import { cross, distance, dot, length, sub, UNIT_Z, type Vec3 } from '../math/vec3.ts';
import type { Joint, Model } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';

/** m, and the sine of an angle, that count as none. */
const NOTHING = 1e-6;

export interface Swing {
  readonly name: string;
  /** rad/s, if all that the links can release by falling went into those that this joint carries. */
  readonly rate: number;
}

/** Of the joints that can make half a turn or more, and that carry something off their axes. */
export function fastestSwing(model: Model): Swing | undefined {
  const { links, joints } = model;
  const poses = linkPoses(joints, model.nominal);
  const centres = links.map(({ com }, i) => toOuter(poses[i], com));
  const across = ({ type, child, axis }: Joint, vector: Vec3): number =>
    length(type === 'spherical' ? vector : cross(rotate(poses[child].quaternion, axis), vector));
  const swings = ({ type, lower, upper }: Joint): boolean =>
    type === 'spherical' || (type === 'revolute' && upper - lower >= Math.PI);

  // m along the chain from the first joint that can lower a link, to its origin.
  const reaches: (number | undefined)[] = [undefined];
  const carried = links.map((_, i) => [i]);
  for (const joint of joints) {
    const above = reaches[joint.parent];
    const stride = distance(poses[joint.child].position, poses[joint.parent].position);
    const lowers = swings(joint) && across(joint, UNIT_Z) > NOTHING;
    reaches.push(above === undefined ? (lowers ? 0 : undefined) : above + stride);
  }
  for (const { parent, child } of joints.toReversed()) carried[parent].push(...carried[child]);
  const energy = sum(
    links.map(({ mass, com }, i) => {
      const reach = reaches[i];
      return reach === undefined ? 0 : 2 * mass * GRAVITY * (reach + length(com));
    }),
  );

  const all = joints.filter(swings).flatMap((joint) => {
    const parts = carried[joint.child].map((i) => {
      const { mass, inertia } = links[i];
      const arm = sub(centres[i], poses[joint.child].position);
      const own = Math.max(...inertia.map((row, k) => row[k]));
      return {
        inertia: own + mass * dot(arm, arm),
        isOff: mass > 0 && across(joint, arm) > NOTHING,
      };
    });
    if (!parts.some(({ isOff }) => isOff)) return [];
    const rate = Math.sqrt((2 * energy) / sum(parts.map(({ inertia }) => inertia)));
    return { name: joint.name, rate };
  });
  return all.toSorted((a, b) => b.rate - a.rate)[0];
}
