// Rapier damps every angular coordinate of a multibody, with no way to turn that off. A load cancels
// it, but one step late, which leaves the effect of an inertia of `HIDDEN_DAMPING` × `TIME_STEP` on
// each. That is nothing to a car and much to a model of one. Since the damping does not grow with
// mass, a light model is given to Rapier with all its masses and forces scaled up.

import { mobilityOf } from '../../kinematics/mobility.ts';
import { jointsInLoops } from '../../kinematics/topology.ts';
import { principalAxes } from '../../math/mat3.ts';
import { sum } from '../../math/scalar.ts';
import { dot } from '../../math/vec3.ts';
import type { Link, Model } from '../../model/model.ts';
import { LEAST_MASS, TIME_STEP } from '../engine.ts';

/** N·m·s/rad, in Rapier's own units. */
export const HIDDEN_DAMPING = 0.1;

/**
 * The most that it may add to the inertia that any joint meets. A car's dampers soon end a swing, but
 * the error in the period of a pendulum adds up.
 */
const ADDED_SHARE = { floating: 0.0025, fixed: 1e-5 };

/** Rapier's units in the whole model, beyond which products of them could overflow. */
const LARGEST_MASS = 1e8;

/** kg·m², a bound on a link's largest moment of inertia about its origin. */
export function swingInertia({ mass, com, inertia }: Link): number {
  return principalAxes(inertia).values[2] + mass * dot(com, com);
}

/** Rapier's units of mass in a kilogram. It is a power of two, so scaling rounds nothing. */
export function massScaleOf(model: Model): number {
  const mobility = mobilityOf(model, model.nominal);
  const inLoops = jointsInLoops(model);
  const inertias = model.joints.map(({ type, child }, joint) => {
    if (type === 'prismatic') return Infinity;
    // The least inertia of a rod between two balls is about its own axis, which moves nothing.
    const isRod = type === 'spherical' && inLoops.has(joint);
    return isRod ? swingInertia(model.links[child]) : mobility.jointInertia(joint);
  });
  if (model.floating && model.joints.length > 0) inertias.push(swingInertia(model.links[0]));
  const share = ADDED_SHARE[model.floating ? 'floating' : 'fixed'];
  const wanted = (HIDDEN_DAMPING * TIME_STEP) / (share * Math.min(...inertias));
  const mass = sum(model.links.map((link) => Math.max(link.mass, LEAST_MASS)));
  let scale = 1;
  while (scale < wanted && scale * mass < LARGEST_MASS) scale *= 2;
  return scale;
}
