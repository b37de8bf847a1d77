import { IDENTITY } from '../math/pose.ts';
import type { Closure, Coordinate, Joint, Model } from '../model/model.ts';
import { NO_SETTINGS } from '../model/settings.ts';
import { loopSides, type Gearing } from './topology.ts';

/** Some loops as a small model of their own, for finding their coordinates and nothing else. */
export interface Extract {
  readonly model: Model;
  /** For each of its joints, the index in the whole model. */
  readonly joints: readonly number[];
}

/** A loop does not depend on where its topmost link is, so that link becomes the root. */
export function extractLoops(
  whole: Model,
  gearings: readonly Gearing[],
  closures: readonly Closure[],
  coordinates: readonly Coordinate[],
): Extract {
  const inLoops = closures.flatMap((closure) => loopSides(whole, closure).flat());
  const leaders = inLoops.map((joint) => gearings[joint].root);
  const indices = [...new Set([...inLoops, ...leaders])].toSorted((a, b) => a - b);
  const places = new Map(indices.map((joint, place) => [joint, place]));
  const linkPlace = (link: number): number => (places.get(link - 1) ?? -1) + 1;

  const joints = indices.map((index, place): Joint => {
    const joint = whole.joints[index];
    const { root, multiplier, offset } = gearings[index];
    const mimic = joint.mimic && { leader: linkPlace(root + 1) - 1, multiplier, offset };
    return { ...joint, parent: linkPlace(joint.parent), child: place + 1, mimic };
  });
  const model: Model = {
    ...whole,
    floating: false,
    links: [whole.links[0], ...indices.map((joint) => whole.links[joint + 1])],
    joints,
    closures: closures.map((closure) => ({
      ...closure,
      link1: linkPlace(closure.link1),
      link2: linkPlace(closure.link2),
    })),
    nominal: { base: IDENTITY, coordinates: indices.map((joint) => coordinates[joint]) },
    settings: {
      ...NO_SETTINGS,
      steering: { joint: places.get(whole.settings.steering.joint ?? -1) },
    },
  };
  return { model, joints: indices };
}
