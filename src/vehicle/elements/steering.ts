// The driver's hands: PD control of the steering joints, limited in effort and in rate.

import { abs, approach, isPositive, lerp, minus, not, over } from '../../trace/arithmetic.ts';
import { select, times, within } from '../../trace/arithmetic.ts';
import { lookUp } from '../../trace/functions.ts';
import type { Traced } from '../../trace/parameters.ts';
import type { Condition, Value } from '../../trace/trace.ts';
import type { Commands } from '../input.ts';
import type { Step } from '../step.ts';
import type { Servo, Steering } from '../vehicle.ts';

/** s, the least that the target takes from one full lock to the other. */
export const LOCK_TO_LOCK_TIME = 0.6;

/** Each `joint` is a place in the mechanism. */
export interface SteeringFigures extends Servo, Pick<Steering, 'left' | 'centre' | 'right'> {
  /** With their coordinates against the steering input. */
  readonly followers: readonly (Servo & { readonly table: readonly (readonly number[])[] })[];
}

/** `onJoint` gives a joint's place in the mechanism, and the strongest damping that it bears. */
export function steeringOf(
  steering: Steering,
  onJoint: (joint: number) => { joint: number; mostDamping: number },
): SteeringFigures {
  const fit = ({ joint: own, stiffness, damping, effortLimit }: Servo): Servo => {
    const { joint, mostDamping } = onJoint(own);
    return { joint, stiffness, damping: Math.min(damping, mostDamping), effortLimit };
  };
  const { left, centre, right, inputs } = steering;
  const followers = steering.followers.map((servo) => {
    return { ...fit(servo), table: inputs.map((input, i) => [input, servo.coordinates[i]]) };
  });
  return { left, centre, right, followers, ...fit(steering) };
}

function addServo(step: Step, servo: Traced<Servo>, target: Value, holding: Condition): void {
  const { position, rate } = step.joint(servo.joint);
  const effort = minus(times(servo.stiffness, minus(target, position)), times(servo.damping, rate));
  step.addEffort(servo.joint, select(holding, within(effort, servo.effortLimit)));
}

export function addSteering(
  step: Step,
  figures: SteeringFigures,
  { steer, handsOff }: Commands,
): void {
  const steering = step.read(figures);
  const { left, centre, right } = steering;
  const stride = times(abs(minus(left, right)), step.timeStep / LOCK_TO_LOCK_TIME);
  const wanted = lerp(centre, select(isPositive(steer), left, right), abs(steer));
  const target = approach(step.car.steerTarget, wanted, stride);
  // The hands take hold again wherever the wheel has got to.
  step.car.steerTarget = select(handsOff, step.joint(steering.joint).position, target);
  addServo(step, steering, target, not(handsOff));

  const offset = minus(target, centre);
  const toLeft = over(offset, minus(left, centre));
  const input = within(select(isPositive(toLeft), toLeft, over(offset, minus(centre, right))), 1);
  for (const follower of step.onJoints(figures.followers)) {
    addServo(step, follower, lookUp(follower.table, input), not(handsOff));
  }
}
