// Where a tyre touches the ground. The tread is a few circular slices side by side. Each is pressed
// into the ground's profile in its own plane, drawn through stations that stay put on the ground.
// A wheel that leans far over, or is buried, has no such profile and meets a tangent plane instead.

import { createVector, dotVectors, setVector } from '../../math/packed.ts';
import { clamp } from '../../math/scalar.ts';
import { createGroundSample, type Ground } from '../../world/ground.ts';
import { Envelope, EXACT_DEPTH } from './envelope.ts';

/** Stations on each of three lines. Whatever their phase, they span the whole diameter. */
const STATIONS = 9;
const LINES = 3;

/** Cosines of the lean from the vertical, 37° and 50°, between which the tangent plane takes over. */
const UPRIGHT = 0.8;
const LEANING = 0.64;
/** The depth under the hub, over the radius, from which it takes over too. */
const BURIED = 0.4;

/** Bounds that keep a cliff beside the tyre from turning the profile inside out. */
const STEEPEST_CROSS_SLOPE = 2;
const LEAST_INCIDENCE = 0.2;

/** One slice's contact. Vectors are in the world frame. */
export class Touch {
  /** m, along the normal. */
  depth = 0;
  /** The growth of `depth` for each metre moved against the normal: 1 on a plane. */
  gain = 0;
  /** The fraction of the tyre's stiffness that acts here. */
  share = 0;
  readonly normal = createVector();
  /** m, from the wheel's centre to the contact. */
  readonly arm = createVector();
}

/** Set `centre`, `axis` and `phase`, then `find`. */
export class Contact {
  /** m, and the unit spin axis, in the world frame. */
  readonly centre = createVector();
  readonly axis = createVector();
  /** m travelled along `forward` since the last station: from 0 to `spacing`. */
  phase = 0;
  /** m between stations. */
  readonly spacing: number;
  /** The level unit vector in the wheel's plane, or zero if it lies flat. */
  readonly forward = createVector();
  /** The result: the first `count` of `touches`. */
  readonly touches = Array.from({ length: 2 * LINES }, () => new Touch());
  count = 0;

  private readonly radius: number;
  /** m between the lines of stations. */
  private readonly gauge: number;
  /** m along the axis, of each slice. */
  private readonly offsets: Float64Array;
  /** The cosine of the camber below which the sidewall is rounded. */
  private readonly rounding: number;
  private readonly envelope: Envelope;
  private readonly sample = createGroundSample();
  /** The unit vector in the wheel's plane that points most nearly up. */
  readonly up = createVector();
  /** m, how far the ground is above the lowest point of a slice on each line, by station. */
  private readonly rises = new Float64Array(LINES * STATIONS);
  private readonly crossSlopes = new Float64Array(STATIONS);
  private readonly xs = new Float64Array(STATIONS);
  private readonly ys = new Float64Array(STATIONS);
  /** The fraction of the present slice that its profile carries; a tangent plane has the rest. */
  private profileShare = 0;

  /**
   * A `rigid` tyre is one slice on the mean of the three lines. Three that cannot give would stand
   * on one edge or the other at the least camber.
   */
  constructor(radius: number, width: number, rigid: boolean) {
    this.radius = radius;
    this.spacing = (2 * radius) / (STATIONS - 2);
    this.gauge = width / LINES;
    this.offsets = Float64Array.from(rigid ? [0] : [-this.gauge, 0, this.gauge]);
    // Rounding lifts a flat wheel by radius · rounding / 2, which makes up the rest of its width.
    this.rounding = clamp((rigid ? width : this.gauge) / radius, 0.1, 0.5);
    this.envelope = new Envelope(radius);
  }

  /** Fills in `forward` from `axis`. Call it before `find`. */
  orient(): void {
    const { axis } = this;
    const level = Math.sqrt(axis[0] * axis[0] + axis[1] * axis[1]);
    const inverse = level > 1e-9 ? 1 / level : 0;
    const x = axis[0] * inverse;
    const y = axis[1] * inverse;
    setVector(this.forward, y, -x, 0);
    setVector(this.up, -axis[2] * x, -axis[2] * y, level);
  }

  find(ground: Ground): void {
    this.count = 0;
    if (this.isFarAbove(ground)) return;
    const upright = clamp((this.up[2] - LEANING) / (UPRIGHT - LEANING), 0, 1);
    if (upright > 0) this.survey(ground);
    for (let slice = 0; slice < this.offsets.length; slice++) {
      this.profileShare = upright;
      if (upright > 0) this.drawProfile(slice);
      if (this.profileShare > 0) this.touchProfile(slice);
      if (this.profileShare < 1) this.touchPlane(slice, ground);
    }
  }

  /** True if the ground below, ahead and behind is all more than a radius from the tyre. */
  private isFarAbove(ground: Ground): boolean {
    const { centre, forward, radius } = this;
    const floor = centre[2] - 2 * (radius + this.gauge);
    for (let i = -1; i <= 1; i++) {
      const x = centre[0] + i * radius * forward[0];
      const y = centre[1] + i * radius * forward[1];
      if (ground.height(x, y, centre[2]) > floor) return false;
    }
    return true;
  }

