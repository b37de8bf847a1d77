// The linear ride model. Every freedom of the linkage is kept, so on a symmetric car a central push
// excites exactly the half-car: heave, pitch and the two axles' unsprung masses.

import { inverse, Matrix } from 'ml-matrix';
import type { Vector3 } from 'three';
import type { Car } from './car.ts';
import { linearise, steeringHold } from './equilibrium.ts';
import { dampingOf, inertiaOf, scrubOf } from './forces.ts';
import { UP } from './frames.ts';
import type { Posture } from './posture.ts';
import { slowDampers } from './suspension.ts';

/** mass · z″ + damping · z′ + stiffness · z = input · force, observed as inputᵀ z. */
export interface LinearSystem {
  readonly mass: Matrix;
  readonly damping: Matrix;
  readonly stiffness: Matrix;
  readonly input: Matrix;
  /** Dampers of the speed rowᵀ z′, besides `damping`, with one rate as it grows and one as it falls. */
  readonly valves?: readonly { row: Matrix; growing: number; falling: number }[];
}

/** The car about its equilibrium `rest`, pushed and observed downwards at a point of its root. */
export function rideModel(car: Car, rest: Posture, point: Vector3): LinearSystem {
  const { free, stiffness } = linearise(car, rest, steeringHold(car));
  return {
    mass: inertiaOf(rest).over(free),
    damping: dampingOf(car, rest).over(free),
    stiffness: stiffness.add(scrubOf(car, rest).over(free)),
    input: free.transpose().mmul(Matrix.columnVector(rest.pointRow(0, point, UP.clone().negate()))),
    valves: slowDampers(car).map((damper) => ({
      ...damper,
      row: free.transpose().mmul(Matrix.columnVector(rest.jointRow(damper.joint))),
    })),
  };
}

/** A force that lasts for the first `pushSteps` of `steps` steps of `timeStep` seconds. */
export interface Pulse {
  readonly timeStep: number;
  readonly pushSteps: number;
  readonly steps: number;
}

/** m/N at the start and after each step, from rest, by the implicit midpoint rule. */
export function pulseResponse(system: LinearSystem, pulse: Pulse): number[] {
  const { mass, damping, stiffness, input, valves = [] } = system;
  const half = pulse.timeStep / 2;
  const inverses = new Map<string, Matrix>();
  const toMidVelocity = (speeds: Matrix): Matrix => {
    const rates = valves.map(({ row, growing, falling }) =>
      row.dot(speeds) > 0 ? growing : falling,
    );
    const key = rates.join(' ');
    if (!inverses.has(key)) {
      const total = Matrix.add(mass, Matrix.mul(damping, half)).add(
        Matrix.mul(stiffness, half * half),
      );
      valves.forEach(({ row }, i) => total.add(row.mmul(row.transpose()).mul(rates[i] * half)));
      inverses.set(key, inverse(total));
    }
    return inverses.get(key)!;
  };
  const position = Matrix.zeros(input.rows, 1);
  let velocity = Matrix.zeros(input.rows, 1);
  const response = [0];
  for (let step = 0; step < pulse.steps; step++) {
    const force = Matrix.mul(input, step < pulse.pushSteps ? 1 : 0).sub(stiffness.mmul(position));
    const midVelocity = toMidVelocity(velocity).mmul(mass.mmul(velocity).add(force.mul(half)));
    position.add(Matrix.mul(midVelocity, pulse.timeStep));
    velocity = midVelocity.mul(2).sub(velocity);
    response.push(input.dot(position));
  }
  return response;
}
