// What is timed: something that steps at 1 kHz for as long as it is asked.

import { loadModel, loadWorld } from '../../src/disk/files.ts';
import type { EngineName, Simulation } from '../../src/sim/api.ts';
import { SCENARIOS, type ScenarioRun } from '../../src/sim/scenarios.ts';
import { createSimulation } from '../../src/sim/simulation.ts';
import type { WorldName } from '../../src/world/worlds.ts';

export interface Workload {
  /** Takes `count` steps, and returns the ms that count towards them. */
  advance(count: number): number;
  outcome(): Outcome;
}

/** Evidence that what was timed was a car being driven. */
export interface Outcome {
  /** m/s, the mean since the start. */
  readonly speed: number;
  /** m, the widest gap in any loop. */
  readonly loopError: number;
  /** Tells one final state from another. */
  readonly state: string;
  /** The options that were chosen, if there was a choice. */
  readonly settings?: string;
}

export interface FleetOptions {
  readonly urdf?: string;
  readonly engine: EngineName;
  /** The autopilot laps on past the finish. */
  readonly scenario: 'lap' | 'circle';
  /** The scenario's own by default. */
  readonly world?: WorldName;
  readonly cars?: number;
  /** The steps that each car takes before the next takes its own; 1 by default. */
  readonly turn?: number;
}

/** Cars that do not meet, each with its driver. */
class Fleet implements Workload {
  private readonly cars: readonly Simulation[];
  private readonly runs: readonly ScenarioRun[];
  private readonly turn: number;

  constructor(cars: readonly Simulation[], runs: readonly ScenarioRun[], turn: number) {
    this.turn = turn;
    this.cars = cars;
    this.runs = runs;
  }

  advance(count: number): number {
    const start = performance.now();
    this.drive(count);
    return performance.now() - start;
  }

  outcome(): Outcome {
    const [car] = this.cars;
    const { distance, time, maxLoopError } = car.telemetry();
    return { speed: distance / time, loopError: maxLoopError, state: car.stateHash() };
  }

  private drive(count: number): void {
    const { cars, runs, turn } = this;
    for (let left = count; left > 0; left -= turn) {
      for (let i = 0; i < cars.length; i++) {
        for (let step = Math.min(turn, left); step > 0; step--) {
          runs[i].drive();
          cars[i].step();
        }
      }
    }
  }
}

export async function createFleet(options: FleetOptions): Promise<Workload> {
  const { urdf, engine, cars: count = 1 } = options;
  const scenario = SCENARIOS[options.scenario];
  const model = loadModel(urdf);
  const world = loadWorld(options.world ?? scenario.world);
  const cars: Simulation[] = [];
  while (cars.length < count) cars.push(await createSimulation(model, { world, engine }));
  const runs = cars.map((car) => scenario.start(car));
  return new Fleet(cars, runs, options.turn ?? 1);
}