  private survey(ground: Ground): void {
    const { centre, axis, forward, up, radius, gauge, rises, xs } = this;
    for (let i = 0; i < STATIONS; i++) xs[i] = i * this.spacing - radius - this.phase;
    for (let line = 0; line < LINES; line++) {
      const offset = (line - 1) * gauge;
      const x = centre[0] + offset * axis[0] - radius * up[0];
      const y = centre[1] + offset * axis[1] - radius * up[1];
      const z = centre[2] + offset * axis[2] - radius * up[2];
      for (let i = 0; i < STATIONS; i++) {
        const height = ground.height(x + xs[i] * forward[0], y + xs[i] * forward[1], centre[2]);
        rises[line * STATIONS + i] = height - z;
      }
    }
    // The slope between the outer lines is continuous, which the normal of a facet is not.
    const perRun = 1 / (2 * gauge * up[2]);
    for (let i = 0; i < STATIONS; i++) {
      const slope = (rises[2 * STATIONS + i] - rises[i] + 2 * gauge * axis[2]) * perRun;
      this.crossSlopes[i] = clamp(slope, -STEEPEST_CROSS_SLOPE, STEEPEST_CROSS_SLOPE);
    }
  }

  /** Carries each station along the cross slope into the slice's plane. */
  private drawProfile(slice: number): void {
    const { axis, up, radius, rises, xs, ys } = this;
    const single = this.offsets.length === 1;
    for (let i = 0; i < STATIONS; i++) {
      const rise = single
        ? (rises[i] + rises[STATIONS + i] + rises[2 * STATIONS + i]) / LINES
        : rises[slice * STATIONS + i];
      ys[i] = rise / Math.max(up[2] + this.crossSlopes[i] * axis[2], LEAST_INCIDENCE) - radius;
    }

    const behind = ((radius + this.phase) / this.spacing) | 0;
    const underHub = ys[behind] - (xs[behind] * (ys[behind + 1] - ys[behind])) / this.spacing;
    const buried = 1 + underHub / radius;
    this.profileShare *= clamp((EXACT_DEPTH - buried) / (EXACT_DEPTH - BURIED), 0, 1);
  }

  private touchProfile(slice: number): void {
    const { axis, forward, up, envelope } = this;
    envelope.press(this.xs, this.ys, this.crossSlopes);
    if (envelope.depth === 0) return;

    // The normal leans out of the wheel's plane until it is square to the cross slope.
    const { pushX, pushY, crossSlope } = envelope;
    const incidence = Math.max(up[2] + crossSlope * axis[2], LEAST_INCIDENCE);
    const tanCamber = (pushY * (axis[2] - crossSlope * up[2])) / incidence;
    const cosCamber = 1 / Math.sqrt(1 + tanCamber * tanCamber);
    const touch = this.touches[this.count++];
    touch.depth = envelope.depth * cosCamber;
    touch.gain = envelope.gain;
    touch.share = this.profileShare / this.offsets.length;
    for (let i = 0; i < 3; i++) {
      const push = pushX * forward[i] + pushY * up[i];
      const normal = (push + tanCamber * axis[i]) * cosCamber;
      touch.normal[i] = normal;
      touch.arm[i] = this.offsets[slice] * axis[i] - this.radius * push + touch.depth * normal;
    }
  }

  private touchPlane(slice: number, ground: Ground): void {
    const { centre, axis, up, radius, rounding, sample } = this;
    const offset = this.offsets[slice];
    const reach = radius * Math.min(up[2] / rounding, 1);
    const x = offset * axis[0] - reach * up[0];
    const y = offset * axis[1] - reach * up[1];
    ground.sample(centre[0] + x, centre[1] + y, centre[2], sample);

    const touch = this.touches[this.count];
    const { normal } = touch;
    setVector(normal, sample.normalX, sample.normalY, sample.normalZ);
    const sinCamber = dotVectors(normal, axis);
    const cosCamber = Math.sqrt(Math.max(1 - sinCamber * sinCamber, 0));
    // A parabola takes the corner off cos(camber), or a flat wheel would rattle like a coin.
    const widest = Math.max(cosCamber, rounding);
    const extent = (radius * (cosCamber * cosCamber + widest * widest)) / (2 * widest);
    const height = (centre[2] - sample.height) * normal[2] - x * normal[0] - y * normal[1];
    const depth = extent - offset * sinCamber - height;
    if (depth <= 0) return;

    this.count++;
    touch.depth = depth;
    touch.gain = 1;
    touch.share = (1 - this.profileShare) / this.offsets.length;
    const along = offset + (radius / widest) * sinCamber;
    for (let i = 0; i < 3; i++) {
      touch.arm[i] = along * axis[i] - (height + along * sinCamber) * normal[i];
    }
  }
}
