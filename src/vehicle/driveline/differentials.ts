import { sum } from '../../math/scalar.ts';
import type { DifferentialParameters } from '../../model/power-settings.ts';
import { Coupling } from './coupling.ts';
import type { DrivelineParameters } from './describe.ts';
import type { HalfShaft } from './shafts.ts';

/** N·m: more than any shaft could carry. */
const LOCKED = 1e15;

/**
 * What a differential does beyond sharing out its input: friction between its two sides. The
 * coupling's torque is the second side's less the first's, and its slip half their difference.
 */
export class DifferentialLock {
  readonly coupling = new Coupling();
  /** True if its two sides are axles, of which the second is the rearmost. */
  readonly feedsRear: boolean;
  readonly shafts: readonly HalfShaft[];
  /** For each of `shafts`: its spin's part in the slip. */
  readonly weights: Float64Array;
  /** Input: true if a backward torque is the one that drives. */
  reverse = false;
  private readonly preload: number;
  private readonly powerLock: number;
  private readonly coastLock: number;

  constructor(
    parameters: DifferentialParameters,
    sides: readonly (readonly HalfShaft[])[],
    feedsRear: boolean,
  ) {
    const [first, second] = sides;
    this.feedsRear = feedsRear;
    this.shafts = sides.flat();
    this.weights = Float64Array.from(this.shafts, (shaft) =>
      first.includes(shaft) ? 0.5 / first.length : -0.5 / second.length,
    );
    const { weights } = this;
    this.coupling.inertia =
      1 / sum(this.shafts.map((shaft, i) => (weights[i] * weights[i]) / shaft.inertia));
    this.preload = parameters.type === 'locked' ? LOCKED : parameters.preload;
    this.powerLock = parameters.powerLock;
    this.coastLock = parameters.coastLock;
  }

  /** Takes its input from the shafts' torques, and moves some from one side to the other. */
  act(state: Float64Array, at: number): void {
    const { shafts, weights, coupling } = this;
    let input = 0;
    let slip = 0;
    for (let i = 0; i < shafts.length; i++) {
      input += shafts[i].torque;
      slip += weights[i] * shafts[i].spin;
    }
    const forward = this.reverse ? -input : input;
    coupling.slip = slip;
    coupling.capacity = this.preload + (forward > 0 ? this.powerLock : -this.coastLock) * forward;
    coupling.advance(state, at);
    for (let i = 0; i < shafts.length; i++) shafts[i].torque -= weights[i] * coupling.torque;
  }
}

/** Those between axles come first, since they decide each axle's input. Open ones need none. */
export function createLocks(
  parameters: DrivelineParameters,
  driven: readonly HalfShaft[],
  rearAxle: number,
): DifferentialLock[] {
  const numbers = [...new Set(driven.map((shaft) => shaft.axle))];
  const axles = numbers.map((axle) => driven.filter((shaft) => shaft.axle === axle));
  const { frontDifferential, centreDifferential, rearDifferential } = parameters;
  const locks: DifferentialLock[] = [];
  for (let i = 1; i < axles.length && centreDifferential.type !== 'open'; i++) {
    const sides = [axles[i - 1], axles[i]];
    locks.push(new DifferentialLock(centreDifferential, sides, numbers[i] === rearAxle));
  }
  for (const shafts of axles) {
    const differential = shafts[0].axle === 0 ? frontDifferential : rearDifferential;
    const sides = [true, false].map((left) => shafts.filter((shaft) => shaft.left === left));
    if (differential.type === 'open' || sides.some((side) => side.length === 0)) continue;
    locks.push(new DifferentialLock(differential, sides, false));
  }
  return locks;
}
