import { atan, atan2, sin, tan } from '../../math/elementary.ts';
import { fitCubics } from '../../math/cubics.ts';
import type { TyreParameters } from '../../model/settings.ts';

/** A tyre's steady friction. Set `load` and `slip`, `evaluate`, and read the rest. */
export interface SlipCurve {
  /** N */
  load: number;
  /** Combined slip, 1 at the peak. */
  slip: number;
  /** N, the most friction that the load gives on a surface of grip 1. */
  readonly peak: number;
  /** The fraction of the peak force at `slip`, divided by `slip`: finite at zero. */
  readonly secant: number;
  evaluate(): void;
}

/** Pieces in the table. They hold the curve to 1e-9 of its peak. */
const PIECES = 128;

/** Pacejka's D · sin(C · atan(B · slip)), with its peak at a slip of 1. */
export class MagicFormula implements SlipCurve {
  load = 0;
  slip = 0;
  peak = 0;
  secant = 0;

  private readonly grip: number;
  private readonly ratedLoad: number;
  private readonly loadSensitivity: number;
  /** Pacejka's B. */
  private readonly stiffness: number;
  /** The curve over w, against w = B·slip / (1 + B·slip), which takes every slip into 0 to 1. */
  private readonly cubics: Float64Array;

  constructor(tyre: TyreParameters) {
    const sliding = tyre.slidingGrip;
    this.grip = tyre.grip;
    this.ratedLoad = tyre.ratedLoad;
    this.loadSensitivity = tyre.loadSensitivity;
    // The curve tends to sin(C · π/2), and peaks where C · atan(B) = π/2.
    const shape = 2 - (2 / Math.PI) * atan(sliding / Math.sqrt(1 - sliding * sliding));
    this.stiffness = tan(Math.PI / (2 * shape));
    this.cubics = fitCubics((w) => (w === 0 ? shape : sin(shape * atan2(w, 1 - w)) / w), PIECES);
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
