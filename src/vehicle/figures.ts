// Every number that a car's forces are generated from, worked out from its description.

import { toInner } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { tidy, UNIT_X, UNIT_Y } from '../math/vec3.ts';
import { Plane } from '../world/flat.ts';
import type { Ground } from '../world/ground.ts';
import { assistsOf } from './assists/figures.ts';
import type { Description, RunConditions } from './description.ts';
import { locksOf } from './driveline/differentials.ts';
import { drivelineOf, type Driveline } from './driveline/driveline.ts';
import { airOf, type Air } from './elements/drag.ts';
import type { HubMotors } from './elements/drive.ts';
import type { SkidFigures } from './elements/skid-steering.ts';
import { strongestDamping } from './elements/stability.ts';
import { steeringOf, type SteeringFigures } from './elements/steering.ts';
import { jointFigures, type JointElements } from './joint-figures.ts';
import type { CommonFigures } from './step.ts';
import { surfaceFigures } from './tyre/patch.ts';
import { wheelFigures } from './wheel-figures.ts';

export interface CarFigures extends CommonFigures, JointElements {
  readonly air: Air;
  /** A mechanism without wheels has none of the rest. */
  readonly driveline?: Driveline;
  readonly hubMotors?: HubMotors;
  readonly steering?: SteeringFigures;
  readonly skid?: SkidFigures;
}

export function planeOf(ground: Ground): CarFigures['plane'] {
  if (!(ground instanceof Plane)) return undefined;
  const { surface } = ground.origin;
  return {
    normal: ground.normal,
    surface: surfaceFigures(surface),
    isFirm: !surface.soil && !('press' in ground),
  };
}

export function carFigures(description: Description, conditions: RunConditions): CarFigures {
  const { vehicle, mechanism, inertias } = description;
  const { timeStep } = conditions;
  const [root] = mechanism.model.links;
  const [rootX] = toInner(vehicle.frame, root.com);
  const common = {
    frame: { axes: [UNIT_X, UNIT_Y].map((axis) => tidy(rotate(vehicle.frame.quaternion, axis))) },
    air: airOf(vehicle, conditions.airDensity, rootX),
    ...jointFigures(description, conditions),
  };
  if (vehicle.wheels.length === 0) return { ...common, wheels: [] };

  const { drive, driveline, steering, skidSteering } = vehicle;
  const wheels = wheelFigures(description, timeStep);
  const shafts = wheels.map((wheel, i) => ({ left: vehicle.wheels[i].side === 'left', ...wheel }));
  const { locks, weights } = driveline ? locksOf(driveline, shafts) : { locks: [], weights: [] };
  const bands = wheels.map(
    ({ share, radius, inertia }) =>
      (share * drive.torque * radius) / strongestDamping(inertia, timeStep),
  );
  const treadMasses = wheels.flatMap(({ castor, inertia, radius }) =>
    castor ? [] : inertia / (radius * radius),
  );
  const onJoint = (own: number): { joint: number; mostDamping: number } => {
    const joint = mechanism.jointIndex[own];
    return { joint, mostDamping: strongestDamping(inertias[joint], timeStep) };
  };
  return {
    wheels: wheels.map((wheel, i) => ({
      locks: weights.map((own) => ({ weight: own[i], member: Number(own[i] !== 0) })),
      ...wheel,
    })),
    ...common,
    assists: assistsOf(vehicle, wheels, root, rootX, timeStep),
    driveline: driveline && drivelineOf(vehicle, wheels, locks, timeStep),
    hubMotors: driveline ? undefined : { narrowestBand: Math.max(...bands), ...drive },
    steering: steering && steeringOf(steering, onJoint),
    skid: skidSteering && { mass: Math.min(...treadMasses), force: skidSteering.force },
    plane: planeOf(conditions.ground),
  };
}
