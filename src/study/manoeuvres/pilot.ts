// A test driver, who holds a speed and a line with no regard for the tyres' limits.

import { atan2, square } from '../../math/elementary.ts';
import { clamp, mean } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/api.ts';
import { requireSteering, thinkingDriver } from '../../sim/drivers.ts';
import type { ScenarioRun } from '../../sim/scenarios.ts';
import { Operator, THINKING_INTERVAL } from '../../vehicle/driving/controls.ts';
import type { SensedMotion } from '../../vehicle/driving/senses.ts';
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
/** Times that speed. Below it a car turns as soon as it is steered, and its yaw needs no help. */
const BRISK = 2;
/** s. Sideways motion that lasts longer is no sway. */
const SWAY_TIME = 0.5;

/** s of the run that a slow car makes beforehand. */
const PRACTICE = 3;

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
export function straightAhead({ position, velocity }: SensedMotion): LineError {
  return { offset: position[1], drift: velocity[1], curvature: 0 };
}

export class Pilot {
  private readonly vehicle: Vehicle;
  private readonly operator: Operator;
  /** 1/m at full lock. */
  private readonly lock: number;
  /** m from the point that a slow car turns about, forward to the vehicle frame's origin. */
  readonly pivot: number;
  /** m/s² that drag and the tyres have been found to take, and 1/m of steering that slip has. */
  private resistance = 0;
  private trim = 0;
  /** m/s to the car's left, smoothed. */
  private sideways?: number;

  constructor(simulation: Simulation) {
    const steering = requireSteering(simulation);
    this.vehicle = simulation.vehicle;
    this.operator = new Operator(simulation.vehicle, steering);
    const fixed = this.vehicle.wheels.filter(({ steered, castor }) => !steered && !castor);
    this.pivot = fixed.length > 0 ? -mean(fixed.map(({ position }) => position[0])) : 0;
    this.lock = Math.max(...steering.curvatures);
  }

  /** Without a forward gear, the gearbox shifts by itself. */
  holdGear(gear: number | undefined): void {
    this.operator.controls.set({ gear: gear !== undefined && gear > 0 ? gear : 'auto' });
  }

  /** Call it at 100 Hz. Each call overwrites the same object, which the caller may change. */
  think(car: SensedMotion, speed: number, line: LineError): Controls {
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

  private steerFor(car: SensedMotion, { offset, drift, curvature }: LineError): number {
    const slow = SLOW * this.vehicle.wheelbase;
    const rate = LINE_BANDWIDTH / Math.max(car.speed, slow);
    // A slow car sways on its tyres, which hardly damp it, and moves sideways as soon as it is
    // steered. To steer against either would keep it swinging, so its driver goes by the heading.
    const slowness = 1 / (1 + square(square(car.speed / (BRISK * slow))));
    const sideways = car.velocity[1] * car.nose[0] - car.velocity[0] * car.nose[1];
    this.sideways ??= this.pivot * car.speed * curvature;
    this.sideways += ((sideways - this.sideways) * THINKING_INTERVAL) / SWAY_TIME;
    const sway = slowness * (sideways - this.sideways);
    const course = atan2(drift - sway, Math.max(car.speed, slow / 4));
    const wanted = curvature - rate * (rate * offset + 2 * course);
    if (car.speed < slow / 4) return wanted;
    const missing = wanted - car.angularVelocity[2] / car.speed;
    this.trim = clamp(this.trim + TRIM_RATE * missing * THINKING_INTERVAL, -this.lock, this.lock);
    return wanted + (1 - slowness) * YAW_GAIN * missing + this.trim;
  }
}

/** At the origin and heading along x, whatever the world's start is. */
export function placeAtOrigin(simulation: Simulation, speed: number): void {
  simulation.place({ x: 0, y: 0, heading: 0, speed });
}

/** Straight along x at a steady speed, m/s. */
export function cruise(simulation: Simulation, speed: number, defaultSeconds: number): ScenarioRun {
  const pilot = new Pilot(simulation);
  const drive = thinkingDriver(simulation, (car) =>
    simulation.setInput(pilot.think(car, speed, straightAhead(car))),
  );
  if (speed < SLOW * simulation.vehicle.wheelbase) {
    // A slow car would lose much of its speed while the driver found the throttle that holds it.
    const behind = 2 * PRACTICE * speed + 2 * simulation.vehicle.wheelbase;
    simulation.place({ x: -behind, y: 0, heading: 0, speed });
    for (let step = 0; step < PRACTICE / simulation.timeStep; step++) {
      drive();
      simulation.step();
    }
    simulation.reset();
  }
  placeAtOrigin(simulation, speed);
  return {
    drive,
    finished: () => false,
    defaultSeconds,
    progress: () => simulation.telemetry().distance,
  };
}
