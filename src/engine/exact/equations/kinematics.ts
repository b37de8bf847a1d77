// Where each body is and how it moves, relative to the root and in the root's axes. In these terms
// a hinge on the root keeps its direction, and most components are zero.

import { add, AXES, cross, dot, matrixOf, multiply, scale, sub } from '../../../trace/algebra.ts';
import { transform, ZERO, type Quaternion, type Vector } from '../../../trace/algebra.ts';
import { plus, times } from '../../../trace/arithmetic.ts';
import { doubled, halfAngle } from '../../../trace/functions.ts';
import type { Value } from '../../../trace/trace.ts';
import type { Part, Rates, Tree } from './tree.ts';

export interface PartFrame {
  /** Takes a constant vector from the link's axes to the root's. */
  readonly turn: (vector: Vector) => Vector;
  readonly rotation: Quaternion;
  /** m, from the root's centre of mass to the body's reference point, and from its parent's. */
  readonly origin: Vector;
  readonly arm: Vector;
  readonly axis: Vector;
  /** m or rad, of a slide or a hinge. */
  readonly coordinate: Value;
}

/** The motion of a body's reference point: a velocity, or an acceleration. */
export interface Twist {
  readonly linear: Vector;
  readonly angular: Vector;
}

export type Twists = ReadonlyMap<Part, Twist>;

const STILL: Twist = { linear: ZERO, angular: ZERO };

/** The velocity of the point at `offset` from the reference point. */
export function velocityAt({ linear, angular }: Twist, offset: Vector): Vector {
  return add(linear, cross(angular, offset));
}

export function accelerationAt(acceleration: Twist, velocity: Twist, offset: Vector): Vector {
  const inward = cross(velocity.angular, cross(velocity.angular, offset));
  return add(velocityAt(acceleration, offset), inward);
}

/** The rate of a hinge or a slide. */
export function jointRate(part: Part, rates: Rates): Value {
  return times(part.gearing.multiplier, rates.get(part.speeds[0]) ?? 0);
}

export class Kinematics {
  readonly tree: Tree;
  private readonly frames = new Map<Part, PartFrame>();

  constructor(tree: Tree) {
    this.tree = tree;
    for (const part of tree.parts) this.frames.set(part, this.place(part));
  }

  frame(part: Part): PartFrame {
    return this.frames.get(part)!;
  }

  /** From a body's reference point to its centre of mass. */
  centreOffset(part: Part): Vector {
    return this.frame(part).turn(part.body.centre);
  }

  centre(part: Part): Vector {
    return add(this.frame(part).origin, this.centreOffset(part));
  }

  /** The velocities that come of `rates`. Being linear, it also gives the share of q̈ in accelerations. */
  twists(rates: Rates): Twists {
    return this.descend((part, carrier) => {
      const { arm, axis } = this.frame(part);
      const linear = velocityAt(carrier, arm);
      if (part.type === 'spherical') {
        return { linear, angular: part.speeds.map((speed) => rates.get(speed) ?? 0) };
      }
      const own = scale(axis, jointRate(part, rates));
      if (part.type === 'revolute') return { linear, angular: add(carrier.angular, own) };
      return { linear: add(linear, own), angular: carrier.angular };
    });
  }

  /** The accelerations that come of `rates` staying as they are. */
  drift(rates: Rates): Twists {
    const velocities = this.twists(rates);
    return this.descend((part, carrier) => {
      const { arm, axis } = this.frame(part);
      const carrierVelocity = velocities.get(part.parent!)!;
      const linear = accelerationAt(carrier, carrierVelocity, arm);
      if (part.type === 'spherical') return { linear, angular: ZERO };
      const swing = cross(carrierVelocity.angular, scale(axis, jointRate(part, rates)));
      if (part.type === 'revolute') return { linear, angular: add(carrier.angular, swing) };
      return { linear: add(linear, scale(swing, 2)), angular: carrier.angular };
    });
  }

  private descend(next: (part: Part, carrier: Twist) => Twist): Twists {
    const twists = new Map<Part, Twist>();
    for (const part of this.tree.parts) {
      twists.set(part, part.parent ? next(part, twists.get(part.parent)!) : STILL);
    }
    return twists;
  }

  private place(part: Part): PartFrame {
    const { tree } = this;
    const unmoved = { origin: ZERO, arm: ZERO, axis: ZERO, coordinate: 0 };
    if (!part.parent) return { ...unmoved, turn: (vector) => vector, rotation: [0, 0, 0, 1] };

    const carrier = this.frame(part.parent);
    const { point, rotation: mountRotation, mount, axis: localAxis } = part.joint!;
    const arm = carrier.turn(point);
    const origin = add(carrier.origin, arm);
    if (part.type === 'spherical') {
      const rotation = tree.read('ballRotation', part.bodies, 4);
      const matrix = matrixOf(rotation);
      return { ...unmoved, origin, arm, rotation, turn: (vector) => transform(matrix, vector) };
    }

    const [leader] = tree.read('jointPosition', part.speeds[0].part.joints);
    const coordinate = plus(times(part.gearing.multiplier, leader), part.gearing.offset);
    const carrierMatrix = AXES.map(carrier.turn);
    const mounted = (vector: Vector): Vector => transform(carrierMatrix, transform(mount, vector));
    const axis = mounted(localAxis);
    if (part.type === 'prismatic') {
      const travel = scale(axis, coordinate);
      const rotation = multiply(carrier.rotation, mountRotation);
      const moved = { origin: add(origin, travel), arm: add(arm, travel) };
      return { ...moved, axis, coordinate, rotation, turn: mounted };
    }

    const half = halfAngle(coordinate);
    const { sin, cos } = doubled(half);
    const own = multiply(mountRotation, [...scale(localAxis, half.sin), half.cos]);
    // What lies along the axis does not turn: a balanced wheel needs no sine for its dynamics.
    const turn = (vector: Vector): Vector => {
      const along = scale(localAxis, dot(localAxis, vector));
      const inCarrier = add(
        transform(mount, along),
        scale(transform(mount, sub(vector, along)), cos),
        scale(transform(mount, cross(localAxis, vector)), sin),
      );
      return transform(carrierMatrix, inCarrier);
    };
    return { origin, arm, axis, coordinate, turn, rotation: multiply(carrier.rotation, own) };
  }
}
