// Countersteer and the steering limit, for a car that is going forward and steers at the front.

import { and, clamp, equal, isPositive, max, min, minus, not } from '../../trace/arithmetic.ts';
import { over, plus, product, select, square, times, within } from '../../trace/arithmetic.ts';
import { atan } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { Commands } from '../input.ts';
import type { Chassis, Step } from '../step.ts';
import type { AssistFigures, SteeringAids } from './figures.ts';
import { isOn, noteAssist } from './status.ts';

/** rad from the vehicle's x: the direction of travel of an axle that is `arm` metres ahead. */
function course({ speed, sideSpeed, yawRate }: Chassis, arm: Value): Value {
  return atan(plus(sideSpeed, times(yawRate, arm)), max(speed, 0));
}

/** Steers towards where the rear axle is sliding. It fades in from one walking speed to two. */
function countersteer(
  chassis: Chassis,
  aids: Given<SteeringAids>,
  pace: Value,
  steer: Value,
): Value {
  const rear = course(chassis, aids.rearArm);
  const slide = minus(rear, within(rear, aids.slideOnset));
  const turn = product(clamp(minus(pace, 1), 0, 1), aids.gain, slide);
  const added = plus(over(max(turn, 0), aids.leftLock), over(min(turn, 0), aids.rightLock));
  return within(plus(steer, added), 1);
}

/** Keeps the front wheels near their direction of travel. It only ever takes steering away. */
function limit(chassis: Chassis, aids: Given<SteeringAids>, pace: Value, steer: Value): Value {
  const front = course(chassis, aids.frontArm);
  const allowed = plus(aids.allowedSlip, over(1, square(pace)));
  const leftmost = over(max(plus(front, allowed), 0), aids.leftLock);
  const rightmost = over(min(minus(front, allowed), 0), aids.rightLock);
  return select(isPositive(pace), clamp(steer, rightmost, leftmost), steer);
}

/** Returns the steering input as the two leave it. */
export function aidSteering(step: Step, figures: Given<AssistFigures>, commands: Commands): Value {
  const { aids, walkingSpeed } = figures;
  const pace = over(step.chassis.speed, walkingSpeed);
  let { steer } = commands;
  for (const [name, aid] of [
    ['countersteer', countersteer],
    ['steeringLimit', limit],
  ] as const) {
    const on = isOn(step, commands, name);
    const aided = aids ? aid(step.chassis, aids, pace, steer) : steer;
    const acts = and(on, not(commands.handsOff), not(equal(aided, steer)));
    noteAssist(step, name, on, acts);
    steer = select(acts, aided, steer);
  }
  return steer;
}
