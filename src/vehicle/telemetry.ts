// What each corner of the car reports. SI units; vectors are in the world frame (z up).

import type { Vec3 } from '../math/vec3.ts';

export interface SpringTelemetry {
  /** m (rad on a torsion spring) from the nominal pose, positive in bump. */
  readonly travel: number;
  /** -1 at full droop, 0 at the nominal pose, 1 at full bump. */
  readonly compression: number;
  /** N (N·m), positive when pushing the wheel down. */
  readonly springForce: number;
  readonly damperForce: number;
  readonly stopForce: number;
}

export interface WheelTelemetry {
  /** N, the ground's force along its normal. */
  readonly load: number;
  /** N and N·m: the ground's whole action on the tyre during the last step, at `contactPoint`. */
  readonly force: Vec3;
  readonly moment: Vec3;
  readonly contactPoint: Vec3;
  /** m, radial, a sprung slide's included. */
  readonly deflection: number;
  /** Positive when driving. */
  readonly slipRatio: number;
  /** rad, positive when the wheel slides to its left. */
  readonly slipAngle: number;
  /** Combined slip over the slip of peak grip: above 1 the tyre is sliding. */
  readonly slip: number;
  /** rad/s on its hub, positive when rolling forward. */
  readonly spin: number;
  /** rad in the vehicle frame, positive with the top leaning out. */
  readonly camber: number;
  /** rad in the vehicle frame, positive to the left. */
  readonly steerAngle: number;
  /** The name of the surface under it. */
  readonly surface: string;
  readonly spring?: SpringTelemetry;
}
