// The soil under one wheel: a row of columns, each as wide as the tread, that stay put as it rolls.
// They are much finer than the ruts' lattice. A column is read from the ruts as the wheel reaches
// it, and written back as it changes.

import { Triple } from '../../math/triple.ts';
import { RutSample, type Ruts } from '../../world/ruts.ts';
import type { Disc } from './disc.ts';
import { RIM_STATE_SIZE } from './rim-shear.ts';

/** They span the diameter. */
export const COLUMNS = 64;

/** The share of its width that a wheel slides sideways before it meets new soil. */
const SIDE_STEP = 1 / 32;

// Places in `Strip.state`, after two rows of one number a column.
export const LAID = 2 * COLUMNS;
/** m: the hub's x and y in the last step, and its travel not yet accounted for, ahead and leftwards. */
const LAST = LAID + 1;
const PHASE = LAID + 3;
const SLID = LAID + 4;
/** Columns passed, modulo the stride at which they are written. */
const PASSED = LAID + 5;
/** m that the rim lies below the untouched ground, and N backwards from compacting the soil. */
export const SINKAGE = LAID + 6;
export const RESISTANCE = LAID + 7;
const RIM = LAID + 8;
export const STRIP_SIZE = RIM + RIM_STATE_SIZE;

const sample = new RutSample();

export class Strip {
  /** Everything that changes. It is all zeros when the wheel is not on soil. */
  readonly state: Float64Array;
  /** m by which each column has been pressed down, and dug away besides. */
  readonly compaction: Float64Array;
  readonly dug: Float64Array;
  /** The part that a `RimShear` keeps. */
  readonly rimState: Float64Array;

  /** m between columns, and ahead of the hub of the first. */
  readonly spacing: number;
  firstAhead = 0;
  /** Level unit vector in the wheel's plane, and the one in that plane that points most nearly up. */
  readonly forward = new Triple();
  readonly up = new Triple();
  /** m from the hub to the middle of the circle that touches: a leaning wheel stands on its edge. */
  readonly offset = new Triple();

  private readonly disc: Disc;
  private readonly radius: number;
  private readonly width: number;

  constructor(disc: Disc, radius: number, width: number, state: Float64Array) {
    this.state = state;
    this.compaction = state.subarray(0, COLUMNS);
    this.dug = state.subarray(COLUMNS, LAID);
    this.rimState = state.subarray(RIM);
    this.disc = disc;
    this.radius = radius;
    this.width = width;
    this.spacing = (2 * radius) / COLUMNS;
  }

  get isLaid(): boolean {
    return this.state[LAID] === 1;
  }

  takeUp(): void {
    this.state.fill(0);
  }

  /** Brings the strip under the wheel, laying it if need be. */
  follow(ruts: Ruts): void {
    const { state, forward, spacing } = this;
    const { centre } = this.disc;
    this.orient();
    let passed = COLUMNS;
    if (this.isLaid) {
      const east = centre.x - state[LAST];
      const north = centre.y - state[LAST + 1];
      state[PHASE] += east * forward.x + north * forward.y;
      state[SLID] += north * forward.x - east * forward.y;
      passed = Math.floor(state[PHASE] / spacing);
      state[PHASE] -= passed * spacing;
    }
    state[LAID] = 1;
    state[LAST] = centre.x;
    state[LAST + 1] = centre.y;
    this.firstAhead = spacing - this.radius - state[PHASE];
    if (passed !== 0) this.shift(ruts, passed);
    if (Math.abs(state[SLID]) > SIDE_STEP * this.width) this.meetSoilBeside(ruts);
  }

  /** Records one column in the ruts, if it is among those that are: the lattice needs only a few. */
  write(ruts: Ruts, column: number): void {
    if ((column + (this.state[PASSED] | 0)) % this.strideFor(ruts) !== 0) return;
    // The nodes nearest to these points are those under the tread.
    const span = Math.max(this.width - ruts.cell, 0);
    const gaps = Math.max(Math.ceil(span / (0.7 * ruts.cell)), 1);
    this.locate(column);
    sample.compaction = this.compaction[column];
    sample.dug = this.dug[column];
    sample.x += 0.5 * span * this.forward.y;
    sample.y -= 0.5 * span * this.forward.x;
    for (let i = 0; i <= gaps; i++) {
      ruts.deepen(sample);
      sample.x -= (span / gaps) * this.forward.y;
      sample.y += (span / gaps) * this.forward.x;
    }
  }

  /** Points 0.7 cells apart miss no node, whichever way they run. */
  private strideFor(ruts: Ruts): number {
    return Math.max(((0.7 * ruts.cell) / this.spacing) | 0, 1);
  }

  private orient(): void {
    const { forward, up, offset } = this;
    const { axis } = this.disc;
    const level = Math.sqrt(axis.x * axis.x + axis.y * axis.y);
    // A wheel lying flat has no heading, and any will do.
    forward.x = level > 1e-9 ? axis.y / level : 1;
    forward.y = level > 1e-9 ? -axis.x / level : 0;
    up.x = axis.z * forward.y;
    up.y = -axis.z * forward.x;
    up.z = level;
    const along = -0.5 * this.width * axis.z;
    offset.x = along * axis.x;
    offset.y = along * axis.y;
    offset.z = along * axis.z;
  }

  /** Puts `sample` in the middle of a column. */
  private locate(column: number): void {
    const { forward, up, offset, radius } = this;
    const { centre } = this.disc;
    const ahead = this.firstAhead + column * this.spacing;
    sample.x = centre.x + offset.x - radius * up.x + ahead * forward.x;
    sample.y = centre.y + offset.y - radius * up.y + ahead * forward.y;
  }

  /** Drops the columns that the wheel has left, and reads those that it has reached. */
  private shift(ruts: Ruts, passed: number): void {
    const { state, forward, compaction, dug } = this;
    const stride = this.strideFor(ruts);
    state[PASSED] = (((state[PASSED] + passed) % stride) + stride) % stride;
    const fresh = Math.min(Math.abs(passed), COLUMNS);
    // Both rows at once: what spills from one into the other lands on the fresh columns.
    if (passed > 0) state.copyWithin(0, fresh, LAID);
    else state.copyWithin(fresh, 0, LAID - fresh);

    const first = passed > 0 ? COLUMNS - fresh : 0;
    const quarter = this.width / 4;
    for (let column = first; column < first + fresh; column++) {
      compaction[column] = dug[column] = 0;
      for (let side = -1; side <= 1; side += 2) {
        this.locate(column);
        sample.x -= side * quarter * forward.y;
        sample.y += side * quarter * forward.x;
        ruts.read(sample);
        compaction[column] += 0.5 * sample.compaction;
        dug[column] += 0.5 * sample.dug;
      }
    }
  }

  /** A wheel that slides sideways has part of each column replaced by the soil beside it. */
  private meetSoilBeside(ruts: Ruts): void {
    const { state, forward, compaction, dug, width } = this;
    const share = Math.min(Math.abs(state[SLID]) / width, 1);
    // Clear of the nodes that this wheel has just written.
    const aside = Math.sign(state[SLID]) * (width / 2 + 1.5 * ruts.cell);
    state[SLID] = 0;
    for (let column = 0; column < COLUMNS; column++) {
      this.locate(column);
      sample.x -= aside * forward.y;
      sample.y += aside * forward.x;
      ruts.read(sample);
      compaction[column] += share * (sample.compaction - compaction[column]);
      dug[column] += share * (sample.dug - dug[column]);
    }
  }
}
