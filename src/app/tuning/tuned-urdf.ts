// A car with its tuning. `model` and `vehicle` are those of the car before any.

import type { Model } from '../../model/model.ts';
import { ASSIST_NAMES } from '../../model/power-settings.ts';
import { snakeCase } from '../../model/text.ts';
import { writeUrdf } from '../../urdf/export/urdf/urdf.ts';
import { withParameters, type Changes } from '../../urdf/parameters.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { isAssisting } from '../preferences.ts';
import type { Assists, TunedFigures } from './kept.ts';
import { rangeOf } from './knob.ts';
import { knobsOf } from './knobs.ts';

/** A figure that is this many times past the end of its slider was meant for another car. */
const FOREIGN = 2;

/** The figures that suit this car. Tuning goes by a car's name, which other cars may share. */
export function fittingTuning(model: Model, vehicle: Vehicle, tuning: TunedFigures): TunedFigures {
  if (vehicle.wheels.length === 0) return {};
  const fitting = knobsOf(model, vehicle).filter((knob) => {
    const [[least, most], value] = [rangeOf(knob), tuning[knob.name]];
    return value >= Math.min(least / FOREIGN, least * FOREIGN) && value <= most * FOREIGN;
  });
  return Object.fromEntries(fitting.map(({ name }) => [name, tuning[name]]));
}

/** The parameters that a tuning stands for. */
export function parametersOf(model: Model, vehicle: Vehicle, tuning: TunedFigures): Changes {
  return knobsOf(model, vehicle).flatMap(({ name, set }) =>
    name in tuning ? Object.entries(set(tuning[name], tuning)) : [],
  );
}

/** With `assists`, every assist is written as its switch in the page stands. */
export function tunedUrdf(
  model: Model,
  vehicle: Vehicle,
  tuning: TunedFigures,
  assists?: Assists,
): string {
  const switches: Changes = assists
    ? ASSIST_NAMES.map((name) => [
        `wishbone/assists/${snakeCase(name)}`,
        isAssisting(name, assists, vehicle),
      ])
    : [];
  return writeUrdf(withParameters(model, [...parametersOf(model, vehicle, tuning), ...switches]));
}
