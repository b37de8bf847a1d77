// The key states of a recording: where the car and the props were, in terms that no force element
// and no engine has a part in. docs/rewind.md describes them.

import type { Car } from '../sim/car.ts';
import type { Journal } from '../sim/history/journal.ts';

/** s from one to the next. */
export const KEY_TIME = 0.1;

/** Stored files depend on this order. */
export const KEY_FIELDS = [
  'rootCentre',
  'rootPosition',
  'rootRotation',
  'rootVelocity',
  'rootSpin',
  'jointPosition',
  'jointVelocity',
  'ballRotation',
  'ballSpin',
] as const;

/** Of a metre or a radian, or of either in a second. The bytes that this leaves zero pack well. */
const GRAIN = 1 / 8192;

export interface Key {
  /** The `KEY_FIELDS`, rounded. */
  readonly motion: Float64Array;
  /** As `Props.pack` has them. Absent if they are as at the last key. */
  readonly props?: Float64Array;
  /** Of both before they were rounded. */
  readonly checksum: number;
}

function motionOf({ fields }: Car): Float64Array {
  const motion = new Float64Array(KEY_FIELDS.reduce((sum, name) => sum + fields[name].length, 0));
  KEY_FIELDS.reduce((at, name) => (motion.set(fields[name], at), at + fields[name].length), 0);
  return motion;
}

/** FNV-1a over 32-bit words, with a shift that brings high bits down. It ignores the sign of a zero. */
function mix(sum: number, values: Float64Array): number {
  const words = new Int32Array(values.map((value) => value + 0).buffer);
  return words.reduce((hash, word) => Math.imul(hash ^ (hash >>> 15) ^ word, 0x01000193), sum);
}

export function checksumOf(car: Car, props = car.engine.packProps()): number {
  return mix(mix(0x811c9dc5, motionOf(car)), props);
}

/** Notes a car's key states in a journal, from now on. */
export class Keys {
  private readonly car: Car;
  private readonly journal: Journal;
  private dueAt = 0;
  private propsChecksum: number | undefined = undefined;

  constructor(car: Car, journal: Journal) {
    this.car = car;
    this.journal = journal;
    this.take();
  }

  get stepsLeft(): number {
    return this.dueAt - this.journal.steps;
  }

  take(): void {
    const { car, journal, propsChecksum } = this;
    const props = car.engine.packProps();
    this.propsChecksum = mix(1, props);
    const key = {
      motion: motionOf(car).map((value) => GRAIN * Math.round(value / GRAIN) + 0),
      props: this.propsChecksum === propsChecksum ? undefined : props.map(Math.fround),
      checksum: checksumOf(car, props),
    };
    journal.noteAction({ key });
    this.dueAt = journal.steps + Math.max(Math.round(KEY_TIME / car.fields.stepLength[0]), 1);
  }
}
