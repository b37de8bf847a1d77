// What every driver needs: a view of the car, and the controls that give a wanted motion.

import type { Pose } from '../../math/pose.ts';
import { clamp, interpolate, mean } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Input } from '../input.ts';
import type { Steering, Vehicle } from '../vehicle.ts';

/** s from one of a driver's decisions to the next. */
export const THINKING_INTERVAL = 0.01;

/** The part of the telemetry that a driver feels, in the world frame. */
export interface CarState {
  readonly pose: Pose;
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
  /** m/s along the vehicle's x. */
  readonly speed: number;
  readonly wheels: readonly { readonly slipRatio: number }[];
}

function rollingRadius(vehicle: Vehicle): number {
  return mean(vehicle.wheels.map((wheel) => wheel.tyre.radius));
}

/** m/s² that full throttle gives at `speed`, if the tyres hold. */
export function fullAcceleration(vehicle: Vehicle, speed: number): number {
  const { torque, power } = vehicle.drive;
  const byPower = speed === 0 ? Infinity : power / Math.abs(speed);
  return Math.min(torque / rollingRadius(vehicle), byPower) / vehicle.mass;
}

/** m/s² that the full brake pedal gives, if the tyres hold. */
export function fullDeceleration(vehicle: Vehicle): number {
  return vehicle.brakes.torque / rollingRadius(vehicle) / vehicle.mass;
}

/** The friction coefficient that the car can corner with: its tyres', or less if it tips first. */
export function corneringGrip(vehicle: Vehicle, surfaceGrip: number): number {
  const tyreGrip = Math.min(...vehicle.wheels.map((wheel) => wheel.tyre.grip));
  return Math.min(tyreGrip * surfaceGrip, vehicle.track / 2 / vehicle.com[2]);
}

/** The pedals that push the car with `acceleration` (m/s², negative to brake). */
export function pedalsFor(
  vehicle: Vehicle,
  speed: number,
  acceleration: number,
): Pick<Input, 'throttle' | 'brake'> {
  const pedal = (wanted: number, full: number): number =>
    wanted > 0 ? clamp(wanted / full, 0, 1) : 0;
  return {
    throttle: pedal(acceleration, fullAcceleration(vehicle, speed)),
    brake: pedal(-acceleration, fullDeceleration(vehicle)),
  };
}

/** The steering input that turns the car with `curvature` (1/m, left positive) without slip. */
export function steerFor(steering: Steering, curvature: number): number {
  return interpolate(steering.curvatures, steering.inputs, curvature);
}
