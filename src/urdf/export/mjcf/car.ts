// What makes the mechanism a car in MuJoCo: tyre contacts, a drive and steering.

import type { Pose } from '../../../math/pose.ts';
import { fromAxes, rotate } from '../../../math/quat.ts';
import { cross, dot, perpendicular, type Vec3 } from '../../../math/vec3.ts';
import { linkPoses } from '../../../model/poses.ts';
import type { DriveParameters, TyreParameters } from '../../../model/settings.ts';
import { element } from '../xml.ts';
import { placed, type Draft } from './draft.ts';

interface CarWheel {
  readonly label: string;
  readonly link: number;
  readonly joint: number;
  readonly axle: number;
  readonly centre: Vec3;
  readonly axis: Vec3;
  readonly tyre: TyreParameters;
}

interface CarSteering {
  readonly joint: number;
  readonly right: number;
  readonly left: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly effortLimit: number;
}

/** The part of a `Vehicle` that is written; see there for the fields. */
export interface ExportedCar {
  readonly frame: Pose;
  readonly wheels: readonly CarWheel[];
  readonly steering?: CarSteering;
  readonly drive: DriveParameters;
}

/** An ellipsoid touches a plane at one point, which moves smoothly as the wheel leans. */
function addTyre(draft: Draft, { label, link, centre, axis, tyre }: CarWheel): void {
  const radial = perpendicular(axis);
  const quaternion = fromAxes(radial, cross(axis, radial), axis);
  draft.attachments[link].push(
    element('geom', {
      name: draft.freshName(`tyre ${label}`),
      class: 'tyre',
      size: [tyre.radius, tyre.radius, tyre.width / 2],
      ...placed({ position: centre, quaternion }),
      friction: tyre.grip,
    }),
  );
}

/** One motor on a tendon that shares its torque among the wheels, as open differentials do. */
function addDrive(draft: Draft, { wheels, drive }: ExportedCar): void {
  const { joints, nominal } = draft.model;
  const poses = linkPoses(joints, nominal);
  const front = wheels.filter((wheel) => wheel.axle === 0).length;
  const others = wheels.length - front;
  const frontShare = others === 0 ? 1 : drive.frontShare;
  const hubs = wheels.map((wheel) => {
    const { name, child, axis } = joints[wheel.joint];
    const left = rotate(poses[wheel.link].quaternion, wheel.axis);
    const forward = Math.sign(dot(left, rotate(poses[child].quaternion, axis)));
    const share = wheel.axle === 0 ? frontShare / front : (1 - frontShare) / others;
    return element('joint', { joint: name, coef: forward * share });
  });
  const name = draft.freshName('drive');
  draft.tendons.push(element('fixed', { name }, hubs));
  draft.actuators.push(
    element('motor', { name, tendon: name, gear: drive.torque, ctrlrange: [-1, 1] }),
  );
}

function addSteering(draft: Draft, steering: CarSteering): void {
  const { left, right, effortLimit } = steering;
  const limited = effortLimit > 0 && Number.isFinite(effortLimit);
  draft.actuators.push(
    element('position', {
      name: draft.freshName('steering'),
      joint: draft.model.joints[steering.joint].name,
      kp: steering.stiffness,
      kv: steering.damping,
      ctrlrange: left === right ? undefined : [Math.min(left, right), Math.max(left, right)],
      forcerange: limited ? [-effortLimit, effortLimit] : undefined,
    }),
  );
}

export function addCar(draft: Draft, car: ExportedCar): void {
  for (const wheel of car.wheels) addTyre(draft, wheel);
  addDrive(draft, car);
  if (car.steering) addSteering(draft, car.steering);

  const { warnings, model } = draft;
  warnings.add(
    model.source,
    "each wheel's colliders become one ellipsoid with MuJoCo's own contact: it has the tyre's " +
      'size and grip, but not its stiffness, slip curves or rolling resistance',
  );
  warnings.add(
    model.source,
    "the drive's limits of power and speed, the brakes and air drag are not written",
  );
}
