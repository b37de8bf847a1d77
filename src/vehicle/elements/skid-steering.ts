// The transmission of a vehicle that turns by its wheels' speeds. It gears every tread to their mean
// speed: faster by the steering input on the right, and slower on the left. Its forces at the treads
// add up to nothing, so that drive and brakes alone set the speed.

import { approach, minus, negate, over, plus, product, select } from '../../trace/arithmetic.ts';
import { times, total, within } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { Commands } from '../input.ts';
import type { Corner, Step } from '../step.ts';
import { LOCK_TO_LOCK_TIME } from './steering.ts';

/** rad/s and damping ratio at which the lightest wheel rings against the gearing. */
export const GEARING_FREQUENCY = 200;
export const GEARING_DAMPING_RATIO = 0.7;

export interface SkidFigures {
  /** kg, the least of the geared wheels' inertias over their radii squared. */
  readonly mass: number;
  /** N, the most that the gearing passes to one tread. */
  readonly force: number;
}

export function addSkidSteering(step: Step, skid: Given<SkidFigures>, commands: Commands): void {
  const { car, timeStep } = step;
  const geared = step.corners.filter(({ castor }) => !castor);
  const count = total(geared, () => 1);
  const meanOf = (read: (corner: Corner, index: number) => Value): Value =>
    over(total(geared, read), count);
  const wanted = select(commands.handsOff, 0, commands.steer);
  car.steerTarget = approach(car.steerTarget, wanted, (2 * timeStep) / LOCK_TO_LOCK_TIME);
  const speed = meanOf(({ spin, radius }) => times(spin, radius));

  const stiffness = times(skid.mass, GEARING_FREQUENCY * GEARING_FREQUENCY);
  const damping = times(skid.mass, 2 * GEARING_DAMPING_RATIO * GEARING_FREQUENCY);
  const forces = geared.map(({ spin, radius, spread, state }) => {
    const target = times(speed, plus(1, times(car.steerTarget, spread)));
    const excess = minus(times(spin, radius), target);
    const lead = plus(state.treadLead, times(excess, timeStep));
    state.treadLead = within(lead, over(skid.force, stiffness));
    const holding = plus(times(stiffness, state.treadLead), times(damping, excess));
    return negate(within(holding, skid.force));
  });
  const meanForce = meanOf((_, i) => forces[i]);
  geared.forEach(({ joint, forward, radius }, i) => {
    step.addEffort(joint, product(forward, radius, minus(forces[i], meanForce)));
  });
}
