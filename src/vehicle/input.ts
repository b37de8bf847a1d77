/** The driver's controls. */
export interface Input {
  /** 0 to 1 */
  throttle: number;
  /** 0 to 1 */
  brake: number;
  /** 0 to 1 */
  handbrake: number;
  /** -1 (full right) to 1 (full left) of the steering joint's travel; null lets go of the wheel. */
  steer: number | null;
  reverse: boolean;
}

export const NO_INPUT: Readonly<Input> = {
  throttle: 0,
  brake: 0,
  handbrake: 0,
  steer: 0,
  reverse: false,
};
