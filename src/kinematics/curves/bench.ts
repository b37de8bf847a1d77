// A kinematics rig: the body is clamped, the steering is held, and each wheel's centre is lifted to
// a given height. Only the links that bear on those wheels are solved.

import { norm } from '../../math/elementary.ts';
import { invert, toOuter } from '../../math/pose.ts';
import { sum } from '../../math/scalar.ts';
import { UNIT_Z, ZERO } from '../../math/vec3.ts';
import type { Closure, Model } from '../../model/model.ts';
import { extractLoops } from '../extract.ts';
import { along, closureGaps, closureRows, columnsOf, findFreedoms } from '../freedoms.ts';
import { pointJacobian, postureAt, type Freedoms, type Posture } from '../freedoms.ts';
import { ACCEPTED_GAP, displace, newton, type JointCoordinates, type Trial } from '../newton.ts';
import { connectLoops, gearings, loopJoints } from '../topology.ts';
import { RowFactors } from '../least-norm.ts';
import type { BenchHub, CurveSubject } from './subject.ts';

/** In the dimensionless units of `Freedoms`. Curves are differentiated, so they need it small. */
const SOLVED_GAP = 1e-10;
/** Of a move. A linkage that cannot go on by this much has locked. */
const SHORTEST_STAGE = 1e-5;

export interface BenchTarget {
  /** m, for each of the bench's hubs. */
  readonly travels: readonly number[];
  readonly steering: number;
}

/** The linkage with its loops shut. The posture is in the subject's frame. */
export interface BenchPose extends BenchTarget {
  readonly coordinates: JointCoordinates;
  readonly posture: Posture;
  readonly factors: RowFactors;
}

/** Ties a wheel to the root without blocking anything, so that it counts as part of its loops. */
function tether({ source }: Model, { link }: BenchHub): Closure {
  return { name: '', link1: 0, link2: link, anchor1: ZERO, anchor2: ZERO, axes: [], source };
}

/** One bench for the hubs that are linked, as on a beam axle, and otherwise one for each. */
export function benchesOf(subject: CurveSubject): Bench[] {
  const { model, hub, opposite, steering } = subject;
  const hubs = opposite ? [hub, opposite] : [hub];
  const gears = gearings(model);
  const steered = [...(steering?.jointsAt(0).keys() ?? [])].map((joint) => gears[joint].root);
  const tethers = hubs.map((own) => tether(model, own));
  const groups = connectLoops([...tethers, ...model.closures], (closure) =>
    loopJoints(model, closure)
      .map((joint) => gears[joint].root)
      .filter((root) => !steered.includes(root)),
  );
  return groups.flatMap(({ closures }) => {
    const own = hubs.filter((_, i) => closures.includes(tethers[i]));
    return own.length > 0 ? new Bench(subject, own, closures) : [];
  });
}

export class Bench {
  /** The part of the subject's model that is solved. Indices in `hubs` are this model's. */
  readonly model: Model;
  readonly hubs: readonly BenchHub[];
  readonly freedoms: Freedoms;
  readonly nominal: BenchPose;
  /** False if the wheels cannot rise together: they are rigid, or on a beam that only pivots. */
  readonly sprung: boolean;
  readonly subject: CurveSubject;
  /** For each joint of `model`, its index in the subject's. */
  private readonly joints: readonly number[];
  private readonly loopRows: number;
  private readonly heldColumns: readonly number[];
  /** m, of the wheels' centres at zero travel. Empty if they are not lifted. */
  private readonly heights: readonly number[];

  constructor(subject: CurveSubject, hubs: readonly BenchHub[], closures: readonly Closure[]) {
    const whole = subject.model;
    const extract = extractLoops(whole, gearings(whole), closures, whole.nominal.coordinates);
    const place = (joint = -1): number => extract.joints.indexOf(joint);
    this.subject = subject;
    this.joints = extract.joints;
    this.model = {
      ...extract.model,
      closures: extract.model.closures.filter(({ axes }) => axes.length > 0),
      nominal: { ...extract.model.nominal, base: invert(subject.frame) },
    };
    this.hubs = hubs.map((hub) => ({
      ...hub,
      link: place(hub.link - 1) + 1,
      springJoint: place(hub.springJoint) < 0 ? undefined : place(hub.springJoint),
      idleJoints: hub.idleJoints.map(place).filter((joint) => joint >= 0),
    }));
    this.freedoms = findFreedoms(this.model);
    const steering = [...(subject.steering?.jointsAt(0).keys() ?? [])].map(place);
    const held = [...steering.filter((j) => j >= 0), ...this.hubs.flatMap((h) => h.idleJoints)];
    this.heldColumns = held.flatMap((joint) => columnsOf(this.freedoms, joint));

    const { coordinates } = this.model.nominal;
    const posture = postureAt(this.freedoms, this.model.nominal);
    this.heights = this.hubs.map(({ link, centre }) => toOuter(posture.poses[link], centre)[2]);
    this.loopRows = sum(this.model.closures.map(({ axes }) => axes.length));
    const factors = this.factor(posture);
    this.sprung = this.hubs.every((_, i) => factors.isIndependent(this.loopRows + i));
    if (!this.sprung) this.heights = [];
    const travels = hubs.map(() => 0);
    this.nominal = { travels, steering: 0, coordinates, posture, factors: this.factor(posture) };
  }

