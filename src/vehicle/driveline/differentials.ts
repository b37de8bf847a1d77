// What a differential does beyond sharing out its input: friction between its two sides. The torque
// of that coupling is the second side's less the first's, and its slip is half their difference.

import { and, isPositive, minus, negate, plus, product, select } from '../../trace/arithmetic.ts';
import { times, total } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import { sum } from '../../math/scalar.ts';
import type { DifferentialParameters, DrivelineParameters } from '../../model/power-settings.ts';
import { freesRearAxle } from '../elements/brakes.ts';
import type { Commands } from '../input.ts';
import { LOCK } from '../state.ts';
import type { Step } from '../step.ts';
import type { WheelFigures } from '../wheel-figures.ts';
import { couple } from './coupling.ts';

/** N·m: more than any shaft could carry. */
const LOCKED = 1e15;

export interface Lock extends Omit<DifferentialParameters, 'type'> {
  /** True if its two sides are axles, of which the second is the one with the handbrake. */
  readonly feedsRear: boolean;
  /** kg·m², that its coupling meets. */
  readonly inertia: number;
}

type Shaft = Pick<WheelFigures, 'axle' | 'share' | 'inertia' | 'handbraked'> & { left: boolean };

/**
 * Those between axles come first, since they decide each axle's input. Open ones need none. Each has
 * the part that every wheel's spin has in its slip.
 */
export function locksOf(
  { frontDifferential, centreDifferential, rearDifferential }: DrivelineParameters,
  shafts: readonly Shaft[],
): { locks: Lock[]; weights: number[][] } {
  const driven = shafts.filter(({ share }) => share > 0);
  const axles = [...new Set(driven.map(({ axle }) => axle))].map((axle) =>
    driven.filter((shaft) => shaft.axle === axle),
  );
  const between = axles.slice(1).map((axle, i) => {
    return { sides: [axles[i], axle], feedsRear: axle[0].handbraked, ...centreDifferential };
  });
  const across = axles.map((axle) => ({
    sides: [true, false].map((left) => axle.filter((shaft) => shaft.left === left)),
    ...(axle[0].axle === 0 ? frontDifferential : rearDifferential),
    feedsRear: false,
  }));
  const locking = [...between, ...across].filter(
    ({ type, sides }) => type !== 'open' && sides.every((side) => side.length > 0),
  );
  const partIn = (side: Shaft[], shaft: Shaft): number =>
    side.includes(shaft) ? 0.5 / side.length : 0;
  const weights = locking.map(({ sides: [first, second] }) =>
    shafts.map((shaft) => partIn(first, shaft) - partIn(second, shaft)),
  );
  const locks = locking.map(({ type, preload, powerLock, coastLock, feedsRear }, k) => {
    const inertia = 1 / sum(weights[k].map((weight, i) => (weight * weight) / shafts[i].inertia));
    return {
      preload: type === 'locked' ? LOCKED : preload,
      inertia,
      feedsRear,
      powerLock,
      coastLock,
    };
  });
  return { locks, weights };
}

/** Moves some of the corners' `torques` from one side of each differential to the other. */
export function lockDifferentials(
  step: Step,
  locks: readonly Given<Lock>[],
  commands: Commands,
  spins: readonly Value[],
  open: readonly Value[],
): readonly Value[] {
  const { car, corners, timeStep } = step;
  return locks.reduce((torques, lock, k) => {
    const state = step.at(LOCK, [k]);
    const input = total(corners, ({ locks: own }, i) => times(own[k].member, torques[i]));
    const slip = total(corners, ({ locks: own }, i) => times(own[k].weight, spins[i]));
    const forward = select(commands.reverse, negate(input), input);
    const locking = select(isPositive(forward), lock.powerLock, negate(lock.coastLock));
    const isFreed = and(lock.feedsRear, freesRearAxle(commands));
    const capacity = select(isFreed, 0, plus(lock.preload, times(locking, forward)));
    const coupling = { slip, capacity, inertia: lock.inertia, windUp: state.lockWindUp };
    const { torque, windUp } = couple(coupling, timeStep);
    state.lockWindUp = windUp;
    car.differentialHeat = plus(car.differentialHeat, product(torque, slip, timeStep));
    return corners.map(({ locks: own }, i) => minus(torques[i], times(own[k].weight, torque)));
  }, open);
}
