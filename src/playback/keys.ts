// The key states of a recording: where the car and the props were, in terms that no force element
// and no engine has a part in. docs/rewind.md describes them.

import type { Car } from '../sim/car.ts';
import type { Journal } from '../sim/history/journal.ts';

/** s from one to the next. */
export const KEY_TIME = 0.1;

/** What positions are rounded to, m or rad, and rates. The bytes that this leaves zero pack well. */
const FINE = 1 / 8192;
const COARSE = 1 / 256;

/** Stored files depend on this order. */
const GRAINS = {
  rootCentre: FINE,
  rootPosition: FINE,
  rootRotation: FINE,
  rootVelocity: COARSE,
  rootSpin: COARSE,
  jointPosition: FINE,
  jointVelocity: COARSE,
  ballRotation: FINE,
  ballSpin: COARSE,
};
export const KEY_FIELDS = Object.keys(GRAINS) as (keyof typeof GRAINS)[];

function roundedMotion({ fields }: Car): Float64Array {
  const motion = new Float64Array(KEY_FIELDS.reduce((sum, name) => sum + fields[name].length, 0));
  let at = 0;
  for (const name of KEY_FIELDS) {
    const grain = GRAINS[name];
    for (const value of fields[name]) motion[at++] = grain * Math.round(value / grain) + 0;
  }
  return motion;
}

const double = new Float64Array(1);
const words = new Int32Array(double.buffer);

/** FNV-1a over 32-bit words, with a shift that brings high bits down. It ignores the sign of a zero. */
function mix(sum: number, values: Float64Array): number {
  let hash = sum;
  for (const value of values) {
    double[0] = value + 0;
    for (let i = 0; i < 2; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[i], 0x01000193);
  }
  return hash;
}

export function checksumOf(car: Car, props = car.engine.props.pack()): number {
  return [...KEY_FIELDS.map((name) => car.fields[name]), props].reduce(mix, 1);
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
    const props = car.engine.props.pack();
    this.propsChecksum = mix(1, props);
    const key = {
      motion: roundedMotion(car),
      props: this.propsChecksum === propsChecksum ? undefined : props.map(Math.fround),
      checksum: checksumOf(car, props),
    };
    journal.noteAction({ key });
    this.dueAt = journal.steps + Math.max(Math.round(KEY_TIME / car.fields.stepLength[0]), 1);
  }
}
