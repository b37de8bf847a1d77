// Holds each wheel's slip just short of its peak, by PI control of the pedal's torque on it.

import { abs, and, clamp, eachOf, less, min, minus, negate, not } from '../../trace/arithmetic.ts';
import { over, plus, select, times } from '../../trace/arithmetic.ts';
import type { Value } from '../../trace/trace.ts';
import type { Commands } from '../input.ts';
import type { Step } from '../step.ts';
import { isOn, noteAssist } from './status.ts';

/** rad/s, of the critically damped loop round a wheel's slip. */
export const ABS_BANDWIDTH = 50;
/** Below this fraction of a walking speed the wheels may lock, so that the car stops and stays. */
const CUT_OUT = 0.5;

/** `asked` is the pedal's N·m on each corner. `leastShare` is the least part of it that is left. */
export function relieveBrakes(
  step: Step,
  commands: Commands,
  asked: readonly Value[],
): { torques: Value[]; leastShare: Value } {
  const { speed } = step.chassis;
  const { walkingSpeed } = step.read(step.figures.assists!);
  const on = isOn(step, commands, 'abs');
  const acts = and(on, not(less(abs(speed), times(CUT_OUT, walkingSpeed))));
  const torques = step.corners.map(({ state, inertia, radius, brakingSlip }, i) => {
    // N·m·s of the wheel's momentum that it lacks.
    const lag = negate(plus(times(state.slipRatio, speed), times(brakingSlip, abs(speed))));
    const excess = times(over(inertia, radius), lag);
    const gain = ABS_BANDWIDTH * ABS_BANDWIDTH * step.timeStep;
    const relief = plus(state.brakeRelief, times(gain, excess));
    state.brakeRelief = select(acts, clamp(relief, 0, asked[i]));
    const left = minus(minus(asked[i], state.brakeRelief), times(2 * ABS_BANDWIDTH, excess));
    return select(acts, clamp(left, 0, asked[i]), asked[i]);
  });
  const shares = eachOf(step.corners, (_, i) =>
    select(less(torques[i], asked[i]), over(torques[i], asked[i]), 1),
  );
  const leastShare = min(...shares);
  noteAssist(step, 'abs', on, less(leastShare, 1));
  return { torques, leastShare };
}
