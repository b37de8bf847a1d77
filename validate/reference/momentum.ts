// The roll moment that a motion needs, from the links' poses and their differences alone.

import { Vector3 } from 'three';
import type { Link } from '../../src/index.ts';
import {
  centreOfMass,
  rotationBy,
  rotationVector,
  spinMomentum,
  totalMass,
  type Frame,
} from './frames.ts';

export interface Momentum {
  /** kg·m/s */
  readonly linear: Vector3;
  /** kg·m²/s, about the whole car's centre of mass. */
  readonly angular: Vector3;
}

/** Of all the links, halfway between two sets of frames that are `seconds` apart. */
export function momentumBetween(
  links: readonly Link[],
  before: readonly Frame[],
  after: readonly Frame[],
  seconds: number,
): Momentum {
  const centreBefore = centreOfMass(links, before);
  const centreAfter = centreOfMass(links, after);
  const angular = new Vector3();
  links.forEach((link, i) => {
    const armBefore = before[i].point(link.com).sub(centreBefore);
    const armAfter = after[i].point(link.com).sub(centreAfter);
    angular.addScaledVector(armBefore.cross(armAfter), link.mass / seconds);

    const turn = after[i].rotation.clone().multiply(before[i].rotation.clone().conjugate());
    const angle = rotationVector(turn);
    const halfway = rotationBy(angle.clone().multiplyScalar(0.5)).multiply(before[i].rotation);
    angular.add(spinMomentum(link, halfway, angle.divideScalar(seconds)));
  });
  const linear = centreAfter.sub(centreBefore).multiplyScalar(totalMass(links) / seconds);
  return { linear, angular };
}

/**
 * N·m, about the point on the ground under the centre of mass, which is `height` above it: the
 * moment that turns `before` into `after` in `seconds`. Weight has no moment about that point.
 */
export function momentNeeded(
  before: Momentum,
  after: Momentum,
  height: number,
  seconds: number,
): Vector3 {
  const impulse = after.linear.clone().sub(before.linear);
  const angularImpulse = after.angular.clone().sub(before.angular);
  return new Vector3(0, 0, height).cross(impulse).add(angularImpulse).divideScalar(seconds);
}
