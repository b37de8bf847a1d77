// A rotor is a balanced wheel: turning it changes nothing about its mass. To its carrier it is a
// welded body with no inertia about the axle, plus a store of angular momentum along that axle.
// That is exact, and takes the fastest coordinate of a car out of the mass matrix.

import type { Mat3 } from '../../math/mat3.ts';
import type { Joint, Model } from '../../model/model.ts';
import type { EngineOptions } from '../engine.ts';
import { inertiaAbout, isBalanced, withAxialInertia } from '../wheel-inertia.ts';

/** Of the wheel's own size and inertia: imbalance that is only the rounding of a file's numbers. */
const BALANCE_TOLERANCE = 1e-7;

export interface Rotor {
  readonly joint: number;
  /** kg·m², about the axle. */
  readonly spinInertia: number;
  /** The wheel's inertia without that part. */
  readonly restInertia: Mat3;
}

/** Whether nothing but loads acts on this joint's child, and nothing hangs from it. */
function spinsFreely(model: Model, joint: Joint, index: number): boolean {
  const endless = joint.lower === -Infinity && joint.upper === Infinity;
  return (
    joint.type === 'revolute' &&
    endless &&
    !joint.mimic &&
    model.joints.every((other) => other.parent !== joint.child && other.mimic?.leader !== index) &&
    model.closures.every(({ link1, link2 }) => link1 !== joint.child && link2 !== joint.child)
  );
}

/** The wheels of `model` that are rotors. Any other wheel is a body like the rest. */
export function findRotors(model: Model, options: EngineOptions): Rotor[] {
  return model.joints.flatMap((joint, index) => {
    const isWheel = options.tyredBodies.includes(joint.child);
    if (!isWheel || options.implicitDampers.includes(index)) return [];
    const { axis } = joint;
    const link = model.links[joint.child];
    if (!spinsFreely(model, joint, index) || !isBalanced(link, axis, BALANCE_TOLERANCE)) return [];
    const spinInertia = inertiaAbout(link, axis);
    return { joint: index, spinInertia, restInertia: withAxialInertia(link, axis, -spinInertia) };
  });
}
