// A scenario with settings, and with the figures and plots by which it is judged.

import { InputError, type Source } from '../../model/errors.ts';
import type { Simulation } from '../../sim/api.ts';
import type { Scenario, ScenarioRun } from '../../sim/scenarios.ts';
import { parseDecimal } from '../../urdf/element.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { createGroundSample, type Ground, type Surface } from '../../world/ground.ts';
import type { World } from '../../world/world.ts';
import type { Plot } from '../report/plot.ts';
import type { Sample } from './history.ts';

export interface Amount {
  readonly about: string;
  readonly unit: string;
  readonly range: readonly [number, number];
  /** `grip` is the surface's, as a share of tarmac's. */
  usual(vehicle: Vehicle, grip: number): number;
}

/** The first choice is the default. */
interface Choice {
  readonly about: string;
  readonly choices: readonly string[];
}

export type Values = Readonly<Record<string, number | string>>;

export interface Figure {
  /** In files. It ends with the unit, unless that is SI. */
  readonly key: string;
  readonly label: string;
  /** Absent if the run did not get far enough to show it. */
  readonly value?: number;
  readonly unit: string;
  /** True of the extreme of a force or an acceleration, which a rigid strike leaves unknown. */
  readonly isLoad?: boolean;
}

/** Why a run did not do what its name says. */
export interface Shortfall {
  readonly cause: string;
  /** True if nothing was wrong yet, and the run only ended too soon. */
  readonly early: boolean;
}

export interface Analysis {
  readonly figures: readonly Figure[];
  readonly plots: readonly Plot[];
  readonly shortfall?: Shortfall;
  /** The keys of figures that say whether it passed, and so hold however it went. */
  readonly verdicts?: readonly string[];
}

export interface ManoeuvreRun extends ScenarioRun {
  analyse(history: readonly Sample[]): Analysis;
}

export interface Manoeuvre<Own extends Values = Values> extends Omit<Scenario, 'start'> {
  readonly settings: { readonly [Key in keyof Own]: Amount | Choice };
  /** s between the samples of its history. */
  readonly interval: number;
  /** True if `run` samples it only when asked for a report, since sampling slows it. */
  readonly plain?: boolean;
  /** In place of the world's. */
  ground?(vehicle: Vehicle, values: Own, surface: Surface): Ground;
  start(simulation: Simulation, values: Own): ManoeuvreRun;
}

export function figure(key: string, label: string, value: number | undefined, unit = ''): Figure {
  return { key, label, value: Number.isFinite(value) ? value : undefined, unit };
}

export function withheld(own: Figure): Figure {
  return { ...own, value: undefined };
}

/** By key, with null for a figure that has no value. */
export function figureValues(figures: readonly Figure[]): Record<string, number | null> {
  return Object.fromEntries(figures.map(({ key, value }) => [key, value ?? null]));
}

/** Refuses a value that the manoeuvre does not take. Numbers may be given as text. */
export function checkValues({ settings }: Manoeuvre, given: Values, source?: Source): Values {
  const entries = Object.entries(given).map(([key, value]) => {
    const refuse = (cause: string): never => {
      throw new InputError(cause, source);
    };
    if (!Object.hasOwn(settings, key)) {
      refuse(`there is no setting "${key}"; it has ${Object.keys(settings).join(', ') || 'none'}`);
    }
    const setting = settings[key];
    if ('choices' in setting) {
      const choice = setting.choices.find((own) => own.toLowerCase() === `${value}`.toLowerCase());
      return [
        key,
        choice ?? refuse(`${key} is one of ${setting.choices.join(', ')}, not ${value}`),
      ];
    }
    const number = typeof value === 'number' ? value : parseDecimal(value.trim());
    const [least, most] = setting.range;
    if (number >= least && number <= most) return [key, number];
    return refuse(`${key} is from ${least} to ${`${most} ${setting.unit}`.trim()}, not ${value}`);
  });
  return Object.fromEntries(entries);
}

/** That of the ground at the origin. */
export function surfaceOf({ ground }: World): Surface {
  const sample = createGroundSample();
  ground.sample(0, 0, 0, sample);
  return sample.surface;
}

/** What is not given is scaled to the vehicle, and to the `grip` of its surface. */
export function valuesFor(manoeuvre: Manoeuvre, vehicle: Vehicle, given: Values, grip = 1): Values {
  const usual = Object.entries(manoeuvre.settings).map(([key, setting]) => [
    key,
    'choices' in setting ? setting.choices[0] : Number(setting.usual(vehicle, grip).toPrecision(4)),
  ]);
  return { ...Object.fromEntries(usual), ...checkValues(manoeuvre, given) };
}
