// Moves inertia to the parent wherever that is exact, so that a step has fewer bodies to work out. A
// body on a slide turns as its parent does. A balanced wheel's mass and inertia stand still in its
// carrier, which leaves only the momentum of its spin.

import { addMatrices, rotateTensor, ZERO_MATRIX } from '../../../math/mat3.ts';
import { IDENTITY } from '../../../math/pose.ts';
import { cross, dot } from '../../../math/vec3.ts';
import { combineMasses } from '../../../model/mass.ts';
import type { MassProperties, Model } from '../../../model/model.ts';
import { LEAST_INERTIA, LEAST_MASS } from '../../engine.ts';
import { inertiaAbout, isBalanced } from '../../wheel-inertia.ts';

export interface Lumped extends MassProperties {
  /** kg·m² about its hinge, if the rest of it has gone to its parent. */
  readonly rotor?: number;
}

/** Moments or lengths that differ by less than this share are equal. */
export const EQUAL = 1e-13;

/** A body that is lighter than the engine allows in any way stays as it is. */
function isSolid({ mass, inertia }: MassProperties): boolean {
  const [a, b, c] = inertia;
  const trace = a[0] + b[1] + c[2];
  return mass >= LEAST_MASS && dot(a, cross(b, c)) >= LEAST_INERTIA * trace * trace && trace > 0;
}

/** One for each link. Those that are unchanged are the links themselves. */
export function lumpBodies({ links, joints }: Model): Lumped[] {
  const bodies: Lumped[] = [...links];
  for (const { type, parent, child, origin, axis } of joints.toReversed()) {
    const [own, carrier] = [bodies[child], bodies[parent]];
    if (!isSolid(own) || !isSolid(links[parent])) continue;
    if (type === 'prismatic') {
      const inertia = addMatrices(carrier.inertia, rotateTensor(origin.quaternion, own.inertia));
      bodies[parent] = { mass: carrier.mass, com: carrier.com, inertia };
      bodies[child] = { mass: own.mass, com: own.com, inertia: ZERO_MATRIX };
    } else if (type === 'revolute' && parent > 0 && isBalanced(own, axis, EQUAL)) {
      // Not to the root, whose centre of mass is what everything is measured from.
      const rotor = inertiaAbout(own, axis);
      bodies[parent] = combineMasses([carrier, own], [IDENTITY, origin]);
      bodies[child] = { mass: 0, com: own.com, inertia: ZERO_MATRIX, rotor };
    }
  }
  return bodies;
}
