// Suspension curves: an axle's figures over bump, roll and steer.

import { atan } from '../../math/elementary.ts';
import { DEGREE } from '../../math/scalar.ts';
import { InputError, located } from '../../model/errors.ts';
import { isScalar } from '../topology.ts';
import { BenchAxle, LEVEL, LockedLinkage, type Attitude } from './axle.ts';
import type { BenchPose } from './bench.ts';
import { rowOf, type CurveRow } from './row.ts';
import type { CurveSubject } from './subject.ts';

export interface CurveOptions {
  /** m. By default from stop to stop. */
  readonly travels?: readonly number[];
  /** Where the steering is held in bump and roll: m of the rack, or rad. */
  readonly steering?: number;
}

export interface Curves {
  /** The wheel that the figures are of, such as `fl`. */
  readonly corner: string;
  readonly front: boolean;
  /** At zero travel, with the steering straight. */
  readonly design: CurveRow;
  /** Slopes at that pose, and extremes over the bump rows. */
  readonly summary: CurveRow;
  readonly bump: readonly CurveRow[];
  /** True if `bump` ends early, where the linkage locks. */
  readonly cutShort: boolean;
  readonly roll: readonly CurveRow[];
  /** Empty for a wheel that is not steered. */
  readonly steer: readonly CurveRow[];
  readonly warnings: readonly string[];
}

/** Of the track: the travel and the rack's shift to each side, where nothing says what they are. */
const USUAL_TRAVEL = 0.045;
const USUAL_RACK = 0.022;
const STEPS_EACH_SIDE = 10;
const MOST_ROLL = 5 * DEGREE;
/** m, to each side of zero travel, over which slopes are taken. */
const SLOPE_STEP = 1e-4;

/** `from`, and each further step up to `to`. */
export function stepsBetween(from: number, to: number, step: number): number[] {
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  return Array.from({ length: count }, (_, i) => from + i * step);
}

/** The least of 1, 2 and 5 times a power of ten that is at least `size`. */
export function roundStep(size: number): number {
  const decade = Number(`1e${size.toExponential().split('e')[1]}`);
  return decade * ([1, 2, 5].find((factor) => factor * decade >= size * (1 - 1e-9)) ?? 10);
}

/** Round values that include zero, and the two ends. */
function spread([from, to]: readonly number[], count: number): number[] {
  if (!(to > from)) return [0];
  const step = roundStep((to - from) / count);
  const inside = stepsBetween(Math.ceil(from / step + 0.01) * step, to - 0.01 * step, step);
  return [from, ...inside, to];
}

/** The fraction of the way between two stances at which a joint meets its limit. */
function fractionToLimit({ corner }: BenchAxle, from: BenchPose, to: BenchPose): number {
  const fractions = corner.bench.model.joints.map((joint, i) => {
    if (!isScalar(joint)) return Infinity;
    const [start, end] = [from, to].map(({ coordinates }) => coordinates[i] as number);
    if (Math.abs(end - start) < 1e-9) return Infinity;
    return Math.max(0, ((end > start ? joint.upper : joint.lower) - start) / (end - start));
  });
  return Math.min(...fractions);
}

/** m of travel, in the direction of `sign`, to the first joint's limit. Undefined if none is met. */
function travelToLimit(axle: BenchAxle, sign: number): number | undefined {
  const { bench } = axle.corner;
  const step = (sign * axle.track) / 100;
  let from = bench.nominal;
  for (let i = 1; i <= 50; i++) {
    const travels = bench.hubs.map(() => i * step);
    const { stance, locked } = bench.move(from, { travels, steering: 0 });
    const fraction = fractionToLimit(axle, from, stance);
    const travel = from.travels[0] + fraction * (stance.travels[0] - from.travels[0]);
    if (fraction <= 1) return Math.round(travel * 1e4) / 1e4;
    if (locked) break;
    from = stance;
  }
  return undefined;
}

function travelRange(axle: BenchAxle): readonly number[] {
  const { bench, hub } = axle.corner;
  if (!bench.sprung) return [0, 0];
  if (axle.subject.travel) return axle.subject.travel;
  const usual = Math.round(200 * USUAL_TRAVEL * axle.track) / 200;
  const spring = bench.model.joints[hub.springJoint ?? -1];
  const limited = spring && Number.isFinite(spring.upper - spring.lower);
  return [-1, 1].map((sign) => (limited ? travelToLimit(axle, sign) : undefined) ?? sign * usual);
}

