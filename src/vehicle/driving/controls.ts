// What every driver needs: what the car can do, and the controls that give a wanted motion.

import { interpolate, mean } from '../../math/scalar.ts';
import { Controls } from '../input.ts';
import type { Turning, Vehicle } from '../vehicle.ts';
import type { SensedMotion } from './senses.ts';

/** s from one of a driver's decisions to the next. */
export const THINKING_INTERVAL = 0.01;

/** Castors take weight but no side force, and the other wheels must make up their moment too. */
const GRIP_ON_CASTORS = 1 / 3;

function rollingRadius(vehicle: Vehicle): number {
  return mean(vehicle.wheels.map((wheel) => wheel.tyre.radius));
}

/** m/s² that the full brake pedal gives, if the tyres hold. */
export function fullDeceleration(vehicle: Vehicle): number {
  return vehicle.brakes.torque / rollingRadius(vehicle) / vehicle.mass;
}

/** The friction coefficient of the weakest tyre, on a surface of grip 1. */
export function tyreGrip(vehicle: Vehicle): number {
  return Math.min(...vehicle.wheels.map((wheel) => wheel.tyre.grip));
}

/** The friction coefficient at which the car tips over. */
export function tippingGrip(vehicle: Vehicle): number {
  return vehicle.track / 2 / vehicle.com[2];
}

/** The friction coefficient that the car can corner with: its tyres', or less if it tips first. */
export function corneringGrip(vehicle: Vehicle, surfaceGrip: number): number {
  const share = vehicle.wheels.some((wheel) => wheel.castor) ? GRIP_ON_CASTORS : 1;
  return Math.min(share * tyreGrip(vehicle) * surfaceGrip, tippingGrip(vehicle));
}

/** The steering input that turns the car with `curvature` (1/m, left positive) without slip. */
export function steerFor(steering: Turning, curvature: number): number {
  return interpolate(steering.curvatures, steering.inputs, curvature);
}

/** A driver's hands and feet: `feel` the car, set the wanted motion, and `operate`. */
export class Operator {
  /** m/s² in the direction of the gear; negative to brake. */
  acceleration = 0;
  /** 1/m, positive to the left. */
  curvature = 0;
  /** m/s² that full throttle gives at the speed last felt, if the tyres hold. */
  fullAcceleration = 0;
  readonly controls = new Controls();

  /** m/s² at the drive's torque limit, W/kg at its power limit, and m/s² at full brake. */
  private readonly launch: number;
  private readonly specificPower: number;
  private readonly fullDeceleration: number;
  /** m/s² that the hubs' friction takes, 1/s that their damping does, and those and the soil's as last felt. */
  private readonly friction: number;
  private readonly damping: number;
  private loss = 0;
  private readonly mass: number;
  /** The steering's table, with ascending curvatures. */
  private readonly curvatures: Float64Array;
  private readonly inputs: Float64Array;

  constructor(vehicle: Vehicle, steering: Turning) {
    this.launch = vehicle.drive.torque / rollingRadius(vehicle) / vehicle.mass;
    this.specificPower = vehicle.drive.power / vehicle.mass;
    this.fullDeceleration = fullDeceleration(vehicle);
    this.friction = vehicle.hubLosses.friction / vehicle.mass;
    this.damping = vehicle.hubLosses.damping / vehicle.mass;
    this.mass = vehicle.mass;
    this.curvatures = Float64Array.from(steering.curvatures);
    this.inputs = Float64Array.from(steering.inputs);
    this.controls.set({ gear: 'auto' });
  }

  feel(car: SensedMotion): void {
    const byPower = this.specificPower / Math.max(Math.abs(car.speed), 1e-9);
    this.fullAcceleration = Math.min(this.launch, byPower);
    let soil = 0;
    for (let i = 0; i < car.soilResistances.length; i++) soil += car.soilResistances[i];
    this.loss = this.friction + this.damping * Math.abs(car.speed) + Math.abs(soil) / this.mass;
  }

  /** Sets the pedals and the steering in `controls`. */
  operate(): void {
    const { controls, curvatures, inputs } = this;
    const acceleration = this.acceleration + this.loss;
    controls.throttle = acceleration > 0 ? Math.min(acceleration / this.fullAcceleration, 1) : 0;
    controls.brake = acceleration < 0 ? Math.min(-acceleration / this.fullDeceleration, 1) : 0;

    let above = 1;
    while (above < curvatures.length - 1 && curvatures[above] <= this.curvature) above++;
    const below = above - 1;
    const free = (this.curvature - curvatures[below]) / (curvatures[above] - curvatures[below]);
    const fraction = free > 0 ? Math.min(free, 1) : 0;
    controls.steer = inputs[below] + fraction * (inputs[above] - inputs[below]);
  }
}
