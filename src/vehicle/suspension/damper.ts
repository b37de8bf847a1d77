// What a damper's curve adds to its joint's linear damping.

import { minus, negate, times } from '../../trace/arithmetic.ts';
import { lookUp } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { Joint } from '../../model/model.ts';
import type { Table } from '../../model/suspension.ts';
import type { DamperPart } from './parts.ts';

export interface Damper {
  readonly joint: number;
  /** The direction of the coordinate in which the wheel rises: 1 or -1. */
  readonly bump: number;
  readonly damping: number;
  readonly table: Table;
}

/** `index` is the joint's place in the mechanism. */
export function damperOf({ table, ratio }: DamperPart, { damping }: Joint, index: number): Damper {
  // A curve that falls at its end is held level beyond it, or it would come to push.
  const [first, last] = [table[0], table.at(-1)!];
  const before: Table = first[1] > table[1][1] ? [[2 * first[0], first[1]]] : [];
  const after: Table = last[1] < table.at(-2)![1] ? [[2 * last[0], last[1]]] : [];
  return { joint: index, bump: Math.sign(ratio), damping, table: [...before, ...table, ...after] };
}

/** N·s/m. Force over speed decides whether a step overshoots; a noisy table's slopes do not. */
export function strongestRate({ table }: DamperPart): number {
  return table.reduce((most, [x, y]) => (x === 0 ? most : Math.max(most, y / x)), 0);
}

export function damperEffort({ bump, damping, table }: Given<Damper>, rate: Value): Value {
  const speed = times(bump, rate);
  return times(negate(bump), minus(lookUp(table, speed), times(damping, speed)));
}
