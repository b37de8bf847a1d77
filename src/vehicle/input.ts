import { clamp } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';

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

function checked(name: string, value: number, least: number): number {
  if (Number.isFinite(value)) return clamp(value, least, 1);
  throw new InputError(`${name} must be a finite number, not ${String(value)}`);
}

/** Stored files name their controls, so one may be added here; zero must leave it unused. */
export const CONTROL_NAMES = ['throttle', 'brake', 'handbrake', 'steer', 'handsOff', 'reverse'];

/** An `Input` in the form that a step reads: V8 would box a number in a field that may be null. */
export class Controls implements Input {
  throttle = 0;
  brake = 0;
  handbrake = 0;
  steer = 0;
  /** True while the wheel is let go, and `steer` means nothing. */
  handsOff = false;
  reverse = false;

  /** Changes the controls that are given. Other `Controls` are copied whole, without allocating. */
  set(input: Partial<Input>): void {
    if (input instanceof Controls) this.copy(input);
    else this.merge(input);
  }

  /** Packs them into `array`, in the order of `CONTROL_NAMES`. */
  write(array: Float64Array, at: number): void {
    array[at] = this.throttle;
    array[at + 1] = this.brake;
    array[at + 2] = this.handbrake;
    array[at + 3] = this.steer;
    array[at + 4] = this.handsOff ? 1 : 0;
    array[at + 5] = this.reverse ? 1 : 0;
  }

  read(array: Float64Array, at: number): void {
    this.throttle = array[at];
    this.brake = array[at + 1];
    this.handbrake = array[at + 2];
    this.steer = array[at + 3];
    this.handsOff = array[at + 4] !== 0;
    this.reverse = array[at + 5] !== 0;
  }

  private copy(other: Controls): void {
    this.throttle = other.throttle;
    this.brake = other.brake;
    this.handbrake = other.handbrake;
    this.steer = other.steer;
    this.handsOff = other.handsOff;
    this.reverse = other.reverse;
  }

  private merge({ throttle, brake, handbrake, steer, reverse }: Partial<Input>): void {
    this.throttle = checked('throttle', throttle ?? this.throttle, 0);
    this.brake = checked('brake', brake ?? this.brake, 0);
    this.handbrake = checked('handbrake', handbrake ?? this.handbrake, 0);
    this.reverse = reverse ?? this.reverse;
    if (steer === undefined) return;
    if (steer !== null) this.steer = checked('steer', steer, -1);
    this.handsOff = steer === null;
  }
}
