// An electric motor. The throttle blends the torque from regeneration to the lesser of its torque
// and power limits.

import { abs, max, min, minus, over, plus, product, select, sign } from '../../trace/arithmetic.ts';
import { times } from '../../trace/arithmetic.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Condition, Value } from '../../trace/trace.ts';
import { RPM, type MotorParameters } from '../../model/power-settings.ts';
import { LIMITER_BAND, type PowerOutput } from './engine.ts';

/** Regeneration fades to nothing below this fraction of the rev limit. */
const REGENERATION_FADE = 0.02;

export interface ElectricMotor extends MotorParameters {
  /** rad/s: the limit forwards, and backwards. */
  readonly limitSpeed: number;
  readonly reverseSpeed: number;
  /** Throttle, and N·m of regeneration, for each rad/s. */
  readonly limiterGain: number;
  readonly fadeGain: number;
}

/** `reverseShare` is the fraction of its rev limit that it may reach backwards. */
export function motorOf(
  parameters: MotorParameters,
  reverseShare: number,
  mostDamping: number,
): ElectricMotor {
  const { torque, regenerationTorque } = parameters;
  const limitSpeed = parameters.limitRpm * RPM;
  const steepest = mostDamping / (torque + regenerationTorque);
  return {
    ...parameters,
    limitSpeed,
    reverseSpeed: reverseShare * limitSpeed,
    limiterGain: Math.min(1 / (LIMITER_BAND * limitSpeed), steepest),
    fadeGain: Math.min(regenerationTorque / (REGENERATION_FADE * limitSpeed), mostDamping),
  };
}

/** `regeneration` is the share of it that the wheels can take without locking. */
export function runMotor(
  motor: Given<ElectricMotor>,
  speed: Value,
  pedal: Value,
  reverse: Condition,
  regeneration: Value,
): PowerOutput {
  const byPower = over(motor.power, max(abs(speed), 1e-9));
  const headroom = select(reverse, plus(motor.reverseSpeed, speed), minus(motor.limitSpeed, speed));
  const throttle = max(min(pedal, times(headroom, motor.limiterGain)), 0);
  const driving = times(select(reverse, -1, 1), min(motor.torque, byPower));
  const most = min(motor.regenerationTorque, byPower, times(abs(speed), motor.fadeGain));
  const braking = product(sign(speed), most, regeneration);
  const torque = minus(times(throttle, driving), times(minus(1, throttle), braking));
  const work = times(torque, speed);
  const supply = max(over(work, motor.efficiency), times(work, motor.efficiency));
  return { throttle, torque, supply };
}
