// A batch of cars, each in a seeded episode of its own, stepped together on the exact engine.

import { sum } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { Simulation } from '../sim/api.ts';
import { designOf } from '../sim/design.ts';
import { createSimulation } from '../sim/simulation.ts';
import { TrainingField } from './field.ts';
import {
  checkSeed,
  settingsFrom,
  type EnvironmentOptions,
  type EnvironmentSettings,
} from './options.ts';
import { channelsOf, type SensorChannel } from './sensors.ts';
import type { Episode, Outcome } from './task.ts';
import { Trainee } from './trainee.ts';

/** Each runs from -1 to 1. */
export const ACTION_NAMES = ['drive', 'steer'];

/** `reset` and `step` overwrite its arrays in place. */
export interface Environment {
  /** One for each car, to read, snapshot, record or replay. */
  readonly simulations: readonly Simulation[];
  /** The parts of one car's observation, and their total size. */
  readonly channels: readonly SensorChannel[];
  readonly observationSize: number;
  /** Car after car. */
  readonly observations: Float32Array;
  /** For each car, of the last step. */
  readonly rewards: Float64Array;
  readonly outcomes: readonly Outcome[];
  /** Starts one car's episode. Nothing but the seed and the options decides it. */
  reset(car: number, seed: number): Episode;
  /** Puts a car back into the episode and the moment of a snapshot, made with the same options. */
  restore(car: number, snapshot: Uint8Array): Episode;
  /** Takes drive and steer for each car in turn. A car whose episode has ended waits for a reset. */
  step(actions: ArrayLike<number>): void;
  dispose(): void;
}

class Batch implements Environment {
  readonly simulations: Simulation[] = [];
  readonly channels: readonly SensorChannel[];
  readonly observationSize: number;
  readonly observations: Float32Array;
  readonly rewards: Float64Array;
  readonly outcomes: Outcome[] = [];
  private readonly trainees: Trainee[] = [];
  private disposed = false;

  constructor(cars: number, channels: readonly SensorChannel[]) {
    this.channels = channels;
    this.observationSize = sum(channels.map(({ size }) => size));
    this.observations = new Float32Array(cars * this.observationSize);
    this.rewards = new Float64Array(cars);
  }

  add(trainee: Trainee): void {
    this.trainees.push(trainee);
    this.simulations.push(trainee.simulation);
    this.outcomes.push(trainee.outcome);
  }

  reset(car: number, seed: number): Episode {
    checkSeed(seed);
    return this.begin(car, (trainee) => trainee.reset(seed));
  }

  restore(car: number, snapshot: Uint8Array): Episode {
    return this.begin(car, (trainee) => trainee.restore(snapshot));
  }

  step(actions: ArrayLike<number>): void {
    const trainees = this.liveTrainees();
    this.checkActions(actions);
    trainees.forEach((trainee, car) => {
      const running = trainee.outcome === 'running';
      this.rewards[car] = running ? trainee.step(actions[2 * car], actions[2 * car + 1]) : 0;
      this.outcomes[car] = trainee.outcome;
    });
  }

  dispose(): void {
    for (const simulation of this.simulations) simulation.dispose();
    this.disposed = true;
  }

  private begin(car: number, start: (trainee: Trainee) => Episode): Episode {
    const trainees = this.liveTrainees();
    if (!Number.isInteger(car) || !trainees[car]) {
      throw new InputError(`there is no car ${car}; they are numbered 0 to ${trainees.length - 1}`);
    }
    const episode = start(trainees[car]);
    this.rewards[car] = 0;
    this.outcomes[car] = trainees[car].outcome;
    return episode;
  }

  private liveTrainees(): readonly Trainee[] {
    if (this.disposed) throw new InputError('this environment has been disposed');
    return this.trainees;
  }

  /** All of them before any car moves, so that a refused step changes nothing. */
  private checkActions(actions: ArrayLike<number>): void {
    const { trainees } = this;
    const wanted = ACTION_NAMES.length * trainees.length;
    if (actions?.length !== wanted) {
      const given = actions?.length ?? 'none';
      throw new InputError(`a step takes ${wanted} numbers, two for each car, not ${given}`);
    }
    for (let i = 0; i < wanted; i++) {
      const car = i >> 1;
      if (!trainees[car].episode) throw new InputError(`reset car ${car} before the first step`);
      if (Number.isFinite(actions[i])) continue;
      const name = `the ${ACTION_NAMES[i % 2]} of car ${car}`;
      throw new InputError(`${name} must be a finite number, not ${String(actions[i])}`);
    }
  }
}

/** So that a wrong name, or a range that the car cannot take, is refused at once and not by some seed. */
function checkRanges(simulation: Simulation, { parameters }: EnvironmentSettings): void {
  try {
    for (const end of [0, 1]) {
      const ends = Object.entries(parameters).map(([name, range]) => [name, range[end]]);
      simulation.setParameters(Object.fromEntries(ends));
    }
  } catch (error) {
    simulation.dispose();
    throw error;
  }
}

/** Reset each car before the first step, and call `dispose` when done. */
export async function createEnvironment(
  model: Model,
  options: EnvironmentOptions = {},
): Promise<Environment> {
  const settings = settingsFrom(options);
  const { vehicle } = designOf(model);
  if (vehicle.wheels.length === 0) {
    throw new InputError('it has no wheels, so it cannot be trained to drive', model.source);
  }
  const batch = new Batch(settings.cars, channelsOf(vehicle));
  const size = batch.observationSize;
  for (let car = 0; car < settings.cars; car++) {
    const world = new TrainingField();
    const simulation = await createSimulation(model, { world, engine: 'exact' });
    if (car === 0) checkRanges(simulation, settings);
    const observation = batch.observations.subarray(car * size, (car + 1) * size);
    batch.add(new Trainee(simulation, world, settings, observation));
  }
  return batch;
}
