// A mechanism that is no vehicle is simulated as one without wheels, steering, drive or drag.

import { invert, type Pose } from '../../math/pose.ts';
import { ZERO } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import { combineMasses } from '../../model/mass.ts';
import { Memo } from '../../model/memo.ts';
import type { Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import type { Vehicle } from '../vehicle.ts';
import { describeWith } from './describe.ts';
import { NotAVehicle } from './not-a-vehicle.ts';
import { describePerformance } from './performance.ts';

/** A file that sets tyres, a drive, brakes or steering says that it is a car. */
function claimsToBeVehicle({ settings }: Model): boolean {
  const { tyres, drive, brakes, steering } = settings;
  const values = [drive, brakes, steering].flatMap((element) => Object.values(element));
  return tyres.length > 0 || values.some((value) => value !== undefined);
}

/** The model as a vehicle, or why it is none. In a file that claims to be one, that is thrown. */
export function asVehicle(
  model: Model,
  memo = new Memo(),
): { vehicle?: Vehicle; notVehicle?: string } {
  try {
    return { vehicle: describeWith(model, memo) };
  } catch (error) {
    if (!(error instanceof NotAVehicle) || claimsToBeVehicle(model)) throw error;
    return { notVehicle: error.message };
  }
}

/** Its frame is at the root link's origin, with the world's axes at the nominal pose. */
function withoutWheels(model: Model): Vehicle {
  const base: Pose = { position: ZERO, quaternion: model.nominal.base.quaternion };
  const poses = linkPoses(model.joints, { ...model.nominal, base });
  const { mass, com } = combineMasses(model.links, poses);
  if (!(mass > 0)) {
    throw new InputError('no link has a mass, so there is nothing to simulate', model.source);
  }
  return {
    frame: invert(base),
    mass,
    com,
    wheelbase: 0,
    track: 0,
    wheels: [],
    ...describePerformance(model, { axles: [], wheelbase: 0, track: 0 }, [], mass, com),
    spinMass: 0,
    lockedJoints: [],
    warnings: [],
  };
}

/** `describeVehicle`, except that a mechanism that is no vehicle gets no `wheels`. */
export function describeAnything(model: Model, memo?: Memo): Vehicle {
  return asVehicle(model, memo).vehicle ?? withoutWheels(model);
}
