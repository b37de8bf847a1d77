/** An engine or a motor. Set the inputs, `run` it, and read the rest. */
export interface Source {
  /** Inputs: rad/s; the pedal, 0 to 1; and whether the driver wants to go backwards. */
  speed: number;
  pedal: number;
  reverse: boolean;
  /** Input: the share of its regeneration that the wheels can take without locking. */
  regeneration: number;
  /** 0 to 1, after the idle governor and the rev limiter. */
  readonly throttle: number;
  /** N·m on its shaft. */
  readonly torque: number;
  /** W: an engine's work before its own drag, or what a motor takes from the battery. */
  readonly supply: number;
  /** kg·m² */
  readonly inertia: number;
  /** rad/s */
  readonly idleSpeed: number;
  readonly limitSpeed: number;
  run(): void;
}

/** Torque fades to nothing over this last fraction of the rev limit. */
export const LIMITER_BAND = 0.02;
