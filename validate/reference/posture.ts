// Forward kinematics and Jacobians of a model's tree, with a floating base.

import { Quaternion, Vector3 } from 'three';
import type { Joint, Model } from '../../src/index.ts';
import { AXES, Frame, rotationBy } from './frames.ts';

/** One number for each freedom: a row of a Jacobian, a generalised force or a displacement. */
export type Row = number[];

/** rad or m; a rotation on a spherical joint. */
export type Position = number | Quaternion;

/** At unit rate, a freedom moves the world point p at `linear + angular × p`. */
interface Freedom {
  readonly linear: Vector3;
  readonly angular: Vector3;
}

function sliding(direction: Vector3): Freedom {
  return { linear: direction, angular: new Vector3() };
}

function turning(axis: Vector3, through: Vector3): Freedom {
  return { linear: through.clone().cross(axis), angular: axis };
}

function jointMotion(joint: Joint, position: Position): Frame {
  if (typeof position !== 'number') return new Frame(new Vector3(), position);
  const travel = new Vector3(...joint.axis).multiplyScalar(position);
  return joint.type === 'prismatic'
    ? new Frame(travel)
    : new Frame(new Vector3(), rotationBy(travel));
}

function jointFreedoms(joint: Joint, child: Frame): Freedom[] {
  switch (joint.type) {
    case 'fixed':
      return [];
    case 'prismatic':
      return [sliding(child.direction(joint.axis))];
    case 'revolute':
      return [turning(child.direction(joint.axis), child.origin)];
    case 'spherical':
      return AXES.map((axis) => turning(child.direction(axis), child.origin));
  }
}

/** Adds `factor · row` to `total`, and returns `total`. */
export function accumulate(total: Row, row: Row, factor: number): Row {
  for (let i = 0; i < total.length; i++) total[i] += factor * row[i];
  return total;
}

/**
 * The tree in one position. Its freedoms are the base's three translations and three rotations in
 * world axes, then each joint's; a spherical joint turns about its child's three axes.
 */
export class Posture {
  readonly model: Model;
  readonly positions: readonly Position[];
  /** Each link in the world. */
  readonly frames: Frame[];
  /** For each joint, the index of its first freedom. */
  private readonly firstFreedom: number[] = [];
  private readonly freedoms: Freedom[];
  /** For each link, the indices of the freedoms that move it. */
  private readonly movers: number[][];

  constructor(model: Model, base: Frame, positions: readonly Position[]) {
    this.model = model;
    this.positions = positions;
    this.frames = [base];
    this.freedoms = [...AXES.map(sliding), ...AXES.map((axis) => turning(axis, base.origin))];
    this.movers = [[...this.freedoms.keys()]];
    model.joints.forEach((joint, index) => {
      const mount = this.frames[joint.parent].carry(Frame.of(joint.origin));
      const child = mount.carry(jointMotion(joint, positions[index]));
      const own = jointFreedoms(joint, child);
      const first = this.freedoms.length;
      this.frames.push(child);
      this.firstFreedom.push(first);
      this.freedoms.push(...own);
      this.movers.push([...this.movers[joint.parent], ...own.map((_, i) => first + i)]);
    });
  }

  static nominal(model: Model, base: Frame): Posture {
    const positions = model.nominal.coordinates.map((coordinate) =>
      typeof coordinate === 'number' ? coordinate : new Quaternion(...coordinate).normalize(),
    );
    return new Posture(model, base, positions);
  }

  /** The position of a hinge or a slide. */
  coordinate(joint: number): number {
    return this.positions[joint] as number;
  }

  zeroRow(): Row {
    return this.freedoms.map(() => 0);
  }

  /** The rate of a joint; `axis` picks one of a spherical joint's three. */
  jointRow(joint: number, axis = 0): Row {
    const row = this.zeroRow();
    row[this.firstFreedom[joint] + axis] = 1;
    return row;
  }

  /** The speed along `direction` of the link's material at the world point `point`. */
  pointRow(link: number, point: Vector3, direction: Vector3): Row {
    const row = this.zeroRow();
    const moment = point.clone().cross(direction);
    for (const i of this.movers[link]) {
      row[i] = this.freedoms[i].linear.dot(direction) + this.freedoms[i].angular.dot(moment);
    }
    return row;
  }

  /** The link's angular velocity about the world direction `axis`. */
  turnRow(link: number, axis: Vector3): Row {
    const row = this.zeroRow();
    for (const i of this.movers[link]) row[i] = this.freedoms[i].angular.dot(axis);
    return row;
  }

  /** The posture after a displacement of `factor · step`. */
  moved(step: Row, factor: number): Posture {
    const triple = (at: number): Vector3 =>
      new Vector3().fromArray(step, at).multiplyScalar(factor);
    const { origin, rotation } = this.frames[0];
    const base = new Frame(triple(0).add(origin), rotationBy(triple(3)).multiply(rotation));
    const positions = this.positions.map((position, joint): Position => {
      const at = this.firstFreedom[joint];
      if (typeof position !== 'number') return position.clone().multiply(rotationBy(triple(at)));
      return this.model.joints[joint].type === 'fixed' ? 0 : position + factor * step[at];
    });
    return new Posture(this.model, base, positions);
  }
}
