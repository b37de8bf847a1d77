// Holds the driven wheels' mean slip down, by PI control of the throttle. It reads the hubs, so it
// also acts in the air.

import { clamp, isPositive, less, max, minus, plus, product } from '../../trace/arithmetic.ts';
import { select, times, total } from '../../trace/arithmetic.ts';
import { hypot } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { Commands } from '../input.ts';
import type { Step } from '../step.ts';
import type { AssistFigures } from './figures.ts';
import { isOn, noteAssist } from './status.ts';

/** rad/s, of the critically damped loop round the wheels' slip. */
const BANDWIDTH = 12;
/** Below this many walking speeds, the slip that is allowed is a speed and not a ratio. */
const LAUNCH_SPEED = 2.5;
/** The slip ratio that is allowed on soil, which pulls little until it has been sheared a long way. */
const SOIL_SLIP = 0.6;

/** Returns the throttle that is left. */
export function controlTraction(
  step: Step,
  figures: Given<AssistFigures>,
  commands: Commands,
): Value {
  const { car, corners, chassis } = step;
  const treadSpeed = total(corners, ({ share, loadedRadius, spin }) =>
    product(share, loadedRadius, spin),
  );
  // A car that slides sideways, or rolls the wrong way, may still pull itself straight.
  const travel = hypot(chassis.speed, chassis.sideSpeed);
  const inSoil = isPositive(total(corners, ({ state }) => state.inSoil));
  const slip = select(inSoil, max(figures.drivingSlip, SOIL_SLIP), figures.drivingSlip);
  const allowed = plus(travel, times(slip, max(travel, times(LAUNCH_SPEED, figures.walkingSpeed))));
  const sense = select(commands.reverse, -1, 1);
  const excess = times(figures.sluggishness, minus(times(sense, treadSpeed), allowed));

  const on = isOn(step, commands, 'tractionControl');
  const asked = commands.throttle;
  const relief = plus(car.throttleRelief, times(BANDWIDTH * BANDWIDTH * step.timeStep, excess));
  car.throttleRelief = select(on, clamp(relief, 0, asked));
  const proportional = times(2 * BANDWIDTH, excess);
  const left = clamp(minus(minus(asked, car.throttleRelief), proportional), 0, asked);
  noteAssist(step, 'tractionControl', on, less(left, asked));
  return select(on, left, asked);
}
