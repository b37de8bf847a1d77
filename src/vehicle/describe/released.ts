import { located } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { freeBase } from './free-base.ts';
import { asVehicle } from './mechanism.ts';

/** Frees a car that is tied to the world, and says so. A mechanism stays where its file fixes it. */
export function released(model: Model): Model {
  if (model.floating || !asVehicle(model).vehicle) return model;
  const warning = located(model.source, 'it was tied to the world, and is released to be driven');
  return { ...freeBase(model), warnings: [...model.warnings, warning] };
}