function extremes(rows: readonly CurveRow[], key: string): [number, number] | undefined {
  const values = rows.flatMap((row) => row[key] ?? []);
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : undefined;
}

function summarise(bump: readonly CurveRow[], near: readonly CurveRow[]): CurveRow {
  const slope = (key: string): number | undefined =>
    near.length === 2 ? (near[1][key]! - near[0][key]!) / (2 * SLOPE_STEP) : undefined;
  const range = (key: string): number | undefined => {
    const ends = extremes(bump, key);
    return ends && ends[1] - ends[0];
  };
  return {
    bump_steer_deg: range('toe_in_deg'),
    camber_range_deg: range('camber_deg'),
    toe_gain_deg_per_m: slope('toe_in_deg'),
    camber_gain_deg_per_m: slope('camber_deg'),
    track_range_mm: range('track_change_mm'),
    worst_ball_deg: extremes(bump, 'worst_ball_deg')?.[1],
  };
}

/**
 * Throws an `InputError` if the linkage locks within a travel that was asked for, or that the
 * subject states. Other curves end where it does, with a warning.
 */
export function suspensionCurves(subject: CurveSubject, options: CurveOptions = {}): Curves {
  const { steering = 0 } = options;
  if (steering !== 0 && !subject.steering) {
    throw new InputError(`nothing steers wheel ${subject.hub.label}`, subject.model.source);
  }
  const axle = new BenchAxle(subject);
  const level = axle.moveTo(LEVEL);
  const straightAxle = steering === 0 ? undefined : new BenchAxle(subject);
  const rowAt = (change: Partial<Attitude>): CurveRow => {
    const attitude = { ...LEVEL, ...change };
    const state = axle.moveTo(attitude);
    const straight = straightAxle?.moveTo({ ...attitude, steering: 0 }) ?? level;
    return rowOf(axle, state, attitude.steering === 0 ? state : straight, level);
  };

  const warnings: string[] = [];
  const reachable = (values: readonly number[], at: (value: number) => CurveRow): CurveRow[] => {
    const outward = (half: readonly number[]): CurveRow[] => {
      const rows: CurveRow[] = [];
      try {
        for (const value of half) rows.push(at(value));
      } catch (error) {
        if (!(error instanceof LockedLinkage)) throw error;
        warnings.push(error.message);
      }
      return rows;
    };
    const below = outward(values.filter((value) => value < 0).toReversed());
    return [...below.toReversed(), ...outward(values.filter((value) => value >= 0))];
  };

  const design = rowAt({});
  const { sprung } = axle.corner.bench;
  if (!sprung) {
    warnings.push(located(subject.model.source, `the axle of ${subject.hub.label} cannot rise`));
  }
  const near = sprung ? [-SLOPE_STEP, SLOPE_STEP].map((travel) => rowAt({ travel })) : [];
  const travels = options.travels ?? spread(travelRange(axle), 4 * STEPS_EACH_SIDE);
  const bumpAt = (travel: number): CurveRow => rowAt({ travel, steering });
  const stated = options.travels ?? subject.travel;
  const bump = stated ? travels.map(bumpAt) : reachable(travels, bumpAt);

  const [lowest = 0, highest = 0] = extremes(bump, 'travel_mm') ?? [];
  const room = Math.min(-lowest, highest) / 1000;
  const mostRoll = Math.min(MOST_ROLL, atan((2 * room) / axle.track)) / DEGREE;
  const rolls = room > 0 ? spread([-mostRoll, mostRoll], 2 * STEPS_EACH_SIDE) : [];
  const roll = reachable(rolls, (degrees) => rowAt({ roll: degrees * DEGREE, steering }));

  const usualRack = Math.round(200 * USUAL_RACK * axle.track) / 200;
  const locks = subject.steering && (subject.steering.range ?? [-usualRack, usualRack]);
  const positions = locks ? spread(locks, 3 * STEPS_EACH_SIDE) : [];
  const steer = reachable(positions, (position) => rowAt({ steering: position }));

  const { front, hub } = subject;
  const summary = summarise(bump, near);
  const cutShort = bump.length < travels.length;
  return { corner: hub.label, front, design, summary, bump, cutShort, roll, steer, warnings };
}
