import { atan, atan2, sin, tan } from '../../math/elementary.ts';
import { fitCubics } from '../../math/cubics.ts';
import type { TyreParameters } from '../../model/settings.ts';

/** Pieces in the table. They hold the curve to 1e-8 of its peak. */
const PIECES = 128;
/** At 1 the curve would never fall. */
const MOST_CURVATURE = 0.8;

/** C, for a curve that tends to `sliding` of its peak, which is sin(C · π/2). */
function shapeFor(sliding: number): number {
  return 2 - (2 / Math.PI) * atan(sliding / Math.sqrt(1 - sliding * sliding));
}

/** The curve's slope at zero, B · C, when E is 0. */
export function naturalSlope(sliding: number): number {
  const shape = shapeFor(sliding);
  return shape * tan(Math.PI / (2 * shape));
}

/** The least and most slopes at zero of a curve that peaks at 1 and never steepens on the way. */
export function slopeRange(sliding: number): number[] {
  const shape = shapeFor(sliding);
  const atPeak = tan(Math.PI / (2 * shape));
  return [-1 - (shape * shape) / 2, MOST_CURVATURE].map((curvature) => {
    let [low, high] = [0, atPeak / (1 - MOST_CURVATURE)];
    for (let i = 0; i < 50; i++) {
      const middle = (low + high) / 2;
      if (middle - curvature * (middle - atan(middle)) < atPeak) low = middle;
      else high = middle;
    }
    return shape * low;
  });
}

/**
 * Pacejka's D · sin(C · atan(x − E · (x − atan x))) for x = B · slip, with its peak at a slip of 1.
 * Set `load` and `slip`, then `evaluate`.
 */
export class MagicFormula {
  /** N */
  load = 0;
  /** Combined slip, 1 at the peak. */
  slip = 0;
  /** N, the most friction that the load gives on a surface of grip 1. */
  peak = 0;
  /** The fraction of the peak force at `slip`, divided by `slip`, and what that is at zero. */
  secant = 0;
  readonly slope: number;

  private readonly grip: number;
  private readonly ratedLoad: number;
  private readonly loadSensitivity: number;
  /** Pacejka's B. */
  private readonly stiffness: number;
  /** The curve over w, against w = B·slip / (1 + B·slip), which takes every slip into 0 to 1. */
  private readonly cubics: Float64Array;

  constructor(tyre: TyreParameters) {
    this.grip = tyre.grip;
    this.ratedLoad = tyre.ratedLoad;
    this.loadSensitivity = tyre.loadSensitivity;
    this.slope = (tyre.corneringCoefficient * tan(tyre.peakSlipAngle)) / tyre.grip;
    const shape = shapeFor(tyre.slidingGrip);
    const stiffness = this.slope / shape;
    const curvature = (stiffness - tan(Math.PI / (2 * shape))) / (stiffness - atan(stiffness));
    this.stiffness = stiffness;
    this.cubics = fitCubics((w) => {
      if (w === 0) return shape;
      const bent = w - curvature * (w - (1 - w) * atan2(w, 1 - w));
      return sin(shape * atan2(bent, 1 - w)) / w;
    }, PIECES);
  }

  evaluate(): void {
    const { load, grip, loadSensitivity, stiffness, cubics } = this;
    const excess = load / this.ratedLoad - 1;
    if (excess <= 1) {
      this.peak = load * grip * (1 - loadSensitivity * excess);
    } else {
      // A hyperbola carries the line on, so that a hard landing never runs out of grip.
      const left = 1 - loadSensitivity;
      this.peak = (load * grip * left * left) / (left + loadSensitivity * (excess - 1));
    }

    const wPerSlip = stiffness / (1 + stiffness * this.slip);
    const place = wPerSlip * (this.slip * PIECES);
    const piece = Math.min(place | 0, PIECES - 1);
    const t = place - piece;
    const at = 4 * piece;
    const low = cubics[at] + t * cubics[at + 1];
    const high = cubics[at + 2] + t * cubics[at + 3];
    this.secant = wPerSlip * (low + t * t * high);
  }
}
