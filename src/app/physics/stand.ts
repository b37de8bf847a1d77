import { toOuter } from '../../math/pose.ts';
import { distance } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { designOf } from '../../sim/design.ts';

/**
 * m by which a mechanism that is fixed to the world is raised, so that it can hang straight down
 * and still be seen. Its links would pass through the ground.
 */
export function standHeight(model: Model): number {
  const { floating, links, joints, nominal } = designOf(model).mechanism.model;
  if (floating) return 0;
  const poses = linkPoses(joints, nominal);
  /** For each link, the least z of its origin, and whether it can swing. */
  const lowest = [{ z: poses[0].position[2], swings: false }];
  for (const { type, parent, child } of joints) {
    const { z, swings } = lowest[parent];
    const arm = distance(poses[parent].position, poses[child].position);
    lowest.push({
      z: swings ? z - arm : poses[child].position[2],
      swings: swings || type !== 'fixed',
    });
  }
  // A link is taken to reach as far past its centre of mass as that is from its joint.
  const ends = links.map(({ com }, i) => {
    const reach = 2 * distance(poses[i].position, toOuter(poses[i], com));
    return lowest[i].z - (lowest[i].swings ? reach : 0);
  });
  return Math.max(0, poses[0].position[2] - ends.reduce((a, b) => Math.min(a, b)));
}
