// The inertia of a body that spins about an `axis`, which is a unit vector in its own frame.

import { addMatrices, symmetricFrom, times, type Mat3 } from '../math/mat3.ts';
import { addScaled, cross, dot, length, perpendicular, scale, type Vec3 } from '../math/vec3.ts';
import type { MassProperties } from '../model/model.ts';

/** kg·m², through its centre of mass. */
export function inertiaAbout({ inertia }: MassProperties, axis: Vec3): number {
  return dot(axis, times(inertia, axis));
}

/** Its tensor, with `added` kg·m² more about the axis alone. */
export function withAxialInertia({ inertia }: MassProperties, axis: Vec3, added: number): Mat3 {
  const axial = symmetricFrom((v) => scale(axis, added * dot(axis, v)));
  return addMatrices(inertia, axial);
}

/** Whether turning it changes nothing about its mass, to within a share of its own size and inertia. */
export function isBalanced(body: MassProperties, axis: Vec3, tolerance: number): boolean {
  const spin = inertiaAbout(body, axis);
  if (!(spin > 0 && body.mass > 0)) return false;
  const first = perpendicular(axis);
  const across = inertiaAbout(body, first);
  const errors = [first, cross(axis, first)].map(
    (radial) => length(addScaled(times(body.inertia, radial), radial, -across)) / spin,
  );
  errors.push(length(cross(body.com, axis)) / Math.sqrt(spin / body.mass));
  return errors.every((error) => error < tolerance);
}
