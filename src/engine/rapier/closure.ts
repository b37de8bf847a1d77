import { closureRows, findFreedoms, postureAt, RANK_TOLERANCE } from '../../kinematics/freedoms.ts';
import { closureMobility } from '../../kinematics/mobility.ts';
import { displace } from '../../kinematics/newton.ts';
import { norm, sin, square } from '../../math/elementary.ts';
import { principalAxes, rotateTensor } from '../../math/mat3.ts';
import {
  addFrom,
  copyFrom,
  createVector,
  dotVectors,
  rotateInto,
  unrotateInto,
  type PackedVector,
} from '../../math/packed.ts';
import { conjugate, fromAxes, rotate } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import { cross, perpendicular, UNIT_AXES, type Vec3 } from '../../math/vec3.ts';
import type { Closure, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import type { Exchange } from './exchange.ts';
import type { Multibody } from './multibody.ts';
import { createRows } from './rows.ts';
import type { Space } from './space.ts';

/** The part of a step's gap that is added to the anchor's offset. From 0.7 up it rings. */
const FEEDBACK_GAIN = 0.4;

/** m, the most that an anchor is offset, so that a crash cannot wind it up. */
const OFFSET_LIMIT = 0.001;

/**
 * The model's closures, with each pin's three rows along the principal axes of its mobility.
 *
 * Rapier solves one row at a time. A tie rod's end is light across the rod and heavy along it, so
 * rows along any other axes undo each other's work and need many more sweeps. The axes are fixed in
 * the lighter link, since that is the one that they turn with.
 */
function alignClosures(model: Model): Closure[] {
  const poses = linkPoses(model.joints, model.nominal);
  return model.closures.map((closure, index) => {
    if (closure.axes.length < 3) return closure;
    const { link1, link2, anchor1, anchor2 } = closure;
    const swap = model.links[link2].mass < model.links[link1].mass;
    const ends = swap
      ? { link1: link2, link2: link1, anchor1: anchor2, anchor2: anchor1 }
      : closure;
    const toLink = conjugate(poses[ends.link1].quaternion);
    const mobility = rotateTensor(toLink, closureMobility(model, model.nominal, index));
    const { frame } = principalAxes(mobility);
    return { ...closure, ...ends, axes: UNIT_AXES.map((axis) => rotate(frame, axis)) };
  });
}

/** A closure of which Rapier holds only the first `rows` axes. Nothing can move along the others. */
export interface SolvedClosure extends Closure {
  readonly rows: number;
}

/**
 * The model's closures as Rapier is to hold them. A row across the plane of a flat linkage must be
 * left out: rounding gives it a direction among the joints, along which Rapier would lock them. A
 * row is idle if it is so in a bent pose too, and not just because the links now lie in one line.
 */
export function solvedClosures(model: Model): SolvedClosure[] {
  if (model.closures.length === 0) return [];
  const freedoms = findFreedoms(model);
  const bend = Array.from({ length: freedoms.count }, (_, i) => sin(square(i + 1)) / 2);
  const bent = {
    ...model.nominal,
    coordinates: displace(freedoms, model.nominal.coordinates, bend),
  };
  const postures = [model.nominal, bent].map((pose) => postureAt(freedoms, pose));
  return alignClosures(model).map((closure) => {
    const rows = postures.map((posture) => closureRows(posture, closure));
    const acts = (_: Vec3, axis: number): boolean =>
      rows.some((each) => norm(each[axis]) > RANK_TOLERANCE);
    const active = closure.axes.filter(acts);
    const idle = closure.axes.filter((axis) => !active.includes(axis));
    return { ...closure, axes: [...active, ...idle], rows: active.length };
  });
}

/**
 * One loop closure as a Rapier impulse joint: a · (p₂ - p₁) = 0 for each blocked axis a.
 *
 * Rapier holds this for velocities and removes the last step's gap, so each step leaves a new one:
 * the curvature of the paths, ½ a dt², and what the sweeps did not finish. Both change slowly, so
 * offsetting the anchor by the running sum of the gaps cancels most of them.
 */
export class ClosureRows {
  private readonly space: Space;
  private readonly multibody: Multibody;
  private readonly closure: SolvedClosure;
  /** Baked. */
  private readonly anchor1: PackedVector;
  private readonly anchor2: PackedVector;
  private readonly axes: PackedVector[];
  /** m along each of `axes`. */
  private readonly offsets = createVector();
  /** The offsets without the part that makes up for stretched links, which a fresh bake cures. */
  private readonly kept: Float64Array;
  private readonly gap = createVector();
  private readonly point = createVector();
  private handle = 0;

  constructor(space: Space, multibody: Multibody, closure: SolvedClosure, kept: Float64Array) {
    this.space = space;
    this.multibody = multibody;
    this.closure = closure;
    this.kept = kept;
    this.offsets.set(kept);
    this.anchor1 = Float64Array.from(multibody.bake(closure.link1, closure.anchor1));
    this.anchor2 = Float64Array.from(multibody.bake(closure.link2, closure.anchor2));
    const { quaternion } = multibody.linkFrames[closure.link1];
    this.axes = closure.axes.map((axis) => Float64Array.from(rotate(quaternion, axis)));
  }

  create(): void {
    const { link1, link2, anchor1, anchor2, axes, rows } = this.closure;
    const { bodies, linkFrames } = this.multibody;
    const x = rotate(linkFrames[link1].quaternion, axes[0]);
    const y = axes.length > 1 ? rotate(linkFrames[link1].quaternion, axes[1]) : perpendicular(x);
    const quaternion = fromAxes(x, y, cross(x, y));
    const frame1 = { position: this.multibody.bake(link1, anchor1), quaternion };
    const frame2 = { position: this.multibody.bake(link2, anchor2), quaternion };
    const pair = [bodies[link1], bodies[link2]] as const;
    this.handle = createRows(this.space, pair, [frame1, frame2], rows).handle;
  }

  /** Sets the anchor for the coming step. */
  prepare(): void {
    const { point, axes, offsets } = this;
    point.set(this.anchor1);
    for (let row = 0; row < axes.length; row++) addFrom(point, axes[row], 0, -offsets[row]);
    this.space.world.impulseJoints.raw.jointSetAnchor1(this.handle, this.space.raw(point));
  }

  /** Returns the gap between the true anchors after a step, m, and feeds it back. */
  measure(exchange: Exchange): number {
    const { position, rotation } = exchange;
    const { gap, point, axes, offsets } = this;
    const { link1, link2 } = this.closure;
    copyFrom(gap, position, link2);
    addFrom(gap, position, link1, -1);
    rotateInto(point, rotation, link2, this.anchor2);
    addFrom(gap, point, 0, 1);
    unrotateInto(gap, rotation, link1, gap);
    addFrom(gap, this.anchor1, 0, -1);

    point.fill(0);
    exchange.addStretched(point, link2, this.anchor2, 1);
    exchange.addStretched(point, link1, this.anchor1, -1);
    unrotateInto(point, rotation, link1, point);

    let squared = 0;
    for (let row = 0; row < axes.length; row++) {
      const along = dotVectors(gap, axes[row]);
      squared += along * along;
      offsets[row] = clamp(offsets[row] + FEEDBACK_GAIN * along, -OFFSET_LIMIT, OFFSET_LIMIT);
      this.kept[row] = offsets[row] + dotVectors(point, axes[row]) - along;
    }
    return Math.sqrt(squared);
  }
}
