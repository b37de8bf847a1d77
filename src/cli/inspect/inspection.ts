// What `inspect` finds out about a model.

import { assemble } from '../../kinematics/assemble.ts';
import { IDENTITY, type Pose } from '../../math/pose.ts';
import { sum } from '../../math/scalar.ts';
import { InputError, located } from '../../model/errors.ts';
import { combineMasses } from '../../model/mass.ts';
import type { Coordinate, JointType, MassProperties, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { asVehicle } from '../../vehicle/describe/mechanism.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { brief } from '../common/output.ts';

export interface JointSetting {
  readonly joint: string;
  /** rad or m */
  readonly value: number;
}

/** A model with the user's joint values applied. Vectors are in the root link's frame. */
export interface ModelInspection extends MassProperties {
  readonly model: Model;
  /** Of the tree, the floating base included. */
  readonly dof: number;
  readonly mimics: number;
  readonly coordinates: readonly Coordinate[];
  readonly poses: readonly Pose[];
  /** The mechanism as a car, or why it is not one. */
  readonly vehicle?: Vehicle;
  readonly notVehicle?: string;
  readonly warnings: readonly string[];
}

const FREEDOMS: Record<JointType, number> = { fixed: 0, revolute: 1, prismatic: 1, spherical: 3 };

function heldJoints(model: Model, settings: readonly JointSetting[]): Map<number, number> {
  const held = new Map<number, number>();
  for (const { joint, value } of settings) {
    const index = model.joints.findIndex(({ name }) => name === joint);
    if (index < 0) {
      const cause = `--set names the unknown joint "${joint}"; inspect without it lists the joints`;
      throw new InputError(cause, { file: model.source.file });
    }
    if (held.has(index)) throw new InputError(`--set names the joint "${joint}" twice`);
    held.set(index, value);
  }
  return held;
}

function limitWarnings(model: Model, coordinates: readonly Coordinate[]): string[] {
  return model.joints.flatMap(({ lower, upper, source }, index) => {
    const value = coordinates[index];
    if (typeof value !== 'number' || value === model.nominal.coordinates[index]) return [];
    if (value >= lower - 1e-9 && value <= upper + 1e-9) return [];
    return located(source, `--set puts it at ${brief(value)}, outside ${lower} to ${upper}`);
  });
}

export function inspect(model: Model, settings: readonly JointSetting[]): ModelInspection {
  const { coordinates } = assemble(model, heldJoints(model, settings));
  const poses = linkPoses(model.joints, { base: IDENTITY, coordinates });
  const { vehicle, notVehicle } = asVehicle(model);
  return {
    model,
    dof: (model.floating ? 6 : 0) + sum(model.joints.map((joint) => FREEDOMS[joint.type])),
    mimics: model.joints.filter((joint) => joint.mimic && !joint.implied).length,
    ...combineMasses(
      model.links.filter((link) => !link.implied),
      poses.filter((_, link) => !model.links[link].implied),
    ),
    coordinates,
    poses,
    vehicle,
    notVehicle,
    warnings: [
      ...model.warnings,
      ...(vehicle?.warnings ?? []),
      ...limitWarnings(model, coordinates),
    ],
  };
}
