// The ground under a tyre: three lines of stations, which stay put on the ground as the wheel rolls.

import { Triple } from '../../math/triple.ts';
import { GroundArea, readHeights, type Ground } from '../../world/ground.ts';
import type { Disc } from './disc.ts';
import type { Profile } from './envelope.ts';
import { SLICES, type Tread } from './tread.ts';

/** On each line. Whatever their phase, they span the whole diameter. */
const STATIONS = 9;

/** Bounds that keep a cliff beside the tyre from turning the profile inside out. */
const STEEPEST_CROSS_SLOPE = 2;
export const LEAST_INCIDENCE = 0.2;

/** `orient`, set `phase`, then `take`. */
export class Survey implements Profile {
  /** m between stations. */
  readonly spacing: number;
  /** m travelled along `forward` since the last station: from 0 to `spacing`. */
  phase = 0;
  /** The level unit vector in the wheel's plane, or zero if it lies flat. */
  readonly forward = new Triple();
  /** The unit vector in the wheel's plane that points most nearly up. */
  readonly up = new Triple();

  readonly xs = new Float64Array(STATIONS);
  readonly ys = new Float64Array(SLICES * STATIONS);
  readonly crossSlopes = new Float64Array(STATIONS);
  first = 0;
  last = 0;
  /** m, the height of each slice's profile under the hub. */
  readonly underHub = new Float64Array(SLICES);

  private readonly tread: Tread;
  private readonly disc: Disc;
  /** x, y, z on each line, station by station, of the query in hand. */
  private readonly points = new Float64Array(3 * SLICES * STATIONS);
  /** m at each station: the most that the ground stands above the lowest point of a slice. */
  private readonly rises = new Float64Array(STATIONS);
  private readonly area = new GroundArea();
  /** The most that a profile rises for each metre that the ground does. */
  private mostStretch = 0;

  constructor(tread: Tread, disc: Disc) {
    this.tread = tread;
    this.disc = disc;
    this.spacing = (2 * tread.radius) / (STATIONS - 2);
  }

  orient(): void {
    const { forward, up } = this;
    const { axis } = this.disc;
    const level = Math.sqrt(axis.x * axis.x + axis.y * axis.y);
    const inverse = level > 1e-9 ? 1 / level : 0;
    forward.x = axis.y * inverse;
    forward.y = -axis.x * inverse;
    up.x = axis.z * forward.y;
    up.y = -axis.z * forward.x;
    up.z = level;
  }

  /** True if the ground below, ahead and behind is all more than a radius from the tyre. */
  isFarAbove(ground: Ground): boolean {
    const { forward, points } = this;
    const { centre } = this.disc;
    const { radius, gauge } = this.tread;
    for (let i = 0; i < 3; i++) {
      points[3 * i] = centre.x + (i - 1) * radius * forward.x;
      points[3 * i + 1] = centre.y + (i - 1) * radius * forward.y;
      points[3 * i + 2] = centre.z;
    }
    readHeights(ground, points, 3);
    return Math.max(points[2], points[5], points[8]) <= centre.z - 2 * (radius + gauge);
  }

  /** Draws each slice's profile, outwards from the hub. The wheel must not lie flat. */
  take(ground: Ground): void {
    const { xs, ys, spacing } = this;
    const { radius, offsets } = this.tread;
    this.boundSlope(ground);
    const behind = ((radius + this.phase) / spacing) | 0;
    // On smooth ground two stations each way are usually enough.
    const isBounded = this.area.steepest < Infinity;
    let first = isBounded ? behind - 1 : 0;
    let last = isBounded ? behind + 2 : STATIONS - 1;
    this.takeStations(ground, first, last);
    while (first > 0 && !this.isClearBeyond(first)) {
      first--;
      this.takeStations(ground, first, first);
    }
    while (last < STATIONS - 1 && !this.isClearBeyond(last)) {
      last++;
      this.takeStations(ground, last, last);
    }
    this.first = first;
    this.last = last;

    const fraction = -xs[behind] / spacing;
    for (let slice = 0; slice < offsets.length; slice++) {
      const at = slice * STATIONS + behind;
      this.underHub[slice] = ys[at] + fraction * (ys[at + 1] - ys[at]);
    }
  }

