// Joins the control laws of `vehicle/driving` to a simulation.

import { InputError } from '../model/errors.ts';
import { FINITE, optionsOf, POSITIVE, readOptions } from '../model/options.ts';
import { Autopilot } from '../vehicle/driving/autopilot.ts';
import { CircleDriver, type Turn } from '../vehicle/driving/circle.ts';
import { THINKING_INTERVAL } from '../vehicle/driving/controls.ts';
import type { SensedMotion } from '../vehicle/driving/senses.ts';
import type { Turning } from '../vehicle/vehicle.ts';
import type { Track } from '../world/world.ts';
import type { Driver, Simulation } from './api.ts';

/** A driver that hands what it feels to `think` on its first call, and at 100 Hz from then on. */
export function thinkingDriver(simulation: Simulation, think: (car: SensedMotion) => void): Driver {
  // In whole ns, so that a step that does not divide the interval keeps the rate without rounding.
  const [interval, step] = [THINKING_INTERVAL, simulation.timeStep].map((s) => Math.round(1e9 * s));
  let wait = 0;
  return () => {
    if (wait <= 0) {
      wait += interval;
      think(simulation.feel());
    }
    wait -= step;
  };
}

export function requireSteering({ model, vehicle }: Simulation): Turning {
  const refuse = (cause: string): never => {
    throw new InputError(`it cannot be driven: ${cause}`, model.source);
  };
  if (vehicle.wheels.length === 0)
    refuse('it is not a vehicle, for a reason that `wishbone inspect` gives');
  if (!model.floating) refuse('it is tied to the world; --free-base releases it');
  return vehicle.steering ?? vehicle.skidSteering ?? refuse('nothing steers it');
}

export function requireTrack({ world }: Simulation): Track {
  if (world.track) return world.track;
  throw new InputError(`the world "${world.name}" has no track to follow`);
}

/** Follows the racing line of the world's track, from wherever the car is. */
export function createAutopilot(simulation: Simulation): Driver {
  const { vehicle, world } = simulation;
  const track = requireTrack(simulation);
  const autopilot = new Autopilot(vehicle, requireSteering(simulation), track, world.ground);
  return thinkingDriver(simulation, (car) => simulation.setInput(autopilot.think(car)));
}

const TURN = optionsOf({ speed: POSITIVE, curvature: FINITE });

/** Holds a steady turn: `speed` in m/s, and `curvature` in 1/m, positive to the left. */
export function createCircleDriver(simulation: Simulation, turn: Turn): Driver {
  readOptions('createCircleDriver', TURN, turn);
  const driver = new CircleDriver(simulation.vehicle, requireSteering(simulation), turn);
  return thinkingDriver(simulation, (car) => simulation.setInput(driver.think(car)));
}
