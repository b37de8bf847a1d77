import { isPositive } from '../trace/arithmetic.ts';
import type { Condition, Value } from '../trace/trace.ts';
import { clamp } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';
import { checkKeys } from '../model/options.ts';
import { ASSIST_NAMES, type AssistName } from '../model/power-settings.ts';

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
  /** 0 to 1: the pedal. The clutch works by itself too, and at 1 the car is in neutral. */
  clutch?: number;
  /** A forward gear to stay in, from 1; `auto`; or null for what the file's `<gearbox>` says. */
  gear?: number | 'auto' | null;
  /** For a person at the controls: turns on every assist that the file does not turn off. */
  assisted?: boolean;
  /** Switches assists on or off whatever the file says; null takes that back. */
  assists?: Partial<Record<AssistName, boolean | null>>;
}

export const NO_INPUT: Readonly<Input> = {
  throttle: 0,
  brake: 0,
  handbrake: 0,
  steer: 0,
  reverse: false,
};

const INPUT_NAMES: readonly (keyof Input)[] = [
  'throttle',
  'brake',
  'handbrake',
  'steer',
  'reverse',
  'clutch',
  'gear',
  'assisted',
  'assists',
];

function checked(name: string, value: number, least: number): number {
  if (Number.isFinite(value)) return clamp(value, least, 1);
  throw new InputError(`${name} must be a finite number, not ${String(value)}`);
}

/** Stored files name their controls, so one may be added here; zero must leave it unused. */
export const CONTROL_NAMES = [
  'throttle',
  'brake',
  'handbrake',
  'steer',
  'handsOff',
  'reverse',
  'clutch',
  'gear',
  'assisted',
  ...ASSIST_NAMES,
];
const FIRST_SWITCH = CONTROL_NAMES.length - ASSIST_NAMES.length;

/** The `gearChoice` that lets the gearbox shift by itself. */
export const AUTOMATIC = -1;

function gearChoiceOf(gear: Input['gear']): number {
  if (gear === null) return 0;
  if (gear === 'auto') return AUTOMATIC;
  if (Number.isInteger(gear) && gear! >= 1) return Math.min(gear!, 1000);
  throw new InputError(`gear must be a whole number from 1, "auto" or null, not ${String(gear)}`);
}

/** The controls as the step sees them. */
export interface Commands extends Record<
  'throttle' | 'brake' | 'handbrake' | 'steer' | 'clutch',
  Value
> {
  readonly handsOff: Condition;
  readonly reverse: Condition;
  readonly assisted: Condition;
  /** As `Controls.gearChoice` and `Controls.switches`. */
  readonly gear: Value;
  readonly switches: readonly Value[];
}

/** `controls` are in the order of `CONTROL_NAMES`. */
export function commandsOf(controls: readonly Value[]): Commands {
  const [throttle, brake, handbrake, steer, off, back, clutch, gear, helped, ...switches] =
    controls;
  const [handsOff, reverse, assisted] = [off, back, helped].map(isPositive);
  return { throttle, brake, handbrake, steer, handsOff, reverse, clutch, gear, assisted, switches };
}

/** An `Input` in the form that a driver keeps: V8 would box a number in a field that may be null. */
export class Controls implements Input {
  throttle = 0;
  brake = 0;
  handbrake = 0;
  steer = 0;
  /** True while the wheel is let go, and `steer` means nothing. */
  handsOff = false;
  reverse = false;
  clutch = 0;
  /** A forward gear, `AUTOMATIC`, or 0 for what the file says. */
  gearChoice = 0;
  assisted = false;
  /** For each of `ASSIST_NAMES`: 1 for on, -1 for off, and 0 for what the file says. */
  readonly switches = new Float64Array(ASSIST_NAMES.length);

  /** Changes the controls that are given. Other `Controls` are copied, without allocating. */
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
    array[at + 6] = this.clutch;
    array[at + 7] = this.gearChoice;
    array[at + 8] = this.assisted ? 1 : 0;
    const { switches } = this;
    for (let i = 0; i < switches.length; i++) array[at + FIRST_SWITCH + i] = switches[i];
  }

  read(array: Float64Array, at: number): void {
    this.throttle = array[at];
    this.brake = array[at + 1];
    this.handbrake = array[at + 2];
    this.steer = array[at + 3];
    this.handsOff = array[at + 4] !== 0;
    this.reverse = array[at + 5] !== 0;
    this.clutch = array[at + 6];
    this.gearChoice = array[at + 7];
    this.assisted = array[at + 8] !== 0;
    const { switches } = this;
    for (let i = 0; i < switches.length; i++) switches[i] = array[at + FIRST_SWITCH + i];
  }

  /** All but the assists' switches, which stay as they are when a driver takes over. */
  copy(other: Controls): void {
    this.throttle = other.throttle;
    this.brake = other.brake;
    this.handbrake = other.handbrake;
    this.steer = other.steer;
    this.handsOff = other.handsOff;
    this.reverse = other.reverse;
    this.clutch = other.clutch;
    this.gearChoice = other.gearChoice;
    this.assisted = other.assisted;
  }

  private setSwitches(assists: NonNullable<Input['assists']>): void {
    for (let index = 0; index < ASSIST_NAMES.length; index++) {
      const name = ASSIST_NAMES[index];
      const on = assists[name];
      if (on === undefined) continue;
      if (on !== null && typeof on !== 'boolean') {
        throw new InputError(`${name} must be true, false or null, not ${String(on)}`);
      }
      this.switches[index] = on === null ? 0 : 2 * Number(on) - 1;
    }
  }

  private merge(input: Partial<Input>): void {
    const { throttle, brake, handbrake, steer, reverse, clutch, gear, assisted, assists } = input;
    checkKeys('setInput', input, INPUT_NAMES);
    if (assists) checkKeys('setInput', assists, ASSIST_NAMES, 'assists.');
    this.clutch = checked('clutch', clutch ?? this.clutch, 0);
    if (gear !== undefined) this.gearChoice = gearChoiceOf(gear);
    this.assisted = assisted ?? this.assisted;
    if (assists) this.setSwitches(assists);
    this.throttle = checked('throttle', throttle ?? this.throttle, 0);
    this.brake = checked('brake', brake ?? this.brake, 0);
    this.handbrake = checked('handbrake', handbrake ?? this.handbrake, 0);
    this.reverse = reverse ?? this.reverse;
    if (steer === undefined) return;
    if (steer !== null) this.steer = checked('steer', steer, -1);
    this.handsOff = steer === null;
  }
}
