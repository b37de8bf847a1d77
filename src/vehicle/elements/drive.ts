// A motor in each hub: torques, limited in sum, in power and in speed. An axle's are equal.

import { abs, and, clamp, eachOf, equal, max, min, minus, or } from '../../trace/arithmetic.ts';
import { over, plus, product, select, sum, times, total } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { DriveParameters } from '../../model/settings.ts';
import type { Commands } from '../input.ts';
import type { Step } from '../step.ts';
import { freesRearAxle } from './brakes.ts';

/** The drive fades to nothing over this last fraction of its top speed. */
export const FADE_BAND = 0.1;

export interface HubMotors extends DriveParameters {
  /** m/s. Fading torque acts as a damper on a wheel in the air; a narrower band would chatter. */
  readonly narrowestBand: number;
}

export function addHubMotors(step: Step, motors: Given<HubMotors>, commands: Commands): void {
  const { corners, car } = step;
  const gear = select(commands.reverse, -1, 1);
  const topSpeed = select(commands.reverse, motors.reverseSpeed, motors.topSpeed);
  // The speed of a shaft that feeds the wheels through open differentials.
  const shaftSpeed = total(corners, ({ share, spin }) => times(share, abs(spin)));
  const available = min(motors.torque, over(motors.power, max(shaftSpeed, 1e-9)));
  const torque = product(gear, commands.throttle, available);
  const band = max(times(FADE_BAND, topSpeed), motors.narrowestBand);

  for (const corner of corners) {
    const axle = corners.filter((other) => other.axle[0] === corner.axle[0]);
    const fastest = max(0, ...eachOf(axle, ({ spin, radius }) => product(gear, spin, radius)));
    // What the hub itself takes is left at the top speed, or a stiff one would get nowhere near it.
    const losses = [corner.lossAtRest, times(corner.lossBySpeed, topSpeed)];
    const fade = clamp(sum([over(minus(topSpeed, fastest), band), ...losses]), 0, 1);
    const isIdle = or(equal(topSpeed, 0), and(corner.handbraked, freesRearAxle(commands)));
    corner.state.driveTorque = select(isIdle, 0, product(corner.share, fade, torque));
    step.addEffort(corner.joint, times(corner.forward, corner.state.driveTorque));
  }
  const power = total(corners, ({ state, spin }) => times(state.driveTorque, spin));
  car.energySupplied = plus(car.energySupplied, times(power, step.timeStep));
}
