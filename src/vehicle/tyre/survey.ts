// The ground under a tyre: three lines of stations, which stay put on the ground as the wheel rolls.

import { Triple } from '../../math/triple.ts';
import { readHeights, type Ground } from '../../world/ground.ts';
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
  /** m, the height of each slice's profile under the hub. */
  readonly underHub = new Float64Array(SLICES);

  private readonly tread: Tread;
  private readonly disc: Disc;
  /** x, y, z of each station, line by line. */
  private readonly points = new Float64Array(3 * SLICES * STATIONS);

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

  /** Draws each slice's profile. The wheel must not lie flat. */
  take(ground: Ground): void {
    this.placeStations();
    readHeights(ground, this.points, SLICES * STATIONS);
    this.drawProfiles();
  }

  private placeStations(): void {
    const { points, xs, up, spacing } = this;
    const { centre, axis } = this.disc;
    const { radius, gauge } = this.tread;
    const first = -radius - this.phase;
    const { x: forwardX, y: forwardY } = this.forward;
    const lowestX = centre.x - radius * up.x;
    const lowestY = centre.y - radius * up.y;
    const acrossX = gauge * axis.x;
    const acrossY = gauge * axis.y;
    const { z } = centre;
    for (let i = 0; i < STATIONS; i++) {
      const ahead = first + i * spacing;
      xs[i] = ahead;
      for (let line = 0; line < SLICES; line++) {
        const at = 3 * (line * STATIONS + i);
        points[at] = lowestX + ahead * forwardX + (line - 1) * acrossX;
        points[at + 1] = lowestY + ahead * forwardY + (line - 1) * acrossY;
        points[at + 2] = z;
      }
    }
  }

  /** Carries each station along the cross slope into its slice's plane. */
  private drawProfiles(): void {
    const { points, xs, ys, crossSlopes, spacing } = this;
    const { radius, gauge, offsets } = this.tread;
    const upZ = this.up.z;
    const axisZ = this.disc.axis.z;
    const lowest = this.disc.centre.z - radius * upZ;
    const perRun = 1 / (2 * gauge * upZ);
    const single = offsets.length === 1;
    for (let i = 0; i < STATIONS; i++) {
      const right = points[3 * i + 2] - lowest;
      const middle = points[3 * (STATIONS + i) + 2] - lowest;
      const left = points[3 * (2 * STATIONS + i) + 2] - lowest;
      // The slope between the outer lines is continuous, which the normal of a facet is not.
      const free = (left - right) * perRun;
      const slope = Math.min(Math.max(free, -STEEPEST_CROSS_SLOPE), STEEPEST_CROSS_SLOPE);
      const stretch = 1 / Math.max(upZ + slope * axisZ, LEAST_INCIDENCE);
      crossSlopes[i] = slope;
      if (single) {
        ys[i] = (right + middle + left) * (1 / SLICES) * stretch - radius;
      } else {
        ys[i] = (right + gauge * axisZ) * stretch - radius;
        ys[STATIONS + i] = middle * stretch - radius;
        ys[2 * STATIONS + i] = (left - gauge * axisZ) * stretch - radius;
      }
    }

    const behind = ((radius + this.phase) / spacing) | 0;
    const fraction = -xs[behind] / spacing;
    for (let slice = 0; slice < offsets.length; slice++) {
      const at = slice * STATIONS + behind;
      this.underHub[slice] = ys[at] + fraction * (ys[at + 1] - ys[at]);
    }
  }
}
