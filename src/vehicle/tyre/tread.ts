import { clamp } from '../../math/scalar.ts';

/** The circles side by side that make up a tread that can give. */
export const SLICES = 3;

/** A tyre's shape, as its contact with the ground sees it. Lengths are in m. */
export class Tread {
  readonly radius: number;
  /** Between neighbouring slices. */
  readonly gauge: number;
  /** Along the axis, of each slice. */
  readonly offsets: Float64Array;
  /** The cosine of the camber below which the sidewall is rounded. */
  readonly rounding: number;

  /**
   * A `rigid` tyre is one slice in the middle. Three that cannot give would stand on one edge or the
   * other at the least camber.
   */
  constructor(radius: number, width: number, rigid: boolean) {
    this.radius = radius;
    this.gauge = width / SLICES;
    this.offsets = Float64Array.from(rigid ? [0] : [-this.gauge, 0, this.gauge]);
    // Rounding lifts a flat wheel by radius · rounding / 2, which makes up the rest of its width.
    this.rounding = clamp((rigid ? width : this.gauge) / radius, 0.1, 0.5);
  }
}
