// The grip of a tyre that is set by plain numbers. Camber and trail each shift the slip, and each
// has the moment that does the work of its shift, so neither can create energy.

import { tan } from '../../math/elementary.ts';
import type { TyreParameters } from '../../model/settings.ts';
import {
  LEAST_GRIP,
  LEAST_SLIDING_SHARE,
  LEAST_SPEED,
  type Footing,
  type GripLaw,
} from './footing.ts';
import { MagicFormula } from './magic-formula.ts';

/** The sine of 30°. Leaning further adds no thrust. */
const MOST_LEAN = 0.5;

export class PlainGrip implements GripLaw {
  private readonly curve: MagicFormula;
  private readonly peakRatio: number;
  private readonly peakTangent: number;
  private readonly radius: number;
  /** The slip tangent that a lean of 1 is worth. */
  private readonly slipPerLean: number;
  /** m over the root of the load: the contact's length grows with that root. */
  private readonly trailPerRootLoad: number;

  constructor(tyre: TyreParameters) {
    this.curve = new MagicFormula(tyre);
    this.peakRatio = tyre.peakSlipRatio;
    this.peakTangent = tan(tyre.peakSlipAngle);
    this.radius = tyre.radius;
    this.slipPerLean = (tyre.camberCoefficient * this.peakTangent) / (tyre.grip * this.curve.slope);
    this.trailPerRootLoad = tyre.pneumaticTrail / Math.sqrt(tyre.ratedLoad);
  }

  find(footing: Footing): void {
    const { curve } = this;
    const { along, across, peakSlip, travelSpeed, rollingSpeed } = footing;
    const speed = Math.abs(travelSpeed);
    const perSpeed = 1 / Math.max(speed, LEAST_SPEED);

    // A leaning tread rolls off towards its lean, forwards or backwards. A locked one does not.
    const lean = Math.min(Math.max(footing.lean, -MOST_LEAN), MOST_LEAN);
    const drift =
      (this.slipPerLean * lean * rollingSpeed) / Math.max(Math.abs(rollingSpeed), LEAST_SPEED);
    across.slipSpeed += drift * rollingSpeed;
    footing.camberLever = drift * this.radius;

    const peakRatio = this.peakRatio * peakSlip;
    const peakTangent = this.peakTangent * peakSlip;
    const tangent = across.slipSpeed * perSpeed;
    const x = footing.slipRatio / peakRatio;
    const y = tangent / peakTangent;
    const slip = Math.sqrt(x * x + y * y);
    footing.slip = slip;

    curve.load = footing.load;
    curve.slip = slip;
    curve.evaluate();
    const peak = curve.peak * footing.grip;
    if (peak < LEAST_GRIP) {
      footing.limit = 0;
      return;
    }

    if (slip <= 1) {
      const perForce = speed / (peak * curve.secant);
      along.mobility = perForce * peakRatio;
      across.mobility = perForce * peakTangent;
      footing.limit = peak;
      // The brush model's trail, which shrinks as the back of the contact starts to slide.
      const stuck = 1 - slip;
      const share = (stuck * stuck * stuck) / (stuck + slip * slip * (1 / 3));
      const trail =
        this.trailPerRootLoad * Math.sqrt(footing.load) * share * travelSpeed * perSpeed;
      footing.trail = trail;
      across.slipSpeed -= trail * footing.turnRate;
      return;
    }

    const lost = footing.fallOff * (1 - curve.secant * slip);
    const force = peak * Math.max(1 - lost, Math.min(LEAST_SLIDING_SHARE, curve.secant * slip));
    // Past the peak the force swings round to oppose the sliding: a locked wheel cannot steer.
    const acrossScale = peakRatio + (peakTangent - peakRatio) / (slip * slip);
    const turned = tangent / acrossScale;
    const perForce = (speed * Math.sqrt(x * x + turned * turned)) / force;
    along.mobility = perForce * peakRatio;
    across.mobility = perForce * acrossScale;
    footing.limit = force;
    footing.trail = 0;
  }
}
