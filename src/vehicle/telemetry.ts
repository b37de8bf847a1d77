// What each corner of the car reports. SI units; vectors are in the world frame (z up).

import type { Vec3 } from '../math/vec3.ts';
import type { AssistName } from '../model/power-settings.ts';

export interface SpringTelemetry {
  /** m (rad on a torsion spring) from the nominal pose, positive in bump. */
  readonly travel: number;
  /** -1 at full droop, 0 at the nominal pose, 1 at full bump. */
  readonly compression: number;
  /** N (N·m), positive when pushing the wheel down. */
  readonly springForce: number;
  readonly damperForce: number;
  readonly stopForce: number;
  readonly barForce: number;
}

/** What a tyre did in the last step, and how its wheel stands. */
export interface WheelTelemetry {
  /** N, the ground's force along its normal. */
  readonly load: number;
  /** N and N·m: the ground's whole action on the tyre during the last step, at `contactPoint`. */
  readonly force: Vec3;
  readonly moment: Vec3;
  /** m; in the air, the tyre's lowest point. */
  readonly contactPoint: Vec3;
  /** m, radial. A sprung slide's is included. */
  readonly deflection: number;
  /** Positive when driving. */
  readonly slipRatio: number;
  /** rad, positive when the wheel slides to its left. */
  readonly slipAngle: number;
  /** Combined slip over the slip of peak grip: above 1 the tyre is sliding. */
  readonly slip: number;
  /** rad from the ground's normal, positive with the top leaning right. */
  readonly inclination: number;
  /** N along the wheel's heading and to its left, and N·m about the normal, positive to the left. */
  readonly longitudinalForce: number;
  readonly lateralForce: number;
  readonly aligningMoment: number;
  /** m that the tread lies below the untouched top of a soil. */
  readonly sinkage: number;
  /** The name of the surface under it; empty in the air. */
  readonly surface: string;
  /** rad/s on its hub, positive when rolling forward. */
  readonly spin: number;
  /** rad in the vehicle frame, positive with the top leaning out. */
  readonly camber: number;
  /** rad in the vehicle frame, positive to the left. */
  readonly steerAngle: number;
  readonly spring?: SpringTelemetry;
}

/** An engine or a motor, with its clutch and gearbox. */
interface DrivelineTelemetry {
  /** rev/min; negative for a motor in reverse. */
  readonly rpm: number;
  /** From 1, or -1 for reverse. It changes as a shift begins. */
  readonly gear: number;
  /** True during the gap in the drive. */
  readonly shifting: boolean;
  /** 0 to 1, after traction control, the idle governor and the rev limiter. */
  readonly throttle: number;
  /** N·m that the engine or motor makes, and that the clutch carries. */
  readonly torque: number;
  readonly clutchTorque: number;
  /** rad/s by which the engine outruns the gearbox. */
  readonly clutchSlip: number;
  /** J taken by their friction since the car was placed. */
  readonly clutchHeat: number;
  readonly differentialHeat: number;
}

/** `ready` is switched on, with nothing to do. */
export type AssistsTelemetry = Readonly<Record<AssistName, 'off' | 'ready' | 'acting'>>;

/** What drove and slowed the car in the last step. */
export interface PowerTelemetry {
  /** N·m, in the order of `Vehicle.wheels`: driving forward, and the most that the brake can hold. */
  readonly driveTorques: readonly number[];
  readonly brakeTorques: readonly number[];
  /**
   * J since the car was placed: an engine's work before its own drag, a battery's less what it has
   * had back, or the hub motors'.
   */
  readonly energySupplied: number;
  /** Absent if each hub has a motor of its own. */
  readonly driveline?: DrivelineTelemetry;
  /** N */
  readonly drag: number;
  readonly downforce: number;
  readonly assists: AssistsTelemetry;
}
