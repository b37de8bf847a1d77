// What a simulation works out from a model, before it meets a world or an engine.

import { collidersOf } from '../engine/colliders.ts';
import { jointsAbove } from '../kinematics/topology.ts';
import { located } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { weld, type Mechanism } from '../model/weld.ts';
import { withLocked } from '../vehicle/describe/locked.ts';
import { describeAnything } from '../vehicle/describe/mechanism.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';

export interface Design {
  readonly vehicle: Vehicle;
  readonly mechanism: Mechanism;
  /** The bodies whose colliders pass through the ground. */
  readonly groundless: readonly number[];
}

/** Cars of one model share a design, and so the exact engine's code too. */
const designs = new WeakMap<Model, Design>();

/** A floating joint is read as three implied slides and a ball. */
function floatsFreely(model: Model, body: number): boolean {
  return jointsAbove(model, body).some((index) => {
    const { type, parent } = model.joints[index];
    const carrier = model.joints[parent - 1];
    return type === 'spherical' && carrier?.type === 'prismatic' && carrier.implied === true;
  });
}

function mechanismDesign(model: Model, vehicle: Vehicle): Design {
  const mechanism = weld(model);
  if (model.floating && collidersOf(mechanism.model, []).every(({ body }) => body !== 0)) {
    const text = 'its root link has no collision shape to land on, so it is held still';
    const warnings = [located(model.source, text)];
    return mechanismDesign({ ...model, floating: false }, { ...vehicle, warnings });
  }
  // A file does not say where the floor is under a linkage that hangs from the world.
  const hanging = [...mechanism.model.links.keys()].filter(
    (body) => !model.floating && body > 0 && !floatsFreely(mechanism.model, body),
  );
  return { vehicle, mechanism, groundless: hanging };
}

function createDesign(model: Model): Design {
  const vehicle = describeAnything(model);
  if (vehicle.wheels.length === 0) return mechanismDesign(model, vehicle);
  const mechanism = weld(withLocked(model, vehicle.lockedJoints));
  const groundless = vehicle.wheels.map((wheel) => mechanism.bodyOfLink[wheel.link]);
  return { vehicle, mechanism, groundless };
}

export function designOf(model: Model): Design {
  const design = designs.get(model) ?? createDesign(model);
  designs.set(model, design);
  return design;
}
