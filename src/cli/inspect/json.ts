// What `inspect --json` prints.

import { takeCensus } from '../../model/census.ts';
import type { Model } from '../../model/model.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { ModelInspection } from './inspection.ts';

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

export function inspectionJson(inspection: ModelInspection): object {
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
