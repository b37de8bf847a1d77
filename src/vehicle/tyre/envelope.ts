// How far a circle is pressed into a ground profile, as one number with an exact gradient.
//
// The overlap W is the integral of R² - r² along the profile inside the circle. A straight line
// with half chord c has W = 4c³/3, so every profile has an equivalent chord and, from it, a depth.
// The depth is exact on a line, and smooth over corners and between several contacts. A force
// along its gradient is conservative.

import { CubeRoot } from '../../math/elementary.ts';

/** The fraction of the radius up to which the depth is exact on a line. */
export const EXACT_DEPTH = 0.6;

/** Polylines in m, each in its circle's plane and from its centre: x is forward and y is up. */
export interface Profile {
  /** Ascending, and shared by all the lines. */
  readonly xs: Float64Array;
  /** Line by line. */
  readonly ys: Float64Array;
  /** At each x. */
  readonly crossSlopes: Float64Array;
  /** Only the points from `first` to `last` are filled in. Beyond them the lines are clear. */
  readonly first: number;
  readonly last: number;
}

export class Envelope {
  /** m; 0 when clear, and then the other results mean nothing. */
  depth = 0;
  /** The unit direction in which the ground pushes. */
  pushX = 0;
  pushY = 0;
  /** The size of the depth's gradient: 1 on a line. */
  gain = 0;
  /** The profile's cross slope, averaged over the overlap. */
  crossSlope = 0;

  private readonly radius: number;
  /** m, half the chord at `EXACT_DEPTH`. */
  private readonly longestExact: number;
  private readonly cubeRoot = new CubeRoot();

  constructor(radius: number) {
    this.radius = radius;
    this.longestExact = radius * Math.sqrt(EXACT_DEPTH * (2 - EXACT_DEPTH));
  }

  /** Presses the circle into one line of the profile. */
  press({ xs, ys, crossSlopes, first, last }: Profile, line: number): void {
    const { radius, cubeRoot } = this;
    const radiusSquared = radius * radius;
    const start = line * xs.length;
    let overlap = 0;
    let gradientX = 0;
    let gradientY = 0;
    let slopeSum = 0;
    for (let i = first + 1; i <= last; i++) {
      // The segment is p + t·d for t from 0 to 1. On it, R² - r² = |d|²·(half² - (t - foot)²).
      const px = xs[i - 1];
      const py = ys[start + i - 1];
      const dx = xs[i] - px;
      const dy = ys[start + i] - py;
      const square = dx * dx + dy * dy;
      const moment = px * dy - py * dx;
      const discriminant = radiusSquared * square - moment * moment;
      if (discriminant <= 0) continue;
      const perSquare = 1 / square;
      const half = Math.sqrt(discriminant) * perSquare;
      const foot = -(px * dx + py * dy) * perSquare;
      const from = Math.max(-half, -foot);
      const to = Math.min(half, 1 - foot);
      if (to <= from) continue;

      const inside = (to - from) * Math.sqrt(square);
      const part = inside * square * (half * half - (from * from + from * to + to * to) * (1 / 3));
      const middle = foot + (from + to) / 2;
      overlap += part;
      gradientX += 2 * inside * (px + middle * dx);
      gradientY += 2 * inside * (py + middle * dy);
      slopeSum += part * (crossSlopes[i - 1] + middle * (crossSlopes[i] - crossSlopes[i - 1]));
    }

    const gradient = Math.sqrt(gradientX * gradientX + gradientY * gradientY);
    this.depth = 0;
    if (!(overlap > 0 && overlap < Infinity) || gradient === 0) return;

    // A rough profile can be longer than any chord, so the depth carries on along its tangent.
    cubeRoot.cube = 0.75 * overlap;
    cubeRoot.solve();
    const chord = cubeRoot.root;
    const exact = Math.min(chord, this.longestExact);
    const height = Math.sqrt(radiusSquared - exact * exact);
    const depthPerChord = exact / height;
    this.depth = (exact * exact) / (radius + height) + (chord - exact) * depthPerChord;
    this.gain = (depthPerChord * gradient) / (4 * chord * chord);
    this.pushX = -gradientX / gradient;
    this.pushY = -gradientY / gradient;
    this.crossSlope = slopeSum / overlap;
  }
}
