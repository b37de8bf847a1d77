// A progressive rubber stop in front of a hard limit. Its loss is in proportion to its elastic force
// (Hunt and Crossley's law), so the force starts from zero however hard it is hit.

import { max, min, minus, negate, over, plus, product, square } from '../../trace/arithmetic.ts';
import { times } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { Joint } from '../../model/model.ts';
import { STOP_LINEAR_SHARE, type StopSettings } from '../../model/settings.ts';
import type { JointMotion } from '../step.ts';

/** s. Closing at one length of the stop in this time doubles its force. */
export const LOSS_TIME = 0.01;

export interface Stop extends Pick<StopSettings, 'joint' | 'length' | 'force'> {
  /** The direction of the coordinate that squeezes it, 1 or -1, and the coordinate at which it touches. */
  readonly inward: number;
  readonly touch: number;
  readonly mostDamping: number;
}

/** `index` is the joint's place in the mechanism. */
export function stopOf(
  settings: StopSettings,
  joint: Joint,
  index: number,
  mostDamping: number,
): Stop {
  const { limit, length, force } = settings;
  const inward = limit === 'upper' ? 1 : -1;
  const touch = joint[limit] - inward * length;
  return { joint: index, inward, touch, length, force, mostDamping };
}

export function stopEffort(stop: Given<Stop>, { position, rate }: JointMotion): Value {
  const { inward, touch, length, force } = stop;
  const strain = max(times(over(inward, length), minus(position, touch)), 0);
  const hardening = plus(STOP_LINEAR_SHARE, times(1 - STOP_LINEAR_SHARE, square(strain)));
  const elastic = product(force, strain, hardening);
  const damping = min(times(elastic, over(LOSS_TIME, length)), stop.mostDamping);
  return times(negate(inward), max(plus(elastic, product(inward, rate, damping)), 0));
}
