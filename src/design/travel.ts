// Takes a left corner through its travel, to find the damper's stroke and any place where it locks.

import { benchesOf, type Bench, type BenchPose } from '../kinematics/curves/bench.ts';
import { invert } from '../math/pose.ts';
import { UNIT_Y, ZERO } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { jointName } from './assembly.ts';
import { cornerName, type AxleName } from './car.ts';
import { RACK } from './components/rack.ts';
import { damperRodName, wheelName } from './corner.ts';

/** The damper is looked at this many times on the way, to see that it does not turn back. */
const STAGES = 8;

function millimetres(length: number): string {
  return `${Math.abs(1000 * length).toFixed(0)} mm`;
}

function wayOf(travel: number): string {
  return travel > 0 ? 'bump' : 'droop';
}

/** Travel is the rise of the wheel's centre, m. */
export class TravelRig {
  private readonly bench: Bench;
  private readonly rod: number;

  constructor(model: Model, axle: AxleName) {
    const label = cornerName(axle, 1);
    const indexIn = ({ joints }: Model, part: string): number =>
      joints.findIndex(({ name }) => name === jointName(part));
    const [spin, rack] = [indexIn(model, wheelName(label)), indexIn(model, RACK)];
    [this.bench] = benchesOf({
      model,
      frame: invert(model.nominal.base),
      front: axle === 'front',
      hub: { label, side: 1, link: spin + 1, centre: ZERO, axis: UNIT_Y, idleJoints: [spin] },
      steering: { rack: true, jointsAt: (position) => new Map([[rack, position]]) },
    });
    this.rod = indexIn(this.bench.model, damperRodName(label));
  }

  /** m, the damper's extension at `travel`. */
  extensionAt(travel: number, at: Source): number {
    const refuse = (what: string, stance: BenchPose): never => {
      const where = `${millimetres(stance.travels[0])} of ${wayOf(travel)}`;
      throw new InputError(`${what} ${where}, short of ${millimetres(travel)}`, at);
    };
    const extension = ({ coordinates }: BenchPose): number => coordinates[this.rod] as number;
    let last = this.bench.nominal;
    for (let stage = 1; stage <= STAGES; stage++) {
      const target = { travels: [(travel * stage) / STAGES], steering: 0 };
      const { stance, locked } = this.bench.move(last, target);
      if (locked) refuse('the linkage locks at', stance);
      if ((extension(stance) - extension(last)) * travel >= 0) {
        refuse('the damper turns back near', last);
      }
      last = stance;
    }
    return extension(last);
  }

  /**
   * Refuses a rack's travel that the linkage cannot follow both ways, out to each of `ends`: a
   * travel, and the damper's extension there when the wheel is straight.
   */
  checkLock(leftLock: number, ends: readonly (readonly [number, number])[], at: Source): void {
    for (const steering of [leftLock, -leftLock]) {
      const moveTo = (from: BenchPose, travel: number): BenchPose => {
        const { stance, locked } = this.bench.move(from, { travels: [travel], steering });
        if (!locked) return stance;
        const side = steering === leftLock ? 'inner' : 'outer';
        const where =
          travel === 0 ? 'ride height' : `${millimetres(stance.travels[0])} of ${wayOf(travel)}`;
        throw new InputError(`at full lock, the ${side} wheel's linkage locks at ${where}`, at);
      };
      const steered = moveTo(this.bench.nominal, 0);
      for (const [travel, extension] of ends) {
        // Steering lifts or lowers the wheel, so the damper meets its limit at another travel.
        const stance = moveTo(steered, travel);
        const left = extension - (stance.coordinates[this.rod] as number);
        moveTo(stance, travel * (1 + left / extension));
      }
    }
  }
}
