// Still air's drag, ½·ρ·CdA·v² against the velocity at the root body's centre of mass, and its
// downforce, ½·ρ·ClA·v² of the forward speed, along the vehicle's -z.

import { add, length, scale } from '../../trace/algebra.ts';
import { max, negate, square, times } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import { ROOT, type Step } from '../step.ts';
import type { Vehicle } from '../vehicle.ts';

export interface Air {
  /** N·s²/m² */
  readonly dragFactor: number;
  readonly downforceFactor: number;
  /** m ahead of the root body's centre of mass, at which the downforce acts. */
  readonly lead: number;
}

/** `rootX` is the place of the root body's centre of mass along the vehicle's x, m. */
export function airOf(
  { aero, wheels, wheelbase, com }: Vehicle,
  density: number,
  rootX: number,
): Air {
  const rear = wheels.at(-1);
  const isPlaced = rear && aero.frontShare !== undefined;
  const centre = isPlaced ? rear.position[0] + aero.frontShare * wheelbase : com[0];
  return {
    dragFactor: 0.5 * density * aero.dragArea,
    downforceFactor: 0.5 * density * aero.downforceArea,
    lead: centre - rootX,
  };
}

export function addAir(step: Step, air: Given<Air>): void {
  const { velocity, speed, up, left } = step.chassis;
  const airspeed = length(velocity);
  const damping = times(air.dragFactor, airspeed);
  const downforce = times(air.downforceFactor, square(max(speed, 0)));
  step.addForce(ROOT, add(scale(velocity, negate(damping)), scale(up, negate(downforce))));
  step.addTorque(ROOT, scale(left, times(downforce, air.lead)));
  step.car.drag = times(damping, airspeed);
  step.car.downforce = downforce;
}
