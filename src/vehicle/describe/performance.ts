// Drive, brakes and drag: the file's where it gives them, and otherwise scaled to the vehicle.

import { clamp, GRAVITY, mean } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { VehicleSettings } from '../../model/settings.ts';
import type { Vehicle, Wheel } from '../vehicle.ts';
import type { Layout } from './layout.ts';
import { REFERENCE_RADIUS } from './tyres.ts';

/** g, from rest. */
const LAUNCH = 0.8;
/** W/kg and m/s, on tyres of the reference radius. They go with the square root of size. */
const SPECIFIC_POWER = 120;
const TOP_SPEED = 40;
const REVERSE_SPEED = 8;
/** Brake torque over what the tyres can take, so that the wheels can lock. */
const BRAKE_RESERVE = 1.5;
/** Added to the front's share of the brakes so that it locks first, which is the stable way. */
const BRAKE_BIAS = 0.05;
/** The body is taken to be as wide as the track and three tyre radii high. */
const DRAG_COEFFICIENT = 0.7;

export function describePerformance(
  settings: VehicleSettings,
  layout: Layout,
  wheels: readonly Wheel[],
  mass: number,
  com: Vec3,
): Pick<Vehicle, 'drive' | 'brakes' | 'aero'> {
  const { axles, wheelbase, track } = layout;
  const radius = mean(wheels.map(({ tyre }) => tyre.radius));
  const grip = Math.max(...wheels.map(({ tyre }) => tyre.grip));
  const pace = Math.sqrt(radius / REFERENCE_RADIUS);
  const weightTorque = mass * GRAVITY * radius;

  /** The part of the weight on the front axle at a forward acceleration in g, by the lever rule. */
  const frontLoad = (acceleration: number): number =>
    (com[0] - axles[axles.length - 1] - acceleration * com[2]) / wheelbase;
  /** Middle axles take their part from both ends. */
  const share = (load: number): number => (clamp(load, 0.2, 0.8) * 2) / axles.length;
  const lockingTorque = BRAKE_RESERVE * grip * weightTorque;

  const { drive, brakes, aero } = settings;
  return {
    drive: {
      torque: drive.torque ?? LAUNCH * weightTorque,
      power: drive.power ?? SPECIFIC_POWER * pace * mass,
      frontShare: drive.frontShare ?? share(frontLoad(LAUNCH / 2)),
      topSpeed: drive.topSpeed ?? TOP_SPEED * pace,
      reverseSpeed: drive.reverseSpeed ?? REVERSE_SPEED * pace,
    },
    brakes: {
      torque: brakes.torque ?? lockingTorque,
      frontShare: brakes.frontShare ?? share(frontLoad(-grip) + BRAKE_BIAS),
      handbrakeTorque: brakes.handbrakeTorque ?? lockingTorque * share(1 - frontLoad(0)),
    },
    aero: { dragArea: aero.dragArea ?? DRAG_COEFFICIENT * track * 3 * radius },
  };
}
