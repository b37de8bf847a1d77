import type { Model } from '../../model/model.ts';
import { writeUrdf } from '../../urdf/export/urdf/urdf.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { knobsOf, type Tuning } from './knobs.ts';

/** `model` and `vehicle` are those of the car before any tuning. */
export function tunedUrdf(model: Model, vehicle: Vehicle, tuning: Tuning): string {
  let tuned = model;
  for (const { name, set } of knobsOf(model, vehicle)) {
    if (name in tuning) tuned = set(tuned, tuning[name]);
  }
  return writeUrdf(tuned);
}
