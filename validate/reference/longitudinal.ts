// The car as a mass on a straight line: its wheels at rest, its drive's law and its sliding tyres.

import { Vector3 } from 'three';
import type { Vehicle, Wheel } from '../../src/index.ts';
import type { Car } from './car.ts';
import { GRAVITY, rotationVector, spinMomentum, totalMass, UP, type Frame } from './frames.ts';

/** One rev/min, in rad/s. */
export const RPM = Math.PI / 30;

export function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** N on each wheel of a rigid car on equal springs, slowing at `braking` g. Two axles: the lever rule. */
export function wheelLoadsAt({ model, vehicle }: Car, braking: number): number[] {
  const { wheels, com } = vehicle;
  const weight = totalMass(model.links) * GRAVITY;
  const middle = total(wheels.map((wheel) => wheel.position[0])) / wheels.length;
  const arms = wheels.map((wheel) => wheel.position[0] - middle);
  const spread = total(arms.map((arm) => arm * arm));
  const lead = com[0] - middle + braking * com[2];
  return arms.map((arm) => weight * (1 / wheels.length + (spread > 0 ? (lead * arm) / spread : 0)));
}

export interface Rolling {
  /** m, loaded. */
  readonly radius: number;
  /** kg, with the spin inertia of the wheels. */
  readonly mass: number;
  /** Rolling resistance over weight. */
  readonly resistance: number;
}

export function rollingOf(car: Car): Rolling {
  const { links } = car.model;
  const { wheels } = car.vehicle;
  const loads = wheelLoadsAt(car, 0);
  const radii = wheels.map(({ tyre }, i) => tyre.radius - loads[i] / tyre.radialStiffness);
  const spinMasses = wheels.map((wheel, i) => {
    const axis = new Vector3(...wheel.axis);
    const turned = links[wheel.link].inertia.map((row) => axis.dot(new Vector3(...row)));
    return axis.dot(new Vector3(...turned)) / radii[i] ** 2;
  });
  return {
    radius: total(radii) / wheels.length,
    mass: totalMass(links) + total(spinMasses),
    resistance:
      total(wheels.map(({ tyre }, i) => tyre.rollingResistance * loads[i])) / total(loads),
  };
}

/** N·m of the engine, the motor or all the hubs, at a positive `speed` in rad/s. */
export function sourceTorque(
  { drive, driveline }: Vehicle,
  speed: number,
  throttle: number,
): number {
  const { engine, motor } = driveline ?? {};
  if (!engine) {
    const { torque, power } = motor ?? drive;
    return throttle * Math.min(torque, power / Math.abs(speed));
  }
  const { curveRpm, curveTorque } = engine;
  const rpm = Math.min(Math.max(speed / RPM, curveRpm[0]), curveRpm.at(-1)!);
  const above = Math.max(
    curveRpm.findIndex((point) => point >= rpm),
    1,
  );
  const part = (rpm - curveRpm[above - 1]) / (curveRpm[above] - curveRpm[above - 1]);
  const full = (1 - part) * curveTorque[above - 1] + part * curveTorque[above];
  const drag = (engine.brakingTorque * speed) / (engine.limitRpm * RPM);
  return throttle * full - (1 - throttle) * drag;
}

/** N that a locked tyre gives under `load`: the Magic Formula at a slip ratio of -1. */
export function slidingForce({ tyre }: Wheel, load: number): number {
  const c = 2 - (2 / Math.PI) * Math.asin(tyre.slidingGrip);
  const b = (tyre.corneringCoefficient * Math.tan(tyre.peakSlipAngle)) / tyre.grip / c;
  const e = (b - Math.tan(Math.PI / (2 * c))) / (b - Math.atan(b));
  const d = load * tyre.grip * (1 - tyre.loadSensitivity * (load / tyre.ratedLoad - 1));
  const x = b / tyre.peakSlipRatio;
  return d * Math.sin(c * Math.atan(x - e * (x - Math.atan(x))));
}

/** rad, the turn from one frame to another, in the world's axes. */
export function turnBetween(before: Frame, after: Frame): Vector3 {
  return rotationVector(after.rotation.clone().multiply(before.rotation.clone().conjugate()));
}

/** J, kinetic and of height, of all the links between two sets of frames `seconds` apart. */
export function mechanicalEnergy(
  { model }: Pick<Car, 'model'>,
  before: readonly Frame[],
  after: readonly Frame[],
  seconds: number,
): number {
  const energies = model.links.map((link, i) => {
    const centre = after[i].point(link.com);
    const velocity = centre.clone().sub(before[i].point(link.com)).divideScalar(seconds);
    const spin = turnBetween(before[i], after[i]).divideScalar(seconds);
    const turning = spin.dot(spinMomentum(link, after[i].rotation, spin));
    return (link.mass * velocity.lengthSq() + turning) / 2 + link.mass * GRAVITY * centre.dot(UP);
  });
  return total(energies);
}
