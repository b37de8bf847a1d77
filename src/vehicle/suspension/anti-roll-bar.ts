// An anti-roll bar between two wheels' spring joints. It stores ½ · stiffness · roll².

import { minus, negate, plus, product, times } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { BarPart, Seat } from './parts.ts';

type Lift = Pick<Seat, 'nominal' | 'ratio' | 'curve'>;

/** The end of a bar that is on `joint`. Its other end is on `partner`. */
export interface BarEnd extends Lift {
  readonly joint: number;
  readonly partner: number;
  readonly other: Lift;
  /** N at the wheel for each m that it is above the other. */
  readonly wheelRate: number;
}

/** `jointIndex` gives each joint's place in the mechanism. */
export function barEndsOf(bar: BarPart, jointIndex: readonly number[]): BarEnd[] {
  const seats = [bar.left, bar.right];
  const joints = seats.map(({ joint }) => jointIndex[joint]);
  const lifts = seats.map(({ nominal, ratio, curve }) => ({ nominal, ratio, curve }));
  const wheelRate = bar.stiffness / (bar.track * bar.track);
  return lifts.map((own, i) => {
    return { joint: joints[i], partner: joints[1 - i], ...own, other: lifts[1 - i], wheelRate };
  });
}

/** m that a joint has lifted its wheel. */
function rise({ nominal, ratio, curve }: Given<Lift>, position: Value): Value {
  const travel = minus(position, nominal);
  return times(travel, plus(ratio, times(curve, travel)));
}

export function barEffort(end: Given<BarEnd>, position: Value, otherPosition: Value): Value {
  const above = minus(rise(end, position), rise(end.other, otherPosition));
  const leverage = plus(end.ratio, product(2, end.curve, minus(position, end.nominal)));
  return product(negate(end.wheelRate), above, leverage);
}
