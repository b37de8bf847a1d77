import type { Model } from '../../model/model.ts';
import { withLocked } from './locked.ts';

/** The joints from the root to the first link with mass, as far as they are a single chain. */
function tether({ links, joints, closures }: Model): number[] {
  const chain: number[] = [];
  let link = 0;
  while (links[link].mass === 0) {
    const from = link;
    const below = joints.filter(({ parent }) => parent === from);
    const inLoop = closures.some(({ link1, link2 }) => link1 === from || link2 === from);
    if (below.length !== 1 || inLoop) break;
    link = below[0].child;
    chain.push(link - 1);
  }
  return chain;
}

/**
 * Releases a model that is tied to the world. The joints that tied it are welded as they stand, and
 * the world's link travels with it, so that every link and joint keeps its index.
 */
export function freeBase(model: Model): Model {
  return model.floating ? model : { ...withLocked(model, tether(model)), floating: true };
}
