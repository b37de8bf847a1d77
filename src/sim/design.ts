// What a simulation works out from a model, before it meets a world or an engine.

import { collidersOf } from '../engine/colliders.ts';
import { effectiveInertias } from '../kinematics/mobility.ts';
import { jointsAbove } from '../kinematics/topology.ts';
import { located } from '../model/errors.ts';
import { Memo } from '../model/memo.ts';
import type { Model } from '../model/model.ts';
import { weld } from '../model/weld.ts';
import { withLocked } from '../vehicle/describe/locked.ts';
import { describeAnything } from '../vehicle/describe/mechanism.ts';
import type { Description } from '../vehicle/description.ts';
import { findSuspensionParts } from '../vehicle/suspension/parts.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import { withBearableWheels } from './light-wheels.ts';

export interface CarDesign extends Description {
  /** The bodies whose colliders pass through the ground. */
  readonly groundless: readonly number[];
  /** Shared with the designs that differ from this one only in parameters. */
  readonly memo: Memo;
}

/** Cars of one model share a design, and so their generated code too. */
const designs = new WeakMap<Model, CarDesign>();

/** A floating joint is read as three implied slides and a ball. */
function floatsFreely(model: Model, body: number): boolean {
  return jointsAbove(model, body).some((index) => {
    const { type, parent } = model.joints[index];
    const carrier = model.joints[parent - 1];
    return type === 'spherical' && carrier?.type === 'prismatic' && carrier.implied === true;
  });
}

type Outline = Pick<CarDesign, 'vehicle' | 'mechanism' | 'groundless'>;

function mechanismDesign(model: Model, vehicle: Vehicle, memo: Memo): Outline {
  const mechanism = weld(model, memo);
  if (model.floating && collidersOf(mechanism.model, []).every(({ body }) => body !== 0)) {
    const text = 'its root link has no collision shape to land on, so it is held still';
    const warnings = [located(model.source, text)];
    return mechanismDesign({ ...model, floating: false }, { ...vehicle, warnings }, memo);
  }
  // A file does not say where the floor is under a linkage that hangs from the world.
  const hanging = [...mechanism.model.links.keys()].filter(
    (body) => !model.floating && body > 0 && !floatsFreely(mechanism.model, body),
  );
  return { vehicle, mechanism, groundless: hanging };
}

function vehicleDesign(model: Model, vehicle: Vehicle, memo: Memo): Outline {
  const mechanism = weld(withLocked(model, vehicle.lockedJoints), memo);
  const groundless = vehicle.wheels.map((wheel) => mechanism.bodyOfLink[wheel.link]);
  return { ...withBearableWheels({ vehicle, mechanism }), groundless };
}

function createDesign(model: Model, memo: Memo): CarDesign {
  // Which joints are sprung, and which are limited in effort, bears on what each is taken for.
  const roles = model.joints.map(
    ({ stiffness, effortLimit }) =>
      (stiffness > 0 ? 2 : 0) + (effortLimit > 0 && effortLimit < Infinity ? 1 : 0),
  );
  const kept = memo.within('roles', roles);
  const vehicle = describeAnything(model, kept);
  const rigid = kept.within('rigid', [vehicle.wheels.length, ...vehicle.lockedJoints]);
  const outlineOf = vehicle.wheels.length > 0 ? vehicleDesign : mechanismDesign;
  const outline = outlineOf(model, vehicle, vehicle.lockedJoints.length > 0 ? rigid : kept);
  const welded = outline.mechanism.model;
  const inertias = rigid.get('inertias', [welded.links], () =>
    effectiveInertias(welded, welded.nominal, rigid),
  );
  return { model, inertias, parts: findSuspensionParts(model, vehicle, kept), memo, ...outline };
}

/** `relative` is a model that differs only in parameters, whose geometry and code are then shared. */
export function designOf(model: Model, relative?: Model): CarDesign {
  const design =
    designs.get(model) ?? createDesign(model, relative ? designOf(relative).memo : new Memo());
  designs.set(model, design);
  return design;
}

/** What a running car cannot change. */
export function structureOf({ vehicle: { wheels, lockedJoints, driveline } }: CarDesign): string {
  return [wheels.map(({ link }) => link), lockedJoints, !driveline, !driveline?.engine].join(' ');
}