  private boundSlope(ground: Ground): void {
    const { area, up } = this;
    const { centre, axis } = this.disc;
    const { radius, gauge } = this.tread;
    area.x = centre.x - radius * up.x;
    area.y = centre.y - radius * up.y;
    area.reach = radius + this.spacing + gauge;
    area.steepest = Infinity;
    ground.boundSlope?.(area);
    const crossSlope = Math.min(area.steepest, STEEPEST_CROSS_SLOPE);
    this.mostStretch = 1 / Math.max(up.z - crossSlope * Math.abs(axis.z), LEAST_INCIDENCE);
  }

  /**
   * The circle lies above the parabola x² / 2R. Ground that is under that parabola at a station,
   * and is nowhere as steep as it is there, stays under it.
   */
  private isClearBeyond(station: number): boolean {
    const ahead = this.xs[station];
    const scale = this.tread.radius * this.mostStretch;
    return (
      this.area.steepest * scale <= Math.abs(ahead) &&
      2 * scale * this.rises[station] <= ahead * ahead
    );
  }

  private takeStations(ground: Ground, first: number, last: number): void {
    this.placeStations(first, last);
    readHeights(ground, this.points, SLICES * (last - first + 1));
    this.drawProfiles(first, last);
  }

  private placeStations(first: number, last: number): void {
    const { points, xs, forward, area, spacing } = this;
    const { centre, axis } = this.disc;
    const { radius, gauge } = this.tread;
    const start = -radius - this.phase;
    const acrossX = gauge * axis.x;
    const acrossY = gauge * axis.y;
    for (let i = first, at = 0; i <= last; i++, at += 3 * SLICES) {
      const ahead = start + i * spacing;
      const x = area.x + ahead * forward.x;
      const y = area.y + ahead * forward.y;
      xs[i] = ahead;
      points[at] = x - acrossX;
      points[at + 1] = y - acrossY;
      points[at + 3] = x;
      points[at + 4] = y;
      points[at + 6] = x + acrossX;
      points[at + 7] = y + acrossY;
      points[at + 2] = points[at + 5] = points[at + 8] = centre.z;
    }
  }

  /** Carries each height along the cross slope into its slice's plane. */
  private drawProfiles(first: number, last: number): void {
    const { points, ys, crossSlopes, rises } = this;
    const { radius, gauge, offsets } = this.tread;
    const upZ = this.up.z;
    const axisZ = this.disc.axis.z;
    const lowest = this.disc.centre.z - radius * upZ;
    const perRun = 1 / (2 * gauge * upZ);
    const single = offsets.length === 1;
    for (let i = first, at = 0; i <= last; i++, at += 3 * SLICES) {
      const right = points[at + 2] - lowest + gauge * axisZ;
      const middle = points[at + 5] - lowest;
      const left = points[at + 8] - lowest - gauge * axisZ;
      // The slope between the outer lines is continuous, which the normal of a facet is not.
      const free = (points[at + 8] - points[at + 2]) * perRun;
      const slope = Math.min(Math.max(free, -STEEPEST_CROSS_SLOPE), STEEPEST_CROSS_SLOPE);
      const stretch = 1 / Math.max(upZ + slope * axisZ, LEAST_INCIDENCE);
      crossSlopes[i] = slope;
      rises[i] = Math.max(right, middle, left);
      if (single) {
        ys[i] = (right + middle + left) * (1 / SLICES) * stretch - radius;
      } else {
        ys[i] = right * stretch - radius;
        ys[STATIONS + i] = middle * stretch - radius;
        ys[2 * STATIONS + i] = left * stretch - radius;
      }
    }
  }
}
