// What a progressive spring adds to its joint's linear one.

import { max, minus, negate, product, square, times } from '../../trace/arithmetic.ts';
import { lookUp } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { Joint } from '../../model/model.ts';
import type { Table } from '../../model/suspension.ts';
import type { SpringPart } from './parts.ts';

export interface ProgressiveSpring extends Pick<SpringPart, 'joint' | 'nominal' | 'progression'> {
  /** The direction of the coordinate in which the wheel rises: 1 or -1. */
  readonly bump: number;
  readonly rest: number;
  readonly stiffness: number;
  readonly table?: Table;
}

/** `index` is the joint's place in the mechanism. */
export function progressiveSpringOf(
  part: SpringPart,
  joint: Joint,
  index: number,
): ProgressiveSpring {
  const { nominal, progression, table } = part;
  const [bump, rest] = [Math.sign(part.ratio), Number(joint.springRest)];
  return { joint: index, bump, nominal, rest, stiffness: joint.stiffness, progression, table };
}

/** N/m, the most within the joint's travel. */
export function steepestRate(
  { table, ratio, nominal, progression }: SpringPart,
  joint: Joint,
): number {
  const room = Math.abs((ratio > 0 ? joint.upper : joint.lower) - nominal);
  const slopes = table?.slice(1).map(([x, y], i) => (y - table[i][1]) / (x - table[i][0]));
  return slopes ? Math.max(...slopes) : joint.stiffness + progression * room;
}

export function progressiveEffort(spring: Given<ProgressiveSpring>, position: Value): Value {
  const { bump, table } = spring;
  if (table) {
    const squeeze = times(bump, minus(position, spring.rest));
    return times(negate(bump), minus(lookUp(table, squeeze), times(spring.stiffness, squeeze)));
  }
  const travel = max(times(bump, minus(position, spring.nominal)), 0);
  return product(-0.5, bump, spring.progression, square(travel));
}
