// A mechanism understood as a car: read-only plain data, found from the model at load.
// The vehicle frame has x forward, y left and z up, and is fixed to the root link.

import type { Pose } from '../math/pose.ts';
import type { Vec3 } from '../math/vec3.ts';
import type {
  AeroParameters,
  BrakeParameters,
  DriveParameters,
  TyreParameters,
} from '../model/settings.ts';

export interface Wheel {
  /** From its place, not from the file: `fl`, `fr`, `rl`, `rr`; `m1l` and so on for middle axles. */
  readonly label: string;
  /** Index of the link that spins, and of the joint that it spins on. */
  readonly link: number;
  readonly joint: number;
  /** Counted from 0 at the front. */
  readonly axle: number;
  readonly side: 'left' | 'right';
  readonly steered: boolean;
  /** m, the middle of the tyre in the wheel link's frame. */
  readonly centre: Vec3;
  /** Unit spin axis in the wheel link's frame, pointing to the vehicle's left. */
  readonly axis: Vec3;
  /** m, the middle of the tyre in the vehicle frame, at the nominal pose. */
  readonly position: Vec3;
  /** Index of the sprung joint that carries most of this wheel's load, if there is one. */
  readonly springJoint?: number;
  /** Indices of the sprung slides that stand for the tyre's compliance, if the file has them. */
  readonly radialSlide?: number;
  readonly lateralSlide?: number;
  /** Where there is a slide, the stiffness in its direction is that of a nearly rigid contact. */
  readonly tyre: TyreParameters;
}

export interface Steering {
  /** Index of the joint under PD control. */
  readonly joint: number;
  /** That joint's coordinate at `steer` = -1 (full right), 0 and 1 (full left). */
  readonly right: number;
  readonly centre: number;
  readonly left: number;
  /** PD gains and effort limit, in the joint's units. */
  readonly stiffness: number;
  readonly damping: number;
  readonly effortLimit: number;
  /** Ascending values of `steer`, and the path's curvature for each: 1/m, left positive, no slip. */
  readonly inputs: readonly number[];
  readonly curvatures: readonly number[];
}

export interface Vehicle {
  /** The vehicle frame in the root link: on the ground, amid the wheels, at the nominal pose. */
  readonly frame: Pose;
  /** kg */
  readonly mass: number;
  /** m, in the vehicle frame, at the nominal pose. */
  readonly com: Vec3;
  /** m, from the first axle to the last. */
  readonly wheelbase: number;
  /** m, between the wheel centres of the widest axle. */
  readonly track: number;
  /** Front to rear, left before right. */
  readonly wheels: readonly Wheel[];
  readonly steering?: Steering;
  readonly drive: DriveParameters;
  readonly brakes: BrakeParameters;
  readonly aero: AeroParameters;
  /** What was assumed, each naming its place in the file. */
  readonly warnings: readonly string[];
}
