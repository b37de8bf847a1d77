import { findFreedoms } from '../../kinematics/freedoms.ts';
import { jointsInLoops } from '../../kinematics/topology.ts';
import { symmetricFrom } from '../../math/mat3.ts';
import { sum } from '../../math/scalar.ts';
import { scale } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';

/** Of the whole mechanism's mass. */
const TOKEN_MASS = 1e-4;

/**
 * Gives each massless body in a loop a little inertia, or on a slide a little mass. Rapier solves a
 * closure one row at a time, and without it each row would only fling that body about.
 */
export function withTokenInertia(model: Model): Model {
  const inLoops = jointsInLoops(model);
  const mass = TOKEN_MASS * sum(model.links.map((link) => link.mass));
  const { size } = findFreedoms(model);
  const inertia = symmetricFrom((v) => scale(v, mass * size * size));
  const links = model.links.map((link, body) => {
    if (link.mass > 0 || !inLoops.has(body - 1)) return link;
    return model.joints[body - 1].type === 'prismatic' ? { ...link, mass } : { ...link, inertia };
  });
  return { ...model, links };
}
