import { atan, sin, tan } from '../../math/elementary.ts';
import type { TyreParameters } from '../../model/settings.ts';

/** A tyre's steady friction: Pacejka's D · sin(C · atan(B · slip)), with its peak at a slip of 1. */
export class MagicFormula {
  private readonly tyre: TyreParameters;
  /** Pacejka's B and C. */
  private readonly stiffness: number;
  private readonly shape: number;

  constructor(tyre: TyreParameters) {
    const sliding = tyre.slidingGrip;
    this.tyre = tyre;
    // The curve tends to sin(C · π/2), and peaks where C · atan(B) = π/2.
    this.shape = 2 - (2 / Math.PI) * atan(sliding / Math.sqrt(1 - sliding * sliding));
    this.stiffness = tan(Math.PI / (2 * this.shape));
  }

  /** N, the most friction that `load` (N) gives on a surface of grip 1: Pacejka's D. */
  peak(load: number): number {
    const { grip, ratedLoad, loadSensitivity } = this.tyre;
    const excess = load / ratedLoad - 1;
    if (excess <= 1) return load * grip * (1 - loadSensitivity * excess);
    // A hyperbola carries the line on, so that a hard landing never runs out of grip.
    const left = 1 - loadSensitivity;
    return (load * grip * left * left) / (left + loadSensitivity * (excess - 1));
  }

  /** The fraction of the peak force at `slip`, divided by `slip`: finite at zero. */
  secant(slip: number): number {
    if (slip < 1e-9) return this.stiffness * this.shape;
    return sin(this.shape * atan(this.stiffness * slip)) / slip;
  }
}
