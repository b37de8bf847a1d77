// The car's weight, springs, dampers and inertia, as generalised forces and matrices.

import { Matrix } from 'ml-matrix';
import { Quaternion } from 'three';
import type { Car } from './car.ts';
import { AXES, GRAVITY, rotationVector, spinMomentum, UP } from './frames.ts';
import { accumulate, type Posture, type Row } from './posture.ts';
import { addBars, addProgression } from './suspension.ts';
import { footprintOf } from './wheel.ts';

function addJointSprings(total: Row, posture: Posture): void {
  posture.model.joints.forEach(({ type, stiffness, springRest }, joint) => {
    if (type === 'fixed' || stiffness === 0) return;
    const position = posture.positions[joint];
    if (typeof position === 'number') {
      const rest = springRest as number;
      accumulate(total, posture.jointRow(joint), -stiffness * (position - rest));
      return;
    }
    const rest = typeof springRest === 'number' ? new Quaternion() : new Quaternion(...springRest);
    const twist = rotationVector(rest.conjugate().multiply(position)).toArray();
    twist.forEach((angle, axis) => {
      accumulate(total, posture.jointRow(joint, axis), -stiffness * angle);
    });
  });
}

/**
 * Gravity, the joints' springs and the tyres' loads, on level ground without friction. A tyre that
 * is clear of the ground is pulled towards it, which lets Newton's method find the contact.
 */
export function staticForces(car: Car, posture: Posture): Row {
  const total = posture.zeroRow();
  car.model.links.forEach((link, index) => {
    const centre = posture.frames[index].point(link.com);
    accumulate(total, posture.pointRow(index, centre, UP), -link.mass * GRAVITY);
  });
  addJointSprings(total, posture);
  addProgression(total, car, posture);
  addBars(total, car, posture);
  for (const wheel of car.vehicle.wheels) {
    const { deflection, point } = footprintOf(wheel, posture.frames);
    const load = wheel.tyre.radialStiffness * deflection;
    accumulate(total, posture.pointRow(wheel.link, point, UP), load);
  }
  return total;
}

/** A sum of terms `weight · aᵀ b`, for rows a and b over a posture's freedoms. */
export class QuadraticForm {
  private readonly entries: Row[];

  constructor(posture: Posture) {
    this.entries = posture.zeroRow().map(() => posture.zeroRow());
  }

  add(weight: number, a: Row, b: Row = a): void {
    a.forEach((value, i) => {
      if (value !== 0) accumulate(this.entries[i], b, weight * value);
    });
  }

  /** The form's matrix over the motions that are the columns of `basis`. */
  over(basis: Matrix): Matrix {
    return basis.transpose().mmul(new Matrix(this.entries)).mmul(basis);
  }
}

/** Twice the kinetic energy of every link. */
export function inertiaOf(posture: Posture): QuadraticForm {
  const form = new QuadraticForm(posture);
  posture.model.links.forEach((link, index) => {
    const frame = posture.frames[index];
    for (const axis of AXES) {
      form.add(link.mass, posture.pointRow(index, frame.point(link.com), axis));
      const momentum = spinMomentum(link, frame.rotation, axis);
      form.add(1, posture.turnRow(index, axis), posture.turnRow(index, momentum));
    }
  });
  return form;
}

/** The dampers of the joints, and of tyres that grip the ground. */
export function dampingOf(car: Car, posture: Posture): QuadraticForm {
  const form = new QuadraticForm(posture);
  car.model.joints.forEach(({ type, damping }, joint) => {
    if (type === 'fixed') return;
    const axes = type === 'spherical' ? [0, 1, 2] : [0];
    for (const axis of axes) form.add(damping, posture.jointRow(joint, axis));
  });
  for (const wheel of car.vehicle.wheels) {
    const { point, forward, left } = footprintOf(wheel, posture.frames);
    form.add(wheel.tyre.radialDamping, posture.pointRow(wheel.link, point, UP));
    form.add(wheel.tyre.lateralDamping, posture.pointRow(wheel.link, point, left));
    form.add(wheel.tyre.longitudinalDamping, posture.pointRow(wheel.link, point, forward));
  }
  return form;
}

/** The stiffness that gripping tyres add: their treads stay put as the wheels scrub sideways. */
export function scrubOf(car: Car, posture: Posture): QuadraticForm {
  const form = new QuadraticForm(posture);
  for (const wheel of car.vehicle.wheels) {
    const { point, forward, left } = footprintOf(wheel, posture.frames);
    form.add(wheel.tyre.lateralStiffness, posture.pointRow(wheel.link, point, left));
    form.add(wheel.tyre.longitudinalStiffness, posture.pointRow(wheel.link, point, forward));
  }
  return form;
}
