import { assemble } from '../../kinematics/assemble.ts';
import { IDENTITY, type Pose } from '../../math/pose.ts';
import { sum } from '../../math/scalar.ts';
import { takeCensus } from '../../model/census.ts';
import { InputError, located } from '../../model/errors.ts';
import { combineMasses } from '../../model/mass.ts';
import type { Coordinate, JointType, MassProperties, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { freeBase } from '../../vehicle/describe/free-base.ts';
import { asVehicle } from '../../vehicle/describe/mechanism.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { loadModel } from '../files.ts';
import { inspectionText } from './text.ts';
import { brief, printJson, printWarnings } from '../common/output.ts';

export interface JointSetting {
  readonly joint: string;
  /** rad or m */
  readonly value: number;
}

export interface InspectOptions {
  readonly set?: readonly JointSetting[];
  readonly freeBase?: boolean;
  readonly json: boolean;
}

/** A model with the user's joint values applied. Vectors are in the root link's frame. */
export interface Inspection extends MassProperties {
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

function inspect(model: Model, settings: readonly JointSetting[]): Inspection {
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

/** The vehicle's part of the JSON, with names in place of indices. */
function vehicleJson({ links, joints }: Model, vehicle: Vehicle): object {
  const jointName = (index?: number): string | undefined =>
    index === undefined ? undefined : joints[index].name;
  const { steering, wheelbase, track, drive, brakes, aero } = vehicle;
  return {
    wheels: vehicle.wheels.map((wheel) => ({
      ...wheel,
      link: links[wheel.link].name,
      joint: jointName(wheel.joint),
      springJoint: jointName(wheel.springJoint),
      radialSlide: jointName(wheel.radialSlide),
      lateralSlide: jointName(wheel.lateralSlide),
      radius: wheel.tyre.radius,
    })),
    steering: steering && {
      ...steering,
      joint: jointName(steering.joint),
      followers: steering.followers.map((servo) => ({ ...servo, joint: jointName(servo.joint) })),
    },
    skidSteering: vehicle.skidSteering,
    lockedJoints: vehicle.lockedJoints.map(jointName),
    wheelbase,
    track,
    drive,
    brakes,
    aero,
  };
}

function inspectionJson(inspection: Inspection): object {
  const { model, vehicle, coordinates, poses } = inspection;
  const census = takeCensus(model);
  return {
    name: model.name,
    root: model.links[0].name,
    floating: model.floating,
    links: census.links,
    joints: census.joints,
    dof: inspection.dof,
    constraints: census.loops + inspection.mimics,
    mass: inspection.mass,
    com: inspection.com,
    inertia: inspection.inertia,
    coordinates: Object.fromEntries(model.joints.map(({ name }, i) => [name, coordinates[i]])),
    poses: Object.fromEntries(model.links.map(({ name }, i) => [name, poses[i]])),
    ...(vehicle ? vehicleJson(model, vehicle) : { wheels: [], notVehicle: inspection.notVehicle }),
    warnings: inspection.warnings,
  };
}

export function inspectCommand(file: string, options: InspectOptions): void {
  const model = loadModel(file);
  const inspection = inspect(options.freeBase ? freeBase(model) : model, options.set ?? []);
  if (options.json) printJson(inspectionJson(inspection));
  else console.log(inspectionText(inspection));
  printWarnings(inspection.warnings);
}
