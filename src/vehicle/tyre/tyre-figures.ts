// The numbers that one tyre's forces are generated from.

import { inertiaAbout } from '../../engine/wheel-inertia.ts';
import { toOuter, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { sub, tidy } from '../../math/vec3.ts';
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
  const spinMass = inertiaAbout(body, axis) / (radius * radius);
  return {
    centre: tidy(sub(toOuter(pose, wheel.centre), body.com)),
    axis: tidy(axis),
    radius,
    ...slicesOf(radius, width, wheel.radialSlide !== undefined),
    radial: radialSpringOf(wheel.tyre, body.mass, timeStep),
    ...frictionOf(wheel.tyre, spinMass, wheel.side, timeStep),
    rollingResistance,
    spinMass,
  };
}
