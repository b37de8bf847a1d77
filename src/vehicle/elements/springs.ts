// The linear springs and dampers that a URDF gives its joints.

import type { BodyMotion } from '../../engine/state.ts';
import { conjugate, length, multiply, scale, sub, type Vector } from '../../trace/algebra.ts';
import { abs, less, max, minus, negate, over, plus, product } from '../../trace/arithmetic.ts';
import { select, times } from '../../trace/arithmetic.ts';
import { atan, TINY } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import * as quat from '../../math/quat.ts';
import type { Joint } from '../../model/model.ts';
import type { JointMotion } from '../step.ts';

export interface Spring {
  readonly joint: number;
  readonly stiffness: number;
  readonly rest: number;
  /** 0 if it is left to the engine. */
  readonly damping: number;
}

/** That of a spherical joint is alike about every axis. */
export interface BallSpring {
  readonly parent: number;
  readonly body: number;
  readonly stiffness: number;
  /** The child's rotation in the parent at which it is relaxed. */
  readonly rest: readonly number[];
  readonly damping: number;
}

export function ballSpringOf(joint: Joint, damping: number): BallSpring {
  const { parent, child, stiffness, origin, springRest } = joint;
  const rest = typeof springRest === 'number' ? quat.NO_ROTATION : springRest;
  return { parent, body: child, stiffness, rest: quat.multiply(origin.quaternion, rest), damping };
}

export function springEffort(spring: Given<Spring>, { position, rate }: JointMotion): Value {
  const { stiffness, rest, damping } = spring;
  return negate(plus(times(stiffness, minus(position, rest)), times(damping, rate)));
}

type Turning = Pick<BodyMotion, 'rotation' | 'angularVelocity'>;

/** N·m on the child: -stiffness · angle about the axis of its shortest turn from rest, and the damper's. */
export function ballTorque(spring: Given<BallSpring>, parent: Turning, child: Turning): Vector {
  const [x, y, z, w] = multiply(child.rotation, conjugate(multiply(parent.rotation, spring.rest)));
  const halfSine = length([x, y, z]);
  const halfAngle = over(atan(halfSine, abs(w)), max(halfSine, TINY));
  const elastic = scale([x, y, z], product(select(less(w, 0), 2, -2), spring.stiffness, halfAngle));
  return sub(elastic, scale(sub(child.angularVelocity, parent.angularVelocity), spring.damping));
}
