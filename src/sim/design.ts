// What a simulation works out from a model, before it meets a world or an engine.

import { collidersOf } from '../engine/colliders.ts';
import { effectiveInertias } from '../kinematics/mobility.ts';
import { jointsAbove } from '../kinematics/topology.ts';
import { located } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { weld } from '../model/weld.ts';
import { withLocked } from '../vehicle/describe/locked.ts';
import { describeAnything } from '../vehicle/describe/mechanism.ts';
import type { Description } from '../vehicle/figures.ts';
import { findSuspensionParts } from '../vehicle/suspension/parts.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';

export interface Design extends Description {
  /** The bodies whose colliders pass through the ground. */
  readonly groundless: readonly number[];
}

/** Cars of one model share a design, and so their generated code too. */
const designs = new WeakMap<Model, Design>();

/** A floating joint is read as three implied slides and a ball. */
function floatsFreely(model: Model, body: number): boolean {
  return jointsAbove(model, body).some((index) => {
    const { type, parent } = model.joints[index];
    const carrier = model.joints[parent - 1];
    return type === 'spherical' && carrier?.type === 'prismatic' && carrier.implied === true;
  });
}

type Outline = Pick<Design, 'vehicle' | 'mechanism' | 'groundless'>;

function mechanismDesign(model: Model, vehicle: Vehicle): Outline {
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

function vehicleDesign(model: Model, vehicle: Vehicle): Outline {
  const mechanism = weld(withLocked(model, vehicle.lockedJoints));
  const groundless = vehicle.wheels.map((wheel) => mechanism.bodyOfLink[wheel.link]);
  return { vehicle, mechanism, groundless };
}

function createDesign(model: Model): Design {
  const vehicle = describeAnything(model);
  const outline = (vehicle.wheels.length > 0 ? vehicleDesign : mechanismDesign)(model, vehicle);
  const welded = outline.mechanism.model;
  const inertias = effectiveInertias(welded, welded.nominal);
  return { ...outline, model, inertias, parts: findSuspensionParts(model, vehicle) };
}

export function designOf(model: Model): Design {
  const design = designs.get(model) ?? createDesign(model);
  designs.set(model, design);
  return design;
}
