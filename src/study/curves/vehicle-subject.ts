// A corner of any vehicle, as a subject for suspension curves.

import type { BenchHub, CurveSubject, SteeringInput } from '../../kinematics/curves/subject.ts';
import { gearings } from '../../kinematics/topology.ts';
import { invert } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { interpolate } from '../../math/scalar.ts';
import { scale } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { findSuspensionParts } from '../../vehicle/suspension/parts.ts';
import { progressiveEffort, progressiveSpringOf } from '../../vehicle/suspension/spring.ts';
import type { Steering, Vehicle, Wheel } from '../../vehicle/vehicle.ts';

/** A slide counts as the rack if at least this much of its direction is across the car. */
const ACROSS = 0.9;

function hubOf(wheel: Wheel): BenchHub {
  const side = wheel.side === 'left' ? 1 : -1;
  const slides = [wheel.radialSlide, wheel.lateralSlide].flatMap((joint) => joint ?? []);
  return {
    label: wheel.label,
    side,
    link: wheel.link,
    centre: wheel.centre,
    axis: scale(wheel.axis, side),
    radius: wheel.tyre.radius,
    springJoint: wheel.springJoint,
    idleJoints: [wheel.joint, ...slides],
  };
}

/** m that the rack shifts along +y for a unit of the steering joint, if there is a rack. */
function rackGain(model: Model, vehicle: Vehicle, steering: Steering): number | undefined {
  const poses = linkPoses(model.joints, { ...model.nominal, base: invert(vehicle.frame) });
  const gears = gearings(model);
  const leader = gears[steering.joint];
  const gains = model.joints.flatMap(({ type, child, axis }, joint) => {
    if (type !== 'prismatic' || gears[joint].root !== leader.root) return [];
    const across = rotate(poses[child].quaternion, axis)[1];
    return Math.abs(across) > ACROSS ? (across * gears[joint].multiplier) / leader.multiplier : [];
  });
  return gains[0];
}

function steeringInput(model: Model, vehicle: Vehicle, steering: Steering): SteeringInput {
  const { joint, right, centre, left, inputs, followers } = steering;
  const gain = rackGain(model, vehicle, steering);
  const nominal = model.nominal.coordinates[joint] as number;
  const [low, high] = [right, left].map((lock) => (lock - nominal) * (gain ?? 1));
  return {
    rack: gain !== undefined,
    range: [Math.min(low, high), Math.max(low, high)],
    jointsAt(position) {
      const value = nominal + position / (gain ?? 1);
      const leftward = (value - centre) / (left - centre);
      const input = leftward > 0 ? leftward : (value - centre) / (centre - right);
      const others = followers.map((follower): [number, number] => [
        follower.joint,
        interpolate(inputs, follower.coordinates, input),
      ]);
      return new Map([[joint, value], ...others]);
    },
  };
}

function progressionOf(model: Model, vehicle: Vehicle, wheel: Wheel): CurveSubject['progression'] {
  const { springs } = findSuspensionParts(model, vehicle);
  const part = springs.find(({ joint }) => joint === wheel.springJoint);
  if (!part) return undefined;
  const spring = progressiveSpringOf(part, model.joints[part.joint], 0);
  return (position) => Number(progressiveEffort(spring, position));
}

/** `label` is a wheel's, such as `fl`; by default the first. The model's loops must be shut. */
export function vehicleSubject(model: Model, vehicle: Vehicle, label?: string): CurveSubject {
  const { wheels, steering, brakes, drive } = vehicle;
  const wheel = label === undefined ? wheels[0] : wheels.find((own) => own.label === label);
  if (!wheel) {
    const labels = wheels.map((own) => own.label).join(', ');
    throw new InputError(`it has no corner "${label}"; its corners are ${labels}`, model.source);
  }
  const opposite = wheels.find(({ axle, side }) => axle === wheel.axle && side !== wheel.side);
  const lastAxle = wheels[wheels.length - 1].axle;
  const share = (front: number): number => (wheel.axle === 0 ? front : (1 - front) / lastAxle);
  return {
    model,
    frame: vehicle.frame,
    front: wheel.axle === 0,
    hub: hubOf(wheel),
    opposite: opposite && hubOf(opposite),
    steering: steering && wheel.steered ? steeringInput(model, vehicle, steering) : undefined,
    progression: progressionOf(model, vehicle, wheel),
    wheelbase: vehicle.wheelbase,
    centreOfMassZ: vehicle.com[2],
    brakeShare: share(brakes.frontShare),
    driveShare: share(drive.frontShare),
  };
}
