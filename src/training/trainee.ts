// One car of an environment. All that an episode remembers is in the simulation, so restoring a
// snapshot of that restores the episode.

import { clamp } from '../math/scalar.ts';
import { readVec3, scale, sub, ZERO } from '../math/vec3.ts';
import { DivergenceError, InputError } from '../model/errors.ts';
import type { Simulation, Telemetry } from '../sim/api.ts';
import { unpack } from '../sim/history/container.ts';
import { checkIdentity, identityOf } from '../sim/history/identity.ts';
import type { StoredSnapshot } from '../sim/history/stored.ts';
import { Controls } from '../vehicle/input.ts';
import { fieldName, shapeNamed, type TrainingField } from './field.ts';
import type { EnvironmentSettings } from './options.ts';
import { Sensors } from './sensors.ts';
import {
  distanceToGoal,
  drawEpisode,
  drawParameters,
  FINAL_REWARD,
  judge,
  type Episode,
  type Outcome,
} from './task.ts';

/** m/s below which driving against the motion no longer brakes, but pulls the other way. */
const CRAWL = 0.5;

export class Trainee {
  readonly simulation: Simulation;
  episode: Episode | undefined = undefined;
  outcome: Outcome = 'running';
  private readonly field: TrainingField;
  private readonly settings: EnvironmentSettings;
  private readonly sensors: Sensors;
  private readonly controls = new Controls();
  private readonly stepsPerAction: number;

  constructor(
    simulation: Simulation,
    field: TrainingField,
    settings: EnvironmentSettings,
    observation: Float32Array,
  ) {
    this.simulation = simulation;
    this.field = field;
    this.settings = settings;
    this.sensors = new Sensors(simulation.vehicle, field, observation);
    this.stepsPerAction = Math.round(1 / (settings.controlRate * simulation.timeStep));
  }

  reset(seed: number): Episode {
    const { simulation } = this;
    simulation.setParameters(drawParameters(seed, this.settings));
    const episode = drawEpisode(seed, this.settings, simulation.vehicle);
    const { start, payload, payloadAt } = episode;
    this.field.reshape(episode);
    simulation.reset();
    simulation.place({ ...start, payload, payloadAt });
    this.episode = episode;
    this.outcome = 'running';
    this.sensors.read(simulation.telemetry(), ZERO, episode);
    return episode;
  }

  /** Goes on from a snapshot of any episode. One that is refused changes nothing. */
  restore(snapshot: Uint8Array): Episode {
    const { simulation } = this;
    const { identity } = unpack<StoredSnapshot>('snapshot', snapshot);
    const shape = shapeNamed(identity.world);
    if (!shape)
      throw new InputError(`this snapshot is from "${identity.world}", not from an episode`);
    const world = fieldName(drawEpisode(shape.seed, this.settings, simulation.vehicle));
    const own = { ...identityOf(simulation), world, scenery: identity.scenery };
    checkIdentity('snapshot', identity, own);

    const episode = this.reset(shape.seed);
    simulation.restore(snapshot);
    const telemetry = simulation.telemetry();
    this.sensors.read(telemetry, ZERO, episode);
    this.outcome = this.outcomeAt(telemetry);
    return episode;
  }

  /** Holds an action for one control period, and returns its reward. */
  step(drive: number, steer: number): number {
    const { simulation, stepsPerAction, settings } = this;
    const episode = this.episode!;
    const before = simulation.feel();
    const velocity = readVec3(before.velocity, 0);
    const distance = distanceToGoal(episode, before.position);
    this.work(clamp(drive, -1, 1), clamp(steer, -1, 1), before.speed);
    try {
      simulation.step(stepsPerAction);
    } catch (error) {
      if (!(error instanceof DivergenceError)) throw error;
      this.outcome = 'diverged';
      return FINAL_REWARD.diverged;
    }
    const after = simulation.telemetry();
    this.sensors.read(after, scale(sub(after.velocity, velocity), settings.controlRate), episode);
    this.outcome = this.outcomeAt(after);
    return distance - distanceToGoal(episode, after.pose.position) + FINAL_REWARD[this.outcome];
  }

  private outcomeAt(telemetry: Telemetry): Outcome {
    const { vehicle, timeStep } = this.simulation;
    const outcome = judge(this.episode!, vehicle, telemetry);
    const late = telemetry.time > this.settings.seconds - timeStep / 2;
    return late && outcome === 'running' ? 'timeout' : outcome;
  }

  /** `drive` asks to go forward or back. It brakes a car that is rolling the other way. */
  private work(drive: number, steer: number, speed: number): void {
    const { controls } = this;
    const braking = speed * Math.sign(drive) < -CRAWL;
    controls.throttle = braking ? 0 : Math.abs(drive);
    controls.brake = braking ? Math.abs(drive) : 0;
    controls.reverse = !braking && drive < 0;
    controls.steer = steer;
    this.simulation.setInput(controls);
  }
}
