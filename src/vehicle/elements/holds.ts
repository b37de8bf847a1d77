// Hands that bring joints to given coordinates and hold them there: PID control, limited in rate.

import { approach, isPositive, minus, plus, product, select } from '../../trace/arithmetic.ts';
import { times, within } from '../../trace/arithmetic.ts';
import type { Traced } from '../../trace/parameters.ts';
import type { Joint } from '../../model/model.ts';
import { JOINT } from '../state.ts';
import type { Step } from '../step.ts';
import { cappingStep } from './stability.ts';

/** rad/s and damping ratio, on the joint's effective inertia. A long step has slower hands. */
const BANDWIDTH = 150;
const DAMPING_RATIO = 1;
/** 1/s at which a steady load, such as weight, is taken up. */
const TRIM_RATE = 3;
/** The most that a target moves in a second: rad, and m for a slide without stops. */
const TURN_RATE = 3;
const SLIDE_RATE = 0.5;
/** s of target travel. The target waits for a joint this far behind, which bounds the effort. */
const MOST_LAG = 0.1;
/** In lags: the most that the trim adds, so that a blocked joint is not pressed ever harder. */
const MOST_TRIM = 10;

export interface Hold {
  readonly joint: number;
  readonly inertia: number;
  /** m/s or rad/s of the target. */
  readonly pace: number;
}

export function holdOf({ type, lower, upper }: Joint, joint: number, inertia: number): Hold {
  const sliding = Number.isFinite(upper - lower) ? upper - lower : SLIDE_RATE;
  // A joint that its loops lock has an infinite inertia, and needs no hand.
  return {
    joint,
    inertia: inertia < Infinity ? inertia : 0,
    pace: type === 'prismatic' ? sliding : TURN_RATE,
  };
}

/** It adds to the effort that the other elements have left in memory. */
export function addHold(step: Step, { joint, inertia, pace }: Traced<Hold>): void {
  const { position, rate } = step.joint(joint);
  const state = step.at(JOINT, joint);
  const held = isPositive(state.held);
  const lag = times(pace, MOST_LAG);
  const next = approach(state.holdTarget, state.holdGoal, times(pace, step.timeStep));
  const target = approach(position, next, lag);
  const error = minus(target, position);
  const integral = plus(state.holdTrim, times(TRIM_RATE * step.timeStep, error));
  const trim = within(integral, times(MOST_TRIM, lag));
  state.holdTarget = select(held, target, state.holdTarget);
  state.holdTrim = select(held, trim, state.holdTrim);

  const bandwidth = BANDWIDTH * (cappingStep(step.timeStep) / step.timeStep);
  const pull = minus(times(bandwidth, plus(error, trim)), times(2 * DAMPING_RATIO, rate));
  const loads = step.at({ jointEffort: 1 } as const, joint);
  loads.jointEffort = plus(loads.jointEffort, select(held, product(inertia, bandwidth, pull)));
}
