// Puts a coil on every sprung slide, and keeps it between its seats.

import { Vector3, type Object3D } from 'three';
import { compose, toInner, toOuter, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { clamp, mean } from '../../math/scalar.ts';
import { addScaled, distance, dot, length, lerp, reject, scale, sub } from '../../math/vec3.ts';
import { UNIT_Z, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Joint, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { findLandmarks } from '../cameras/landmarks.ts';
import type { Frame } from '../frame.ts';
import { Coil, type CoilSize } from './coil.ts';
import { place } from './place.ts';

/** A coil as the file describes it: along the z of `origin`, on the parent link of its slide. */
export interface DeclaredCoil extends CoilSize {
  readonly link: number;
  readonly origin: Pose;
  /** m, at the nominal pose. */
  readonly length: number;
}

/** m, in the joint's frame at the nominal pose: the seats on the parent and on the child. */
type Seats = readonly [fixed: Vec3, moving: Vec3];

export interface SpringView {
  readonly object: Object3D;
  update(frame: Frame): void;
}

/** For a coil that the file does not describe: its sizes over the tyres' radius. */
const USUAL = { radius: 0.12, wireRadius: 0.017, length: 0.9 };
const USUAL_TURNS = 8;
/** The share of a damper's length, at each end, that lies outside its coil. */
const EYE_SHARE = 0.14;

/** Indices of the sprung slides, but for those that stand for a tyre's compliance. */
export function sprungSlides(model: Model, vehicle: Vehicle): number[] {
  const inTyres = new Set(vehicle.wheels.flatMap((w) => [w.radialSlide, w.lateralSlide]));
  return model.joints.flatMap(({ type, stiffness }, index) =>
    type === 'prismatic' && stiffness > 0 && !inTyres.has(index) ? [index] : [],
  );
}

/**
 * Between the eyes, if the slide is a damper; else above the child. `rising` is positive if the
 * axis points upward.
 */
function guessSeats(model: Model, index: number, rising: number, tyreRadius: number): Seats {
  const joint = model.joints[index];
  const slid = scale(joint.axis, Number(model.nominal.coordinates[index]));
  const top = toInner(joint.origin, ZERO);
  const anchors = model.closures.flatMap(({ link1, link2, anchor1, anchor2 }) => {
    if (link1 === joint.child) return [anchor1];
    return link2 === joint.child ? [anchor2] : [];
  });
  const beyond = model.joints.filter(({ parent }) => parent === joint.child);
  for (const anchor of [...anchors, ...beyond.map(({ origin }) => origin.position)]) {
    const bottom = addScaled(anchor, slid, 1);
    const span = distance(top, bottom);
    const inLine = length(reject(sub(bottom, top), joint.axis)) < 0.1 * span;
    if (joint.parent > 0 && inLine && span > 0.3 * tyreRadius) {
      return [lerp(top, bottom, EYE_SHARE), lerp(bottom, top, EYE_SHARE)];
    }
  }
  const upward = rising < 0 ? -1 : 1;
  const room = Math.abs((upward > 0 ? joint.upper : joint.lower) - dot(slid, joint.axis));
  const height = clamp(2 * room, USUAL.length * tyreRadius, 2 * tyreRadius);
  return [addScaled(slid, joint.axis, upward * height), slid];
}

function declaredSeats(joint: Joint, coil: DeclaredCoil): Seats {
  const seat = (z: number): Vec3 => toInner(joint.origin, toOuter(coil.origin, [0, 0, z]));
  return [seat(0), seat(coil.length)];
}

export function createSpring(
  model: Model,
  vehicle: Vehicle,
  index: number,
  declared?: DeclaredCoil,
): SpringView {
  const joint = model.joints[index];
  const nominal = Number(model.nominal.coordinates[index]);
  const tyreRadius =
    mean(vehicle.wheels.map(({ tyre }) => tyre.radius)) || findLandmarks(model, vehicle).size / 4;
  const poses = linkPoses(model.joints, model.nominal);
  const up = rotate(compose(poses[0], vehicle.frame).quaternion, UNIT_Z);
  const rising = dot(up, rotate(poses[joint.child].quaternion, joint.axis));
  const [fixed, moving] = declared
    ? declaredSeats(joint, declared)
    : guessSeats(model, index, rising, tyreRadius);
  const coil = new Coil(
    declared ?? {
      radius: USUAL.radius * tyreRadius,
      wireRadius: USUAL.wireRadius * tyreRadius,
      turns: USUAL_TURNS,
    },
  );
  const direction = new Vector3(...sub(moving, fixed)).normalize();
  const turn = coil.mesh.quaternion.clone().setFromUnitVectors(new Vector3(...UNIT_Z), direction);
  const seat = compose(joint.origin, { position: fixed, quaternion: turn.toArray() });
  /** 1 if the coil lengthens as the joint's coordinate grows, else -1. */
  const sense = Math.sign(dot(sub(moving, fixed), joint.axis));
  const wheel = vehicle.wheels.findIndex(({ springJoint }) => springJoint === index);

  return {
    object: coil.mesh,
    update({ links, telemetry }) {
      const slide = toInner(
        compose(links[joint.parent], joint.origin),
        links[joint.child].position,
      );
      const travel = dot(slide, joint.axis) - nominal;
      const room = travel > 0 ? joint.upper - nominal : nominal - joint.lower;
      const ownCompression = room > 0 ? (-sense * travel) / room : 0;
      const compression = telemetry.wheels[wheel]?.spring?.compression ?? ownCompression;
      place(coil.mesh, compose(links[joint.parent], seat));
      coil.set(distance(fixed, moving) + sense * travel, compression);
    },
  };
}
