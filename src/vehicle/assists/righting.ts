// An unseen hand that rolls an overturned car back on to its wheels. It is not physical.

import { choose, length, scale, sub, type Vector } from '../../trace/algebra.ts';
import { and, isPositive, less, max, min, minus, not, over, plus } from '../../trace/arithmetic.ts';
import { select, times } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Commands } from '../input.ts';
import { ROOT, type Chassis, type Step } from '../step.ts';
import type { AssistFigures } from './figures.ts';
import { isOn, noteAssist } from './status.ts';

/** Cosines of the tilt beyond which the car is overturned, and within which it is let go. */
const OVERTURNED = 0.5;
const RIGHTED = 0.95;
/** s, the longest attempt. */
const ATTEMPT_TIME = 4;

function rightingTorque(chassis: Chassis, hand: Given<AssistFigures>['righting']): Vector {
  const { up, forward, left, angularVelocity } = chassis;
  // The shortest way up. On its roof that is ill defined, so the car is rolled sideways.
  const sideways = times(min(up[2], 0), select(less(left[2], 0), -1, 1));
  const axis = [
    plus(up[1], times(sideways, forward[0])),
    minus(times(sideways, forward[1]), up[0]),
  ];
  const wanted = scale(axis, over(hand.rollRate, max(length(axis), 0.7)));
  const torque = scale(sub(wanted, angularVelocity), hand.damping);
  return [...scale(torque, over(hand.strongest, max(length(torque), hand.strongest))), 0];
}

export function addRighting(step: Step, figures: Given<AssistFigures>, commands: Commands): void {
  const { car, chassis, timeStep } = step;
  const { righting: hand, walkingSpeed } = figures;
  const on = isOn(step, commands, 'selfRighting');
  const tilted = and(on, less(chassis.up[2], RIGHTED));
  const turning = and(tilted, isPositive(car.rightingFor));
  step.addTorque(ROOT, choose(turning, rightingTorque(chassis, hand)));
  step.addForce(ROOT, [0, 0, select(turning, hand.lift)]);

  const lying = and(less(length(chassis.velocity), walkingSpeed), less(chassis.up[2], OVERTURNED));
  const waited = select(and(tilted, not(turning), lying), plus(car.overturnedFor, timeStep));
  const begins = less(hand.delay, waited);
  car.overturnedFor = select(begins, 0, waited);
  car.rightingFor = select(turning, minus(car.rightingFor, timeStep), select(begins, ATTEMPT_TIME));
  noteAssist(step, 'selfRighting', on, isPositive(car.rightingFor));
}
