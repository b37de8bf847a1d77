// What is noted after each step: time, distance, the widest gap in a loop, and whether all is sane.

import { length } from '../trace/algebra.ts';
import { abs, and, less, max, plus, select, sum, swapLanes, times } from '../trace/arithmetic.ts';
import { total } from '../trace/arithmetic.ts';
import type { Lanes, Value } from '../trace/trace.ts';
import type { Model } from '../model/model.ts';
import type { Step } from './step.ts';

/** m/s or rad/s that no joint of a vehicle reaches; the angle of a faster one cannot be followed. */
export const WILD_RATE = 2500;

/** m, a loop that stands this far open has come apart. */
export const WILD_GAP = 0.1;

function inPairs(indices: readonly number[]): { lanes: Lanes }[] {
  return indices.flatMap((_, i) => (i % 2 === 0 ? { lanes: indices.slice(i, i + 2) } : []));
}

function sizeOf(vector: readonly Value[]): Value {
  return sum(vector.map(abs));
}

export function tally(step: Step, { joints, closures }: Model): void {
  const { car } = step;
  const { rootVelocity, rootSpin } = step.at({ rootVelocity: 3, rootSpin: 3 });
  const gaps = inPairs([...closures.keys()]).map(
    ({ lanes }) => step.at({ closureGaps: 1 } as const, lanes).closureGaps,
  );
  const widest = max(0, ...gaps);
  car.steps = plus(car.steps, 1);
  car.distance = plus(car.distance, times(length(rootVelocity), step.timeStep));
  car.loopError = max(widest, swapLanes(widest));
  car.maxLoopError = max(car.maxLoopError, car.loopError);

  const balls = joints.flatMap(({ type, child }) => (type === 'spherical' ? child : []));
  const rates = sum([
    total(inPairs([...joints.keys()]), ({ lanes }) => abs(step.joint(lanes).rate)),
    total(inPairs(balls), ({ lanes }) => sizeOf(step.at({ ballSpin: 3 }, lanes).ballSpin)),
    sizeOf([...rootVelocity, ...rootSpin]),
  ]);
  car.wild = select(and(less(rates, WILD_RATE), less(car.loopError, WILD_GAP)), 0, 1);
}
