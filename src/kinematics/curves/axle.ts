// Both wheels of an axle on the bench, moved together in bump, roll and steer.

import { cos, sin, tan } from '../../math/elementary.ts';
import { DEGREE } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import { benchesOf, type BenchPose, type BenchTarget } from './bench.ts';
import { BenchCorner, type Line, type Screw } from './corner.ts';
import type { CurveSubject } from './subject.ts';

export interface Attitude {
  /** m, the mean rise of the two wheels' centres. */
  readonly travel: number;
  /** rad, of the body over the wheels' centres, positive with its right side down. */
  readonly roll: number;
  /** As `SteeringInput` has it. */
  readonly steering: number;
}

export const LEVEL: Attitude = { travel: 0, roll: 0, steering: 0 };

/** A wheel as the axle's figures need it. */
export interface WheelView {
  readonly spindle: Line;
  readonly radius?: number;
  /** For a unit of its rise, as the other wheel falls. */
  readonly rolling: Screw;
}

export interface AxleState {
  readonly attitude: Attitude;
  /** The ground's unit normal. */
  readonly up: Vec3;
  readonly stance: BenchPose;
  /** The subject's hub, then the opposite one. */
  readonly wheels: readonly [WheelView, WheelView];
}

/** The linkage cannot reach what was asked of it. */
export class LockedLinkage extends InputError {}

function reflect([x, y, z]: Vec3): Vec3 {
  return [x, -y, z];
}

function mirrored({ spindle, radius, rolling }: WheelView): WheelView {
  const [x, y, z] = rolling.spin;
  return {
    spindle: { point: reflect(spindle.point), direction: reflect(spindle.direction) },
    radius,
    rolling: { spin: [-x, y, -z], velocity: reflect(rolling.velocity) },
  };
}

function viewOf(corner: BenchCorner, stance: BenchPose): WheelView {
  const { radius } = corner.hub;
  return { spindle: corner.spindle(stance), radius, rolling: corner.screw(stance, -1) };
}

/** Each move starts where the last one ended, so that the linkage stays on one assembly. */
export class BenchAxle {
  readonly subject: CurveSubject;
  readonly corner: BenchCorner;
  /** m between the wheels' centres at zero travel. */
  readonly track: number;
  private readonly other: BenchCorner;
  private readonly stances: [BenchPose, BenchPose];

  constructor(subject: CurveSubject) {
    const corners = benchesOf(subject).flatMap((bench) =>
      bench.hubs.map((_, index) => new BenchCorner(bench, index)),
    );
    this.subject = subject;
    this.corner = corners[0];
    this.other = corners[1] ?? corners[0];
    this.stances = [this.corner.bench.nominal, this.other.bench.nominal];
    const [own, far] = corners.map((corner) => corner.spindle(corner.bench.nominal).point[1]);
    this.track = Math.abs(own - (far ?? -own));
  }

  /** Throws a `LockedLinkage` that says where the linkage stops. */
  moveTo(attitude: Attitude): AxleState {
    const { corner, other, stances } = this;
    const { travel, roll, steering } = attitude;
    const drop = corner.hub.side * (this.track / 2) * tan(roll);
    const travels = [travel - drop, travel + drop];
    const mirror = other === corner;
    const linked = !mirror && other.bench === corner.bench;

    stances[0] = this.move(0, { travels: linked ? travels : [travels[0]], steering });
    const alike = linked || (mirror && roll === 0 && steering === 0);
    stances[1] = alike
      ? stances[0]
      : this.move(1, { travels: [travels[1]], steering: mirror ? -steering : steering });
    const far = viewOf(other, stances[1]);
    return {
      attitude,
      up: [0, sin(roll), cos(roll)],
      stance: stances[0],
      wheels: [viewOf(corner, stances[0]), mirror ? mirrored(far) : far],
    };
  }

  private move(which: 0 | 1, target: BenchTarget): BenchPose {
    const { bench, hub, index } = which === 0 ? this.corner : this.other;
    const { model, steering } = this.subject;
    if (!bench.sprung && target.travels.some((travel) => travel !== 0)) {
      throw new LockedLinkage(
        `the axle of ${hub.label} has no suspension on which to rise`,
        model.source,
      );
    }
    const { stance, locked } = bench.move(this.stances[which], target);
    if (!locked) return stance;
    const place = ({ travels, steering: position }: BenchTarget): string => {
      const travel = `${(1000 * travels[index]).toFixed(1)} mm of travel`;
      if (target.steering === 0) return travel;
      return steering?.rack
        ? `${travel} with the rack at ${(1000 * position).toFixed(1)} mm`
        : `${travel} with the steering at ${(position / DEGREE).toFixed(1)}°`;
    };
    throw new LockedLinkage(
      `the linkage of wheel ${hub.label} locks at ${place(stance)}, on its way to ${place(target)}`,
      model.source,
    );
  }
}
