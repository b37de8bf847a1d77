// Rigid frames on three.js's maths, so that the references share no arithmetic with the product.

import { Matrix3, Quaternion, Vector3 } from 'three';
import type { Link, Pose } from '../../src/index.ts';

type Triple = readonly [number, number, number];

/** m/s² */
export const GRAVITY = 9.81;

export const FORWARD: Readonly<Vector3> = new Vector3(1, 0, 0);
const LEFT: Readonly<Vector3> = new Vector3(0, 1, 0);
export const UP: Readonly<Vector3> = new Vector3(0, 0, 1);
export const AXES = [FORWARD, LEFT, UP];

/** The rotation by `turn`'s length, in rad, about its direction. */
export function rotationBy(turn: Vector3): Quaternion {
  return new Quaternion().setFromAxisAngle(turn.clone().normalize(), turn.length());
}

/** The inverse of `rotationBy`, the short way round. */
export function rotationVector(rotation: Quaternion): Vector3 {
  const axis = new Vector3(rotation.x, rotation.y, rotation.z);
  const angle = 2 * Math.atan2(axis.length(), Math.abs(rotation.w));
  return axis.setLength(rotation.w < 0 ? -angle : angle);
}

/** An inner frame placed in an outer one. Its methods return new objects. */
export class Frame {
  readonly origin: Vector3;
  readonly rotation: Quaternion;

  constructor(origin = new Vector3(), rotation = new Quaternion()) {
    this.origin = origin;
    this.rotation = rotation;
  }

  static of(pose: Pose): Frame {
    return new Frame(new Vector3(...pose.position), new Quaternion(...pose.quaternion).normalize());
  }

  /** An inner direction, in the outer frame. */
  direction(inner: Triple | Vector3): Vector3 {
    const [x, y, z] = inner;
    return new Vector3(x, y, z).applyQuaternion(this.rotation);
  }

  /** An inner point, in the outer frame. */
  point(inner: Triple | Vector3): Vector3 {
    return this.direction(inner).add(this.origin);
  }

  /** A frame that is given in the inner frame, in the outer frame. */
  carry(inner: Frame): Frame {
    return new Frame(this.point(inner.origin), this.rotation.clone().multiply(inner.rotation));
  }

  inverse(): Frame {
    const rotation = this.rotation.clone().conjugate();
    return new Frame(this.origin.clone().negate().applyQuaternion(rotation), rotation);
  }
}

/** kg·m²/s about the link's centre of mass. It and `spin` (rad/s) are in the outer frame. */
export function spinMomentum(link: Link, rotation: Quaternion, spin: Vector3): Vector3 {
  // The tensor is symmetric, so its rows serve as columns.
  const inertia = new Matrix3().fromArray(link.inertia.flat());
  const innerSpin = spin.clone().applyQuaternion(rotation.clone().conjugate());
  return innerSpin.applyMatrix3(inertia).applyQuaternion(rotation);
}

/** kg */
export function totalMass(links: readonly Link[]): number {
  return links.reduce((mass, link) => mass + link.mass, 0);
}

export function centreOfMass(links: readonly Link[], frames: readonly Frame[]): Vector3 {
  const moment = new Vector3();
  links.forEach((link, i) => moment.addScaledVector(frames[i].point(link.com), link.mass));
  return moment.divideScalar(totalMass(links));
}
