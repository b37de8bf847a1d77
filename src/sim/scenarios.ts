// Each scenario is defined once, for the command line, the checks and the benchmarks.

import { GRAVITY } from '../math/scalar.ts';
import type { Turn } from '../vehicle/driving/circle.ts';
import { corneringGrip } from '../vehicle/driving/controls.ts';
import { LapCounter } from '../vehicle/driving/lap-counter.ts';
import { Controls } from '../vehicle/input.ts';
import { createGroundSample } from '../world/ground.ts';
import type { Driver, Simulation } from './api.ts';
import {
  createAutopilot,
  createCircleDriver,
  requireSteering,
  requireTrack,
  thinkingDriver,
} from './drivers.ts';
import { SKY } from './placement.ts';

export interface ScenarioRun {
  /** Call it once before every step. */
  readonly drive: Driver;
  /** True once the goal is reached. A scenario without a goal runs for as long as it is asked. */
  finished(): boolean;
  /** s to run for at most, unless the user says otherwise. */
  readonly defaultSeconds: number;
  /** m along the track on a lap, and m travelled otherwise. */
  progress(): number;
}

export interface Scenario {
  readonly description: string;
  /** The world that it runs in, unless the user names another. */
  readonly world: 'circuit' | 'flat';
  /** Puts the car in place and takes the controls. */
  start(simulation: Simulation): ScenarioRun;
}

/** A lap is given up once its mean speed cannot reach this fraction of the top speed. */
const SLOWEST_LAP = 0.15;

/** The circle's radius, in wheelbases, and the share of the grip that it takes. */
const CIRCLE_RADIUS = 8;
const CIRCLE_GRIP = 0.3;

/** m */
export const DROP_HEIGHT = 2;

function startLap(simulation: Simulation): ScenarioRun {
  const autopilot = createAutopilot(simulation);
  simulation.place();
  const counter = new LapCounter(requireTrack(simulation), simulation.feel().position);
  const count = thinkingDriver(simulation, (car) => counter.moveTo(car.position));
  const slowest = SLOWEST_LAP * Math.max(simulation.vehicle.drive.topSpeed, 1);
  return {
    drive() {
      count();
      autopilot();
    },
    finished: () => counter.distance >= counter.lapLength,
    defaultSeconds: Math.ceil(counter.lapLength / slowest),
    progress: () => counter.distance,
  };
}

/** A left turn that is well within the car's lock and top speed, and its grip at the start. */
export function comfortableTurn(simulation: Simulation): Turn {
  const { vehicle, world } = simulation;
  const ground = createGroundSample();
  world.ground.sample(world.start.x, world.start.y, SKY, ground);
  const grip = corneringGrip(vehicle, ground.surface.grip);
  const fullLock = Math.max(...requireSteering(simulation).curvatures);
  const curvature = Math.min(1 / (CIRCLE_RADIUS * vehicle.wheelbase), fullLock / 2);
  const speed = Math.sqrt((CIRCLE_GRIP * grip * GRAVITY) / curvature);
  return { speed: Math.min(speed, vehicle.drive.topSpeed / 2), curvature };
}

function openEnded(simulation: Simulation, drive: Driver, defaultSeconds: number): ScenarioRun {
  return {
    drive,
    finished: () => false,
    defaultSeconds,
    progress: () => simulation.telemetry().distance,
  };
}

function startCircle(simulation: Simulation): ScenarioRun {
  const drive = createCircleDriver(simulation, comfortableTurn(simulation));
  simulation.place();
  return openEnded(simulation, drive, 20);
}

function startDrop(simulation: Simulation): ScenarioRun {
  simulation.place({ height: DROP_HEIGHT });
  const holdBrake = new Controls();
  holdBrake.brake = 1;
  const drive = thinkingDriver(simulation, () => simulation.setInput(holdBrake));
  return openEnded(simulation, drive, 5);
}

export const SCENARIOS: Readonly<Record<'lap' | 'circle' | 'drop', Scenario>> = {
  lap: {
    description: 'one lap under the autopilot, from a standing start',
    world: 'circuit',
    start: startLap,
  },
  circle: {
    description: 'a steady left turn, scaled to the vehicle',
    world: 'flat',
    start: startCircle,
  },
  drop: {
    description: `a level drop from ${DROP_HEIGHT} m onto braked wheels`,
    world: 'flat',
    start: startDrop,
  },
};
