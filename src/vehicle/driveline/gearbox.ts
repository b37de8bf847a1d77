// Chooses the gear and times the shift.

import { and, clamp, equal, isPositive, lerp, less, max, min } from '../../trace/arithmetic.ts';
import { minus, not, or, over, plus, select, sum, times } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Condition, Value } from '../../trace/trace.ts';
import { AUTOMATIC, type Commands } from '../input.ts';
import type { CarState } from '../step.ts';

const REVERSE = -1;

/** Fractions of the rev limit at which it shifts up, when driven gently and when flat out. */
const GENTLE_UPSHIFT = 0.6;
const EAGER_UPSHIFT = 0.97;
/** It shifts down if the engine would then be below this fraction of the speed for shifting up. */
const DOWNSHIFT = 0.8;
/** It shifts up only if the road's speed is this much of the wheels', and so not for wheelspin. */
const LEAST_TRACTION = 0.75;
/** s that eagerness takes to rise, and to fade. */
const EAGER_TIME = 0.3;
const CALM_TIME = 4;
/** s that the clutch takes to close after a shift, and that a gear is then kept at the least. */
const CLOSING_TIME = 0.15;
const HOLD_TIME = 0.4;

export interface Gearbox {
  /** Engine speed over wheel speed: in each forward gear, descending, and in reverse. */
  readonly ratios: readonly number[];
  readonly reverseRatio: number;
  readonly shiftTime: number;
  /** 1 if it stays in its gear until the input names another. */
  readonly manual: number;
  /** rad/s, the rev limit. */
  readonly limitSpeed: number;
  /** True for a motor's, which has one gear for both directions. */
  readonly fixed: boolean;
}

/** rad/s forward: of the driven wheels, and what that would be if they did not slip. */
export interface Speeds {
  readonly wheels: Value;
  readonly road: Value;
}

export function ratioIn({ ratios, reverseRatio }: Given<Gearbox>, gear: Value): Value {
  return ratios.reduce(
    (lower, ratio, i) => select(less(i + 0.5, gear), ratio, lower),
    reverseRatio,
  );
}

/** The lowest gear in which wheels at `speed` turn the engine no faster than `most`, or else the top one. */
function lowestGear({ ratios }: Given<Gearbox>, speed: Value, most: Value): Value {
  const tooLow = ratios.slice(0, -1).map((ratio) => select(less(most, times(speed, ratio)), 1));
  return sum([1, ...tooLow]);
}

/** Takes the gear that suits the wheels' speed, at once. */
export function startGearbox(box: Given<Gearbox>, car: CarState, speeds: Speeds): void {
  const forward = lowestGear(box, speeds.wheels, times(DOWNSHIFT, box.limitSpeed));
  car.gear = select(less(speeds.wheels, 0), REVERSE, forward);
  car.freshGear = 1;
  car.sinceShift = plus(box.shiftTime, HOLD_TIME);
  car.eagerness = select(less(1, car.gear), 1);
}

function chooseGear(box: Given<Gearbox>, car: CarState, commands: Commands, speeds: Speeds): Value {
  const { gear } = car;
  const top = box.ratios.length;
  const fastest = max(speeds.wheels, speeds.road);
  const reversing = equal(gear, REVERSE);
  // A gear that would over-rev the engine has to wait until the car has slowed.
  const safe = min(lowestGear(box, fastest, box.limitSpeed), select(reversing, top, gear));
  const named = max(min(commands.gear, top), safe);

  const upshift = times(box.limitSpeed, lerp(GENTLE_UPSHIFT, EAGER_UPSHIFT, car.eagerness));
  const gripping = min(speeds.wheels, over(speeds.road, LEAST_TRACTION));
  const rises = and(less(gear, top), less(upshift, times(gripping, ratioIn(box, gear))));
  const lower = min(gear, lowestGear(box, fastest, times(DOWNSHIFT, upshift)));
  const isManual = and(isPositive(box.manual), not(equal(commands.gear, AUTOMATIC)));
  const isKept = or(isManual, less(car.sinceShift, plus(box.shiftTime, HOLD_TIME)));
  const automatic = select(isKept, gear, select(rises, plus(gear, 1), lower));
  const forward = select(or(isPositive(commands.gear), reversing), named, automatic);
  return select(commands.reverse, REVERSE, forward);
}

/** `engagement` is how far the shift lets the clutch close: 0 during the gap, and 1 once it is over. */
export function shift(
  box: Given<Gearbox>,
  car: CarState,
  commands: Commands,
  speeds: Speeds,
  timeStep: number,
): { shifting: Condition; engagement: Value } {
  const calmer = minus(car.eagerness, timeStep / CALM_TIME);
  const demand = max(commands.throttle, commands.brake);
  car.eagerness = clamp(demand, calmer, plus(calmer, timeStep / EAGER_TIME));
  car.sinceShift = plus(car.sinceShift, timeStep);
  const gear = chooseGear(box, car, commands, speeds);
  const isSeamless = or(box.fixed, isPositive(car.freshGear), equal(gear, car.gear));
  car.sinceShift = select(isSeamless, car.sinceShift);
  car.gear = gear;
  car.freshGear = 0;
  return {
    shifting: less(car.sinceShift, box.shiftTime),
    engagement: clamp(over(minus(car.sinceShift, box.shiftTime), CLOSING_TIME), 0, 1),
  };
}
