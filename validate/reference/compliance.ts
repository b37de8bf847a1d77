// How the car at rest gives way to a small, balanced load.

import { Matrix, solve } from 'ml-matrix';
import type { Car } from './car.ts';
import { linearise, steeringHold } from './equilibrium.ts';
import { inertiaOf } from './forces.ts';
import { GRAVITY } from './frames.ts';
import type { Posture, Row } from './posture.ts';

/** Of g over the wheelbase: a spring on all mass, for motions that nothing resists or loads. */
const TETHER = 1e-4;

/** The displacement of each of the posture's freedoms under the generalised force `load`. */
export function yieldTo(car: Car, rest: Posture, load: Row): Row {
  const { free, stiffness } = linearise(car, rest, steeringHold(car));
  const tether = inertiaOf(rest)
    .over(free)
    .mul((TETHER * GRAVITY) / car.vehicle.wheelbase);
  const force = free.transpose().mmul(Matrix.columnVector(load));
  return free.mmul(solve(stiffness.add(tether), force)).to1DArray();
}
