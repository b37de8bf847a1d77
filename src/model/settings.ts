// What URDF cannot say about a car: the content of the `<wishbone>` element. A value that is
// absent is inferred from the mechanism or scaled to the vehicle. Each field is the attribute of
// the same name in snake case.

import type { Source } from './errors.ts';
import type { PowerSettings } from './power-settings.ts';
import type { SuspensionSettings } from './suspension.ts';
import type { TyreFit } from './tyre-fit.ts';

/** The `version` attribute of `<wishbone>` that this release writes, and the newest it reads. */
export const SETTINGS_VERSION = 1;

export interface TyreParameters {
  /** m, unloaded. */
  readonly radius: number;
  /** m */
  readonly width: number;
  /** N/m and N·s/m, normal to the ground. */
  readonly radialStiffness: number;
  readonly radialDamping: number;
  /** N/m and N·s/m, of the contact patch across the rim. */
  readonly lateralStiffness: number;
  readonly lateralDamping: number;
  /** N/m and N·s/m, of the contact patch along the direction of rolling. */
  readonly longitudinalStiffness: number;
  readonly longitudinalDamping: number;
  /** Peak friction coefficient at `ratedLoad`, on a surface of grip 1. */
  readonly grip: number;
  /** Friction when sliding, as a fraction of the peak: above 0, below 1. */
  readonly slidingGrip: number;
  /** Slip ratio and slip angle (rad) at which pure slip gives the peak force. */
  readonly peakSlipRatio: number;
  readonly peakSlipAngle: number;
  /** N */
  readonly ratedLoad: number;
  /** The fraction of grip that is lost at twice `ratedLoad`: from 0, below 1. */
  readonly loadSensitivity: number;
  /** 1/rad: side force over load, for each rad of slip angle and of camber, at `ratedLoad`. */
  readonly corneringCoefficient: number;
  readonly camberCoefficient: number;
  /** m behind the contact at which a small side force acts, at `ratedLoad`. */
  readonly pneumaticTrail: number;
  /** Rolling resistance over load, on a surface of rolling resistance 1. */
  readonly rollingResistance: number;
  /** The content of a `.tir` file. It gives the friction, which the figures above then sum up. */
  readonly fit?: TyreFit;
}

/** `<tyre>`: for every wheel, or with `wheel="LINK"` for that one, over the general values. */
export interface TyreSettings extends Partial<TyreParameters> {
  /** Index of the wheel's link. */
  readonly wheel?: number;
  /** A `.tir` file, named as in the URDF. `readAttachments` reads it into `fit`. */
  readonly file?: string;
  readonly source: Source;
}

/** `<drive>` */
export interface DriveParameters {
  /** N·m, summed over the driven wheels. */
  readonly torque: number;
  /** W, summed over the driven wheels. */
  readonly power: number;
  /** The fraction of the torque that goes to the front axle, 0 to 1. */
  readonly frontShare: number;
  /** m/s of the treads, at which the drive fades out. */
  readonly topSpeed: number;
  readonly reverseSpeed: number;
}

/** `<brakes>` */
export interface BrakeParameters {
  /** N·m at full pedal, summed over all wheels. */
  readonly torque: number;
  /** The fraction of the torque that goes to the front axle, 0 to 1. */
  readonly frontShare: number;
  /** N·m, summed over the wheels of the rear axle. */
  readonly handbrakeTorque: number;
}

/** `<steering>`: the PD controller on the steering joint, in that joint's units. */
export interface SteeringSettings {
  /** Index of the controlled joint; `joint="NAME"` in the file. */
  readonly joint?: number;
  /** N·m/rad or N/m */
  readonly stiffness?: number;
  /** N·m·s/rad or N·s/m */
  readonly damping?: number;
}

/** `<aero>` */
export interface AeroParameters {
  /** Drag coefficient times frontal area, m². */
  readonly dragArea: number;
  /** The same for downforce; negative for lift. */
  readonly downforceArea: number;
  /** The fraction of the downforce on the front axle. Without it, it is shared as the weight is. */
  readonly frontShare?: number;
}

/** The share of a stop's force at the limit that grows linearly; the rest grows with the cube. */
export const STOP_LINEAR_SHARE = 0.1;

/** `<stop>`: a progressive rubber stop in front of one of a joint's hard limits. */
export interface StopSettings {
  /** Index of the joint; `joint="NAME"` in the file. */
  readonly joint: number;
  readonly limit: 'lower' | 'upper';
  /** How far before the limit it touches: m, or rad. */
  readonly length: number;
  /** What it pushes back with at the limit: N, or N·m. */
  readonly force: number;
}

export interface VehicleSettings {
  readonly tyres: readonly TyreSettings[];
  readonly drive: Partial<DriveParameters>;
  readonly brakes: Partial<BrakeParameters>;
  readonly steering: SteeringSettings;
  readonly aero: Partial<AeroParameters>;
  readonly power?: PowerSettings;
  readonly stops: readonly StopSettings[];
  readonly suspension?: SuspensionSettings;
}

export const NO_SETTINGS: VehicleSettings = {
  tyres: [],
  drive: {},
  brakes: {},
  steering: {},
  aero: {},
  stops: [],
};
