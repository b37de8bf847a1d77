// What the predictions take for granted of a car. Each of these throws `NotApplicable` otherwise.

import { Vector3 } from 'three';
import { NotApplicable } from './aborted.ts';
import type { Car } from './reference/car.ts';
import { carries } from './reference/tree.ts';

/** Of the spin inertia: the most that a wheel's inertias across its axle may differ by. */
const MOST_LOPSIDED = 0.1;
/** s: a drive that spins its wheels to top speed faster than this is governed at every speed. */
const QUICKEST_SPIN_UP = 0.01;

/** A slide that carries a wheel and that nothing springs can only rest on its limit. */
export function requireSprings({ model, vehicle }: Car): void {
  if (model.closures.length > 0) return;
  model.joints.forEach(({ type, stiffness, mimic, source }, index) => {
    const tied = mimic || model.joints.some((other) => other.mimic?.leader === index);
    if (type !== 'prismatic' || stiffness > 0 || tied) return;
    if (vehicle.wheels.some(({ springJoint }) => springJoint === index)) return;
    if (!vehicle.wheels.some(({ link }) => carries(model, index, link))) return;
    throw new NotApplicable('this slide has no spring, so the car rests on its limit', source);
  });
}

/** A wheel whose inertia is not round about its axle shakes the car at speed. */
export function requireRoundWheels({ model, vehicle }: Car): void {
  for (const wheel of vehicle.wheels) {
    const { inertia, source } = model.links[wheel.link];
    const about = (direction: Vector3): number =>
      direction.dot(new Vector3(...inertia.map((row) => direction.dot(new Vector3(...row)))));
    const axis = new Vector3(...wheel.axis);
    const across = new Vector3(...(Math.abs(axis.x) < 0.5 ? [1, 0, 0] : [0, 1, 0]));
    across.projectOnPlane(axis).normalize();
    const turned = [0, 1, 2, 3].map((eighth) =>
      about(across.clone().applyAxisAngle(axis, (eighth * Math.PI) / 4)),
    );
    if (Math.max(...turned) - Math.min(...turned) <= MOST_LOPSIDED * about(axis)) continue;
    throw new NotApplicable(
      "this wheel's inertia is not round about its axle, so it shakes",
      source,
    );
  }
}

/** The predictions know hub motors by their torque and power alone. */
export function requireUngoverned({ vehicle }: Car): void {
  const { drive, driveline, spinMass, wheels } = vehicle;
  const spinUp = (spinMass * drive.topSpeed * wheels[0].tyre.radius) / drive.torque;
  if (driveline || spinUp >= QUICKEST_SPIN_UP) return;
  throw new NotApplicable('its top speed is so low that the drive is governed at every speed');
}
