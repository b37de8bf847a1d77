// One car of an environment. All that an episode remembers is in the simulation, so restoring a
// snapshot of that restores the episode.

import { clamp } from '../math/scalar.ts';
import { readVec3, scale, sub, ZERO } from '../math/vec3.ts';
import { DivergenceError } from '../model/errors.ts';
import type { Simulation } from '../sim/api.ts';
import { Controls } from '../vehicle/input.ts';
import type { Field } from './field.ts';
import type { Settings } from './options.ts';
import { Sensors } from './sensors.ts';
import {
  distanceToGoal,
  drawEpisode,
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
  private readonly field: Field;
  private readonly settings: Settings;
  private readonly sensors: Sensors;
  private readonly controls = new Controls();
  private readonly stepsPerAction: number;

  constructor(simulation: Simulation, field: Field, settings: Settings, observation: Float32Array) {
    this.simulation = simulation;
    this.field = field;
    this.settings = settings;
    this.sensors = new Sensors(simulation.vehicle, field, observation);
    this.stepsPerAction = Math.round(1 / (settings.controlRate * simulation.timeStep));
  }

  reset(seed: number): Episode {
    const { simulation } = this;
    const episode = drawEpisode(seed, this.settings, simulation.vehicle);
    const { start, payload, payloadAt } = episode;
    this.field.reshape(seed, episode.roughness, episode.grip);
    simulation.reset();
    simulation.place({ ...start, payload, payloadAt });
    this.episode = episode;
    this.outcome = 'running';
    this.sensors.read(simulation.telemetry(), ZERO, episode);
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
    this.outcome = judge(episode, simulation.vehicle, after);
    const late = after.time > settings.seconds - simulation.timeStep / 2;
    if (late && this.outcome === 'running') this.outcome = 'timeout';
    return distance - distanceToGoal(episode, after.pose.position) + FINAL_REWARD[this.outcome];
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
