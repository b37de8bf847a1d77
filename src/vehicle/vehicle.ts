// A mechanism understood as a car: read-only plain data, found from the model at load.
// The vehicle frame has x forward, y left and z up, and is fixed to the root link.

import type { Pose } from '../math/pose.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { AssistParameters, DrivelineParameters } from '../model/power-settings.ts';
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
  /** It swivels and rolls freely: it is not steered, driven or braked. */
  readonly castor: boolean;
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

/** How the vehicle turns for each steering input. */
export interface Turning {
  /** Ascending values of `steer`, and the path's curvature for each: 1/m, left positive, no slip. */
  readonly inputs: readonly number[];
  readonly curvatures: readonly number[];
}

/** A joint under PD control. Gains and effort limit are in the joint's units. */
export interface Servo {
  readonly joint: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly effortLimit: number;
}

/** A further steering joint, which nothing in the file ties to the first. */
interface FollowingServo extends Servo {
  /** Its coordinate at each of `inputs`, at which its wheels share the first one's turning centre. */
  readonly coordinates: readonly number[];
}

export interface Steering extends Servo, Turning {
  /** The joint's coordinate at `steer` = -1 (full right), 0 and 1 (full left). */
  readonly right: number;
  readonly centre: number;
  readonly left: number;
  readonly followers: readonly FollowingServo[];
}

/** Steering by the wheels' speeds. Their slip makes the real curvatures less. */
export interface SkidSteering extends Turning {
  /** For each wheel, its tread's gain in speed at full left lock, as a part of the mean. */
  readonly spreads: readonly number[];
  /** N, the most that the gearing passes to one tread. */
  readonly force: number;
}

export interface Vehicle {
  /** The vehicle frame in the root link: on the ground, amid the wheels, at the nominal pose. */
  readonly frame: Pose;
  /** kg */
  readonly mass: number;
  /** m, in the vehicle frame, at the nominal pose. */
  readonly com: Vec3;
  /** m, from the first axle to the last, or from a lone axle to its skid. */
  readonly wheelbase: number;
  /** m, between the wheel centres of the widest axle. */
  readonly track: number;
  /** Front to rear, left before right. Empty for a mechanism that is no vehicle. */
  readonly wheels: readonly Wheel[];
  /** At most one of these two is present. */
  readonly steering?: Steering;
  readonly skidSteering?: SkidSteering;
  /** With a `driveline`, this is what that gives at the wheels. */
  readonly drive: DriveParameters;
  /** Absent if each hub has a motor of its own. */
  readonly driveline?: DrivelineParameters;
  readonly assists: AssistParameters;
  readonly brakes: BrakeParameters;
  readonly aero: AeroParameters;
  /** What the wheels' joints take at the treads, in sum: N, and N for each m/s. */
  readonly hubLosses: { readonly friction: number; readonly damping: number };
  /** kg that the wheels' spin adds to `mass` when it speeds up. */
  readonly spinMass: number;
  /** Indices of the joints that are simulated as fixed, because the drive must push against them. */
  readonly lockedJoints: readonly number[];
  /** What was assumed, each naming its place in the file. */
  readonly warnings: readonly string[];
}
