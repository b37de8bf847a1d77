// Rigid impacts. An engine stops one within a step or two, so its force says more about the step
// than about the car. Its speed and its energy do not.

import { GRAVITY } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/api.ts';
import type { ReportTable } from '../report/page.ts';
import { toCsv } from '../report/text.ts';
import { BodyStrikes } from './body-strikes.ts';
import { LimitStrikes } from './limit-strikes.ts';
import type { Strike } from './strike.ts';

/** Steps before and after the start of a strike that may hold some of its impulse. */
const [BEFORE, AFTER] = [2, 5];

export class StrikeWatch {
  /** s at which each strike began, in order. */
  private readonly times: number[] = [];
  private readonly timeStep: number;
  private readonly limits: LimitStrikes;
  private readonly body?: BodyStrikes;

  /** Make it once the car has been placed. */
  constructor(simulation: Simulation) {
    const { model, timeStep } = simulation;
    const mass = model.links.reduce((total, link) => total + link.mass, 0);
    // A touch is no strike if the whole car's weight would stop it within a step.
    const leastImpulse = mass * GRAVITY * timeStep;
    this.timeStep = timeStep;
    this.limits = new LimitStrikes(simulation, leastImpulse, this.times);
    if (model.floating) this.body = new BodyStrikes(simulation, leastImpulse, this.times);
  }

  /** Call it after every step. */
  watch(): void {
    this.limits.watch();
    this.body?.watch();
  }

  /** The hardest on each limit and the hardest contact, in order of falling energy. */
  hardest(): Strike[] {
    const all = [...this.limits.hardest(), ...(this.body?.hardest() ?? [])];
    return all.toSorted((a, b) => b.energy - a.energy);
  }

  /** The stretches of time, in s and in order, whose forces and accelerations depend on the step. */
  spans(): (readonly [from: number, to: number])[] {
    return this.times.map((time) => [time - BEFORE * this.timeStep, time + AFTER * this.timeStep]);
  }
}

function placeOf({ kind, joint }: Strike): string {
  if (kind === 'contact') return 'the ground or an obstacle, not through a tyre';
  return `the ${kind} hard limit of joint "${joint}"`;
}

export function strikeText(strike: Strike): string {
  const [speed, energy] = [strike.speed, strike.energy].map((v) => Number(v.toPrecision(3)));
  return `it struck ${placeOf(strike)} (${speed} ${strike.unit} and ${energy} J, at ${strike.time.toFixed(3)} s)`;
}

/** It stands in place of the load cases, and begins with their columns. */
export function strikesCsv(strikes: readonly Strike[]): string {
  return toCsv(
    strikes.map(({ kind, joint, time, speed, unit, energy }) => ({
      part: '',
      time_s: time,
      kind: kind === 'contact' ? 'strike on the body' : `strike on the ${kind} limit`,
      name: joint ?? '',
      [unit === 'm/s' ? 'speed_m_per_s' : 'speed_rad_per_s']: speed,
      energy_j: energy,
    })),
  );
}

export function strikeTable(strikes: readonly Strike[]): ReportTable {
  return {
    head: ['Strike on', 'At, s', 'Speed', '', 'Energy, J'],
    rows: strikes.map(({ kind, joint, time, speed, unit, energy }) => [
      kind === 'contact' ? 'the ground or an obstacle' : `${joint}, ${kind} limit`,
      time,
      speed,
      unit,
      energy,
    ]),
  };
}