  /** The columns' rates while each hub rises at the given m/s and the steering is held. */
  motion({ factors }: Pick<BenchPose, 'factors'>, rises: readonly number[]): number[] {
    const shut = Array<number>(this.loopRows).fill(0);
    return factors.solve([...shut, ...rises.map((rise) => rise / this.freedoms.size)]);
  }

  /** `motion`, a short way along itself: `seconds` later. */
  motionAfter(stance: BenchPose, rises: readonly number[], seconds: number): number[] {
    const step = this.motion(stance, rises).map((rate) => rate * seconds);
    const posture = this.postureOf(displace(this.freedoms, stance.coordinates, step));
    return this.motion({ factors: this.factor(posture) }, rises);
  }

  /** Goes as far towards the target as the linkage can. */
  move(from: BenchPose, to: BenchTarget): { stance: BenchPose; locked: boolean } {
    const there =
      to.steering === from.steering && to.travels.every((t, i) => t === from.travels[i]);
    let [stance, progress, stage] = [from, there ? 1 : 0, 1];
    while (progress < 1 && stage > SHORTEST_STAGE) {
      const next = Math.min(1, progress + stage);
      const between = (a: number, b: number): number => (1 - next) * a + next * b;
      const solved = this.solve(stance, {
        travels: to.travels.map((travel, i) => between(from.travels[i], travel)),
        steering: between(from.steering, to.steering),
      });
      if (solved) [stance, progress] = [solved, next];
      stage *= solved ? 1.5 : 0.4;
    }
    return { stance, locked: progress < 1 };
  }

  private postureOf(coordinates: JointCoordinates): Posture {
    return postureAt(this.freedoms, { base: this.model.nominal.base, coordinates });
  }

  /** The loops' rows, then one for the height of each wheel. */
  private factor(posture: Posture): RowFactors {
    const rows: number[][] = [];
    for (const closure of this.model.closures) rows.push(...closureRows(posture, closure));
    this.heights.forEach((_, i) => {
      const { link, centre } = this.hubs[i];
      const jacobian = pointJacobian(posture, link, toOuter(posture.poses[link], centre));
      rows.push(along(jacobian, UNIT_Z).map((rise) => rise / this.freedoms.size));
    });
    for (const row of rows) for (const column of this.heldColumns) row[column] = 0;
    return new RowFactors(rows, this.freedoms.count);
  }

  private gaps(posture: Posture, { travels }: BenchTarget): number[] {
    const gaps: number[] = [];
    for (const closure of this.model.closures) gaps.push(...closureGaps(posture, closure));
    this.heights.forEach((height, i) => {
      const { link, centre } = this.hubs[i];
      const z = toOuter(posture.poses[link], centre)[2];
      gaps.push((z - height - travels[i]) / this.freedoms.size);
    });
    return gaps;
  }

  private steered(coordinates: JointCoordinates, position: number): JointCoordinates {
    const { column, rate, count } = this.freedoms;
    const step = Array<number>(count).fill(0);
    for (const [index, value] of this.subject.steering?.jointsAt(position) ?? []) {
      const joint = this.joints.indexOf(index);
      if (joint >= 0) step[column[joint]] = (value - (coordinates[joint] as number)) / rate[joint];
    }
    return displace(this.freedoms, coordinates, step);
  }

  /** Undefined if the target cannot be reached from this stance in one go. */
  private solve(from: BenchPose, target: BenchTarget): BenchPose | undefined {
    const evaluate = (coordinates: JointCoordinates): Trial => {
      const posture = this.postureOf(coordinates);
      const gaps = this.gaps(posture, target);
      // No step acts on what a file's rounded numbers leave in a redundant row.
      const gap = norm(gaps.filter((_, row) => from.factors.isIndependent(row)));
      return { coordinates, posture, gaps, gap };
    };
    // The first two steps save time by using the factors of the stance that they start from.
    const stepFrom = ({ posture, gaps }: Trial, iteration: number): number[] =>
      (iteration < 2 ? from.factors : this.factor(posture)).solve(gaps).map((move) => -move);
    const start = this.steered(from.coordinates, target.steering);
    const { coordinates, posture, gaps, gap } = newton({ evaluate, stepFrom }, start, true);
    const shut = gap < SOLVED_GAP && gaps.every((each) => Math.abs(each) < ACCEPTED_GAP);
    return shut ? { ...target, coordinates, posture, factors: this.factor(posture) } : undefined;
  }
}
