// The driveline and the assists, as the `<wishbone>` element sets them. Each section is the child
// element, and each field the attribute, of the same name in snake case.

/** `<engine>`: a combustion engine. */
export interface EngineParameters {
  /** The torque curve at full throttle: ascending rev/min, and N·m at each. Held at its ends. */
  readonly curveRpm: readonly number[];
  readonly curveTorque: readonly number[];
  /** kg·m², with the flywheel. */
  readonly inertia: number;
  readonly idleRpm: number;
  readonly limitRpm: number;
  /** N·m of drag with the throttle shut, at `limitRpm`. It is proportional to speed. */
  readonly brakingTorque: number;
}

/** `<motor>`: an electric motor. */
export interface MotorParameters {
  /** N·m and W at its shaft. */
  readonly torque: number;
  readonly power: number;
  /** kg·m² */
  readonly inertia: number;
  readonly limitRpm: number;
  /** N·m that it brakes with when the throttle is released. */
  readonly regenerationTorque: number;
  /** Between battery and shaft, either way. */
  readonly efficiency: number;
}

/** `<clutch>` */
interface ClutchParameters {
  /** N·m that it carries when fully closed. */
  readonly torque: number;
  /** The engine speed by which it has closed fully. A motor's is always closed. */
  readonly launchRpm: number;
}

/** `<gearbox>` */
export interface GearboxParameters {
  /** Of the forward gears, descending. The engine turns ratio × `finalDrive` times as fast as the wheels. */
  readonly ratios: readonly number[];
  /** Positive. A motor has no use for it: it turns backwards. */
  readonly reverseRatio: number;
  readonly finalDrive: number;
  /** From the clutch to the differentials, either way. */
  readonly efficiency: number;
  /** s without drive in each shift. */
  readonly shiftTime: number;
  /** True if it stays in its gear until the input names another. */
  readonly manual: boolean;
}

export const DIFFERENTIAL_TYPES = ['open', 'locked', 'limited-slip'] as const;

/** `<front_differential>`, `<centre_differential>` and `<rear_differential>` */
export interface DifferentialParameters {
  readonly type: (typeof DIFFERENTIAL_TYPES)[number];
  /** Limited slip holds a torque difference of `preload` (N·m) plus a fraction of its input. */
  readonly preload: number;
  /** That fraction while driving, and while braking the car. */
  readonly powerLock: number;
  readonly coastLock: number;
}

export const DIFFERENTIALS = [
  'frontDifferential',
  'centreDifferential',
  'rearDifferential',
] as const;

export const ASSIST_NAMES = [
  'abs',
  'tractionControl',
  'steeringLimit',
  'countersteer',
  'selfRighting',
] as const;
export type AssistName = (typeof ASSIST_NAMES)[number];

/** `<assists>`. An assist that is neither true nor false follows `Input.assisted`. */
export interface AssistParameters extends Readonly<Partial<Record<AssistName, boolean>>> {
  /** The slip that each allows, over the tyre's slip of peak grip. */
  readonly absSlip: number;
  readonly tractionSlip: number;
  readonly steeringSlip: number;
  /** rad of steer for each rad that the rear axle slides. */
  readonly countersteerGain: number;
  /** s on its side or roof before the car is righted. */
  readonly rightingDelay: number;
}

export interface PowerSettings {
  readonly engine?: Partial<EngineParameters>;
  readonly motor?: Partial<MotorParameters>;
  readonly clutch?: Partial<ClutchParameters>;
  readonly gearbox?: Partial<GearboxParameters>;
  readonly frontDifferential?: Partial<DifferentialParameters>;
  readonly centreDifferential?: Partial<DifferentialParameters>;
  readonly rearDifferential?: Partial<DifferentialParameters>;
  readonly assists?: Partial<AssistParameters>;
}

/** One rev/min, in rad/s. */
export const RPM = Math.PI / 30;

/** It has an `engine` or a `motor`. */
export interface DrivelineParameters {
  readonly engine?: EngineParameters;
  readonly motor?: MotorParameters;
  readonly clutch: ClutchParameters;
  readonly gearbox: GearboxParameters;
  readonly frontDifferential: DifferentialParameters;
  readonly centreDifferential: DifferentialParameters;
  readonly rearDifferential: DifferentialParameters;
}
