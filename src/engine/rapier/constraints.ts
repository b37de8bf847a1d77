import { fromAxisAngle, multiply } from '../../math/quat.ts';
import { addScaled, ZERO } from '../../math/vec3.ts';
import { TIME_STEP, type Loads, type Motion } from '../engine.ts';
import { ClosureRows, type SolvedClosure } from './closure.ts';
import type { Exchange } from './exchange.ts';
import { mimicRow, pitchLineOf, type MimicRow } from './mimic.ts';
import type { Multibody } from './multibody.ts';
import { createRows, frameAlong } from './rows.ts';
import type { Space } from './space.ts';
import { SprungMimic } from './sprung-mimic.ts';

/** Rapier's names for the x axis of a joint frame, to slide along and to turn about. */
const LINEAR_X = 0;
const ANGULAR_X = 3;

/** Rapier's `MotorModel.ForceBased`. */
const FORCE_BASED = 1;

/** m or rad: how near a limit must be to get a row, and how far to lose it again. */
const LIMIT_NEAR = 0.0005;
const LIMIT_FAR = 0.005;

/** m/s or rad/s */
const RESTING_RATE = 0.01;

/** Everything that Rapier's solver holds on top of the tree: limits, stiff dampers, mimics, loops. */
export class Constraints {
  /** Whether a joint began the last step moving at a limit, as opposed to resting on it. */
  isStriking = false;
  private readonly space: Space;
  private readonly multibody: Multibody;
  private readonly implicitDampers: readonly number[];
  private readonly closures: ClosureRows[];
  private readonly mimics: MimicRow[] = [];
  private readonly sprungMimics: SprungMimic[] = [];
  /** For each joint, the limit that has a row: -1 lower, 1 upper, 0 neither. */
  private readonly limitSides: Int8Array;

  constructor(
    space: Space,
    multibody: Multibody,
    closures: readonly SolvedClosure[],
    implicitDampers: readonly number[],
    anchorOffsets: Float64Array,
  ) {
    const { joints } = multibody.model;
    this.space = space;
    this.multibody = multibody;
    this.implicitDampers = implicitDampers;
    let row = 0;
    this.closures = closures.map((closure) => {
      const kept = anchorOffsets.subarray(row, (row += closure.axes.length));
      return new ClosureRows(space, multibody, closure, kept);
    });
    joints.forEach(({ mimic }, i) => {
      if (!mimic) return;
      const line = pitchLineOf(multibody, i);
      if (line) this.mimics.push(mimicRow(space, multibody, i, line));
      else this.sprungMimics.push(new SprungMimic(multibody.model, i, mimic));
    });
    this.limitSides = new Int8Array(joints.length);
    this.createAll();
  }

  prepare(exchange: Exchange, motion: Motion, loads: Loads): void {
    for (const mimic of this.sprungMimics) mimic.apply(motion, loads);
    if (this.chooseLimits(motion)) this.createAll();
    for (const mimic of this.mimics) mimic.prepare(exchange, motion);
    for (const closure of this.closures) closure.prepare();
  }

  measure(exchange: Exchange, gaps: Float64Array): void {
    for (let i = 0; i < gaps.length; i++) gaps[i] = this.closures[i].measure(exchange);
  }

  /** An idle row costs as much as a working one, so only near limits get one. True on a change. */
  private chooseLimits(motion: Motion): boolean {
    const { joints } = this.multibody.model;
    let changed = false;
    this.isStriking = false;
    for (let i = 0; i < joints.length; i++) {
      const position = motion.jointPosition[i];
      const toLower = position - joints[i].lower;
      const toUpper = joints[i].upper - position;
      const ahead = Math.abs(motion.jointVelocity[i]) * TIME_STEP;
      const reach = ahead + (this.limitSides[i] === 0 ? LIMIT_NEAR : LIMIT_FAR);
      let side = toLower < toUpper ? -1 : 1;
      if (!(Math.min(toLower, toUpper) < reach)) side = 0;
      this.isStriking ||= side !== 0 && ahead > RESTING_RATE * TIME_STEP;
      changed ||= side !== this.limitSides[i];
      this.limitSides[i] = side;
    }
    return changed;
  }

  /** Rows are solved in the order of their making, and the last are held best: so loops go last. */
  private createAll(): void {
    const { world } = this.space;
    for (const joint of world.impulseJoints.getAll()) world.removeImpulseJoint(joint, false);
    this.limitSides.forEach((side, joint) => {
      if (side !== 0) this.createLimit(joint, side);
    });
    for (const joint of this.implicitDampers) this.createDamper(joint);
    for (const mimic of this.mimics) mimic.create();
    for (const closure of this.closures) closure.create();
  }

  private createLimit(index: number, side: number): void {
    const joint = this.multibody.model.joints[index];
    // Rapier's angle wraps, so its zero is put on the limit; the other end is merely far away.
    const { handle, axis } = this.createCarrier(index, side < 0 ? joint.lower : joint.upper);
    const raw = this.space.world.impulseJoints.raw;
    raw.jointSetLimits(handle, axis, Math.min(0, -side), Math.max(0, -side));
  }

  private createDamper(index: number): void {
    const { handle, axis } = this.createCarrier(index, 0);
    const raw = this.space.world.impulseJoints.raw;
    raw.jointConfigureMotorModel(handle, axis, FORCE_BASED);
    const damping = this.multibody.model.joints[index].damping * this.space.massScale;
    raw.jointConfigureMotorVelocity(handle, axis, 0, damping);
  }

  /** An impulse joint beside a tree joint, whose x coordinate is zero when that one's is `zero`. */
  private createCarrier(index: number, zero: number): { handle: number; axis: number } {
    const { bodies, axes, model, configuration } = this.multibody;
    const joint = model.joints[index];
    const shift = zero - (configuration.coordinates[index] as number);
    const pivot = this.multibody.pivotInParent(joint);
    const quaternion = frameAlong(axes[index]);
    const slides = joint.type === 'prismatic';
    const inParent = slides
      ? { position: addScaled(pivot, axes[index], shift), quaternion }
      : { position: pivot, quaternion: multiply(fromAxisAngle(axes[index], shift), quaternion) };
    const inChild = { position: this.multibody.bake(joint.child, ZERO), quaternion };
    const pair = [bodies[joint.parent], bodies[joint.child]] as const;
    const { handle } = createRows(this.space, pair, [inParent, inChild], 0);
    return { handle, axis: slides ? LINEAR_X : ANGULAR_X };
  }
}
