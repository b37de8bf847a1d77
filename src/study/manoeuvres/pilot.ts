// A test driver, who holds a speed and a line with no regard for the tyres' limits.

import { atan2 } from '../../math/elementary.ts';
import { clamp } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/api.ts';
import { requireSteering, thinkingDriver } from '../../sim/drivers.ts';
import type { ScenarioRun } from '../../sim/scenarios.ts';
import { Operator, THINKING_INTERVAL } from '../../vehicle/driving/controls.ts';
import type { CarState } from '../../vehicle/driving/senses.ts';
import type { Controls } from '../../vehicle/input.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Amount } from './manoeuvre.ts';

/** Where the car is against the line that it should follow. Left is positive. */
export interface LineError {
  /** m, and m/s at which that grows. */
  readonly offset: number;
  readonly drift: number;
  /** 1/m, of the line a moment ahead. */
  readonly curvature: number;
}

/** rad/s, of the two critically damped loops. */
const SPEED_BANDWIDTH = 2.5;
const LINE_BANDWIDTH = 2;
/** The part of an error in yaw rate that is steered against at once, and 1/s at which all of it is. */
const YAW_GAIN = 0.6;
const TRIM_RATE = 1;
/** In wheelbases a second. A slower car corrects its line over a distance, not a time. */
const SLOW = 2;

/** A setting for a test's speed: `standard`, in m/s, unless the car is too slow for it. */
export function speedSetting(standard: number): Amount {
  return {
    about: 'the speed',
    unit: 'm/s',
    range: [0.1, 150],
    usual: ({ drive }) => Math.min(standard, 0.75 * drive.topSpeed),
  };
}

/** Against the line that runs along x through the origin. */
export function straightAhead({ position, velocity }: CarState): LineError {
  return { offset: position[1], drift: velocity[1], curvature: 0 };
}

export class Pilot {
  private readonly vehicle: Vehicle;
  private readonly operator: Operator;
  /** 1/m at full lock. */
  private readonly lock: number;
  /** m/s² that drag and the tyres have been found to take, and 1/m of steering that slip has. */
  private resistance = 0;
  private trim = 0;

  constructor(simulation: Simulation) {
    const steering = requireSteering(simulation);
    this.vehicle = simulation.vehicle;
    this.operator = new Operator(simulation.vehicle, steering);
    this.lock = Math.max(...steering.curvatures);
  }

  /** Call it at 100 Hz. Each call overwrites the same object, which the caller may change. */
  think(car: CarState, speed: number, line: LineError): Controls {
    const { operator } = this;
    operator.feel(car);
    const error = speed - car.speed;
    operator.acceleration = this.resistance + 2 * SPEED_BANDWIDTH * error;
    if (Math.abs(operator.acceleration) < operator.fullAcceleration) {
      this.resistance += SPEED_BANDWIDTH * SPEED_BANDWIDTH * error * THINKING_INTERVAL;
    }
    operator.curvature = this.steerFor(car, line);
    operator.operate();
    return operator.controls;
  }

  private steerFor(car: CarState, { offset, drift, curvature }: LineError): number {
    const slow = SLOW * this.vehicle.wheelbase;
    const rate = LINE_BANDWIDTH / Math.max(car.speed, slow);
    const course = atan2(drift, Math.max(car.speed, slow / 4));
    const wanted = curvature - rate * (rate * offset + 2 * course);
    if (car.speed < slow / 4) return wanted;
    const missing = wanted - car.angularVelocity[2] / car.speed;
    this.trim = clamp(this.trim + TRIM_RATE * missing * THINKING_INTERVAL, -this.lock, this.lock);
    return wanted + YAW_GAIN * missing + this.trim;
  }
}

/** At the origin and heading along x, whatever the world's start is. */
export function placeAtOrigin(simulation: Simulation, speed: number): void {
  simulation.place({ x: 0, y: 0, heading: 0, speed });
}

/** Straight along x at a steady speed, m/s. */
export function cruise(simulation: Simulation, speed: number, defaultSeconds: number): ScenarioRun {
  const pilot = new Pilot(simulation);
  placeAtOrigin(simulation, speed);
  return {
    drive: thinkingDriver(simulation, (car) =>
      simulation.setInput(pilot.think(car, speed, straightAhead(car))),
    ),
    finished: () => false,
    defaultSeconds,
    progress: () => simulation.telemetry().distance,
  };
}
