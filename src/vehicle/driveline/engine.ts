// A combustion engine. The throttle blends the torque from the engine's own drag to its curve.

import { abs, clamp, max, min, minus, over, plus, times } from '../../trace/arithmetic.ts';
import { lookUp } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import { RPM, type EngineParameters } from '../../model/power-settings.ts';

/** The governor opens the throttle fully by this fraction below the idling speed. */
const GOVERNOR_BAND = 0.3;
/** Torque fades to nothing over this last fraction of the rev limit. */
export const LIMITER_BAND = 0.02;

/** What an engine or a motor does in one step. */
export interface PowerOutput {
  /** 0 to 1, after the idle governor and the rev limiter. */
  readonly throttle: Value;
  /** N·m on its shaft. */
  readonly torque: Value;
  /** W: an engine's work before its own drag, or what a motor takes from the battery. */
  readonly supply: Value;
}

export interface CombustionEngine {
  /** rad/s */
  readonly idleSpeed: number;
  readonly limitSpeed: number;
  /** N·m at full throttle against rad/s. */
  readonly curve: readonly (readonly number[])[];
  /** N·m·s/rad */
  readonly drag: number;
  /** Throttle for each rad/s. */
  readonly governorGain: number;
  readonly limiterGain: number;
}

/** Drag, governor and limiter each act as a damper on the crank, and are held to `mostDamping`. */
export function engineOf(parameters: EngineParameters, mostDamping: number): CombustionEngine {
  const { curveRpm, curveTorque, brakingTorque } = parameters;
  const [idleSpeed, limitSpeed] = [parameters.idleRpm * RPM, parameters.limitRpm * RPM];
  const steepest = mostDamping / (Math.max(...curveTorque) + brakingTorque);
  return {
    idleSpeed,
    limitSpeed,
    curve: curveRpm.map((rpm, i) => [rpm * RPM, curveTorque[i]]),
    drag: Math.min(brakingTorque / limitSpeed, mostDamping),
    governorGain: Math.min(1 / (GOVERNOR_BAND * idleSpeed), steepest),
    limiterGain: Math.min(1 / (LIMITER_BAND * limitSpeed), steepest),
  };
}

export function runEngine(
  engine: Given<CombustionEngine>,
  speed: Value,
  pedal: Value,
): PowerOutput {
  const { curve, idleSpeed, limitSpeed } = engine;
  const drag = times(engine.drag, speed);
  const range = plus(lookUp(curve, clamp(speed, curve[0][0], curve.at(-1)![0])), abs(drag));
  const governor = plus(over(drag, range), times(minus(idleSpeed, speed), engine.governorGain));
  const limiter = times(minus(limitSpeed, speed), engine.limiterGain);
  const throttle = max(min(max(pedal, governor), limiter, 1), 0);
  const made = times(throttle, range);
  return { throttle, torque: minus(made, drag), supply: times(made, speed) };
}
