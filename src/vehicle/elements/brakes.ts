// Turns pedal and lever into the friction torque that each hub can hold.

import { less, plus, times } from '../../trace/arithmetic.ts';
import type { Condition, Value } from '../../trace/trace.ts';
import { relieveBrakes } from '../assists/abs.ts';
import type { Commands } from '../input.ts';
import type { Step } from '../step.ts';
import { addFriction } from './friction.ts';

/** The lever's travel beyond which the rear axle is freed from the drive. */
const HANDBRAKE_RELEASE = 0.1;

export function freesRearAxle({ handbrake }: Commands): Condition {
  return less(HANDBRAKE_RELEASE, handbrake);
}

/** Returns the least share of the pedal's torque that ABS has left any wheel. */
export function addBrakes(step: Step, commands: Commands): Value {
  const asked = step.corners.map(({ pedalTorque }) => times(commands.brake, pedalTorque));
  const { torques, leastShare } = relieveBrakes(step, commands, asked);
  step.corners.forEach((corner, i) => {
    corner.state.brakeTorque = plus(torques[i], times(commands.handbrake, corner.leverTorque));
    addFriction(step, corner.joint, corner, corner.state.brakeTorque);
  });
  return leastShare;
}
