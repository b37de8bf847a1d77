// The numbers that one tyre's forces are generated from.

import * as vec3 from '../../math/vec3.ts';
import * as mat3 from '../../math/mat3.ts';
import { toOuter, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import type { MassProperties } from '../../model/model.ts';
import type { Wheel } from '../vehicle.ts';
import { frictionOf, type Friction } from './friction.ts';
import { slicesOf, type Tread } from './patch.ts';
import { radialSpringOf } from './radial.ts';

export interface Tyre extends Tread, Friction {
  readonly rollingResistance: number;
  /** kg, the spin inertia over the radius squared. */
  readonly spinMass: number;
}

/** `pose` is that of the wheel's link in its `body`. */
export function tyreOf(wheel: Wheel, body: MassProperties, pose: Pose, timeStep: number): Tyre {
  const { radius, width, rollingResistance } = wheel.tyre;
  const axis = rotate(pose.quaternion, wheel.axis);
  const spinMass = vec3.dot(axis, mat3.times(body.inertia, axis)) / (radius * radius);
  return {
    centre: vec3.tidy(vec3.sub(toOuter(pose, wheel.centre), body.com)),
    axis: vec3.tidy(axis),
    radius,
    ...slicesOf(radius, width, wheel.radialSlide !== undefined),
    radial: radialSpringOf(wheel.tyre, body.mass, timeStep),
    ...frictionOf(wheel.tyre, spinMass, wheel.side, timeStep),
    rollingResistance,
    spinMass,
  };
}
