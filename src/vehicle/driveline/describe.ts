// The driveline's figures: the file's where it gives them, and otherwise sized to give `<drive>`.

import { interpolate, mean } from '../../math/scalar.ts';
import {
  RPM,
  type DifferentialParameters,
  type DrivelineParameters,
  type EngineParameters,
  type GearboxParameters,
  type MotorParameters,
  type PowerSettings,
} from '../../model/power-settings.ts';
import type { DriveParameters } from '../../model/settings.ts';
import type { Wheel } from '../vehicle.ts';

/** A petrol engine's curve: fractions of its rev limit, and of its peak torque. */
const USUAL_SPEEDS = [0.1, 0.3, 0.5, 0.7, 0.9, 1];
const USUAL_TORQUES = [0.55, 0.8, 0.95, 1, 0.92, 0.8];
const USUAL_RATIOS = [2.9, 2.1, 1.6, 1.25, 1];
const ENGINE_LIMIT_RPM = 7000;
const MOTOR_LIMIT_RPM = 12_000;
/** s that peak torque takes to bring the bare engine, or motor, to its limit. */
const ENGINE_RUN_UP = 0.3;
const MOTOR_RUN_UP = 0.2;

/** The rev/min of the clutch's first bite, and the least of its closing, over those of idling. */
export const BITE = 1.1;
const LEAST_LAUNCH = 1.5;

/** W, the most of torque times speed up to the rev limit. */
function peakPower(rpms: readonly number[], torques: readonly number[], limitRpm: number): number {
  const speeds = Array.from({ length: 200 }, (_, i) => ((i + 1) * limitRpm) / 200);
  return Math.max(...speeds.map((rpm) => rpm * RPM * interpolate(rpms, torques, rpm)));
}

/** `power` is the W wanted at the crank. */
function describeEngine(settings: PowerSettings, power: number): EngineParameters {
  const given = settings.engine!;
  const launchRpm = settings.clutch?.launchRpm;
  const usualLimit = Math.max(ENGINE_LIMIT_RPM, 2 * (given.idleRpm ?? 0), 1.2 * (launchRpm ?? 0));
  const limitRpm = given.limitRpm ?? given.curveRpm?.at(-1) ?? usualLimit;
  const curveRpm = given.curveRpm ?? USUAL_SPEEDS.map((speed) => speed * limitRpm);
  const curveTorque =
    given.curveTorque ??
    USUAL_TORQUES.map((part) => (part * power) / peakPower(curveRpm, USUAL_TORQUES, limitRpm));
  const peak = Math.max(...curveTorque);
  return {
    curveRpm,
    curveTorque,
    inertia: given.inertia ?? (ENGINE_RUN_UP * peak) / (limitRpm * RPM),
    idleRpm: given.idleRpm ?? Math.min(limitRpm / 7, (launchRpm ?? Infinity) / LEAST_LAUNCH),
    limitRpm,
    brakingTorque: given.brakingTorque ?? peak / 4,
  };
}

/** `torque` and `power` are what is wanted at its shaft. */
function describeMotor(
  given: Partial<MotorParameters>,
  { torque, power, limitRpm }: Pick<MotorParameters, 'torque' | 'power' | 'limitRpm'>,
): MotorParameters {
  const peak = given.torque ?? torque;
  return {
    torque: peak,
    power,
    inertia: (MOTOR_RUN_UP * peak) / (limitRpm * RPM),
    limitRpm,
    regenerationTorque: peak / 5,
    efficiency: 0.9,
    ...given,
  };
}

/** `wheelTorque`, N·m, is the most that the gearbox gives. */
function describeDifferential(
  given: Partial<DifferentialParameters> = {},
  wheelTorque: number,
): DifferentialParameters {
  const { type = Object.keys(given).length > 0 ? 'limited-slip' : 'open' } = given;
  if (type !== 'limited-slip') return { type, preload: 0, powerLock: 0, coastLock: 0 };
  return { type, preload: wheelTorque / 50, powerLock: 0.4, coastLock: 0.2, ...given };
}

/**
 * `wanted` is the `<drive>` element with its defaults. The `drive` that comes back says what the
 * driveline really gives, for drivers and dials.
 */
export function describeDriveline(
  settings: PowerSettings = {},
  wanted: DriveParameters,
  wheels: readonly Wheel[],
): { drive: DriveParameters; driveline?: DrivelineParameters } {
  if (wheels.length === 0 || !(settings.engine || settings.motor)) return { drive: wanted };
  const radius = mean(wheels.map(({ tyre }) => tyre.radius));
  const { efficiency = 0.92, ratios = settings.engine ? USUAL_RATIOS : [1] } =
    settings.gearbox ?? {};
  const power = wanted.power / efficiency;
  const engine = settings.engine && describeEngine(settings, power);
  const limitRpm = engine?.limitRpm ?? settings.motor?.limitRpm ?? MOTOR_LIMIT_RPM;
  /** m/s of the treads at the rev limit, if nothing were geared. */
  const directSpeed = limitRpm * RPM * radius;
  const topRatio = ratios[ratios.length - 1];
  const finalDrive = settings.gearbox?.finalDrive ?? directSpeed / wanted.topSpeed / topRatio;
  const gearbox: GearboxParameters = {
    ratios,
    reverseRatio: engine ? directSpeed / wanted.reverseSpeed / finalDrive : ratios[0],
    finalDrive,
    efficiency,
    shiftTime: 0.15,
    manual: false,
    ...settings.gearbox,
  };

  const leverage = ratios[0] * finalDrive * efficiency;
  const torque = Math.max(wanted.torque / leverage, Number.EPSILON);
  const motor = settings.motor && describeMotor(settings.motor, { torque, power, limitRpm });
  const peak = engine ? Math.max(...engine.curveTorque) : motor!.torque;
  const topSpeed = directSpeed / (topRatio * finalDrive);
  const drive: DriveParameters = {
    ...wanted,
    torque: peak * leverage,
    power:
      efficiency *
      (engine ? peakPower(engine.curveRpm, engine.curveTorque, limitRpm) : motor!.power),
    topSpeed,
    reverseSpeed: engine
      ? directSpeed / (gearbox.reverseRatio * finalDrive)
      : Math.min(wanted.reverseSpeed, topSpeed),
  };
  const clutch = {
    torque: 1.5 * Math.max(peak, motor?.regenerationTorque ?? 0),
    launchRpm: engine ? Math.max(limitRpm / 2, LEAST_LAUNCH * engine.idleRpm) : 0,
    ...settings.clutch,
  };
  const driveline = {
    ...(engine && { engine }),
    ...(motor && { motor }),
    clutch,
    gearbox,
    frontDifferential: describeDifferential(settings.frontDifferential, drive.torque),
    centreDifferential: describeDifferential(settings.centreDifferential, drive.torque),
    rearDifferential: describeDifferential(settings.rearDifferential, drive.torque),
  };
  return { drive, driveline };
}
