// The grip of a tyre from a `.tir` file. Steady slip gives the file's forces. Its shifts become a
// drift in proportion to the speed of travel, so a standing tyre pushes nothing.

import { tan } from '../../math/elementary.ts';
import type { TyreParameters } from '../../model/settings.ts';
import type { TyreFit } from '../../model/tyre-fit.ts';
import { LEAST_GRIP, LEAST_SPEED, type Footing, type GripLaw } from './footing.ts';
import { Pacejka } from './pacejka.ts';

/** Slipping faster than it travels, a tyre is outside any fit, and is held to its greater peak. */
const MOST_FITTED_SLIP = 1.5;

export class FittedGrip implements GripLaw {
  private readonly formula: Pacejka;
  private readonly mostLoad: number;
  private readonly mostCamber: number;
  /** -1 on the side of the car that the tyre was not measured for. */
  private readonly mirror: number;
  /** -1 if the file's side force has the sign of its slip angle, which is not TYDEX's way. */
  private readonly slipSign: number;
  private readonly peakRatio: number;
  private readonly peakTangent: number;

  constructor(tyre: TyreParameters, fit: TyreFit, side: 'left' | 'right') {
    this.formula = new Pacejka(fit);
    this.mostLoad = fit.mostLoad;
    this.mostCamber = fit.mostCamber;
    this.mirror = side === fit.side ? 1 : -1;
    this.slipSign = -Math.sign(fit.coefficients.PKY1);
    this.peakRatio = tyre.peakSlipRatio;
    this.peakTangent = tan(tyre.peakSlipAngle);
  }

  find(footing: Footing): void {
    const { formula, mirror, slipSign } = this;
    const { along, across, load, lean, peakSlip, travelSpeed } = footing;
    const ratio = footing.slipRatio / peakSlip;
    const tangent = footing.slipTangent / peakSlip;
    const x = ratio / this.peakRatio;
    const y = tangent / this.peakTangent;
    footing.slip = Math.sqrt(x * x + y * y);
    if (load * footing.grip < LEAST_GRIP) {
      footing.limit = 0;
      return;
    }

    // The arcsine's series.
    const camber = lean * (1 + lean * lean * (1 / 6 + lean * lean * (3 / 40)));
    formula.camber = mirror * Math.min(Math.max(camber, -this.mostCamber), this.mostCamber);
    formula.load = Math.min(load, this.mostLoad);
    formula.slipRatio = ratio;
    formula.slipTangent = mirror * slipSign * tangent;
    formula.fallOff = footing.fallOff;
    formula.evaluate();

    // Above the fit's loads the forces grow in proportion.
    const scale = (footing.grip * load) / formula.load;
    const speed = Math.abs(travelSpeed);
    const perSlip = speed * peakSlip;
    const { along: ahead, across: aside } = formula;
    along.mobility = perSlip / (scale * ahead.secant);
    across.mobility = perSlip / (scale * Math.abs(aside.secant));
    along.slipSpeed -= perSlip * (ahead.shift + ahead.offset / ahead.secant);
    across.slipSpeed += perSlip * mirror * slipSign * (aside.shift + aside.offset / aside.secant);

    let most = Math.sqrt(formula.fx * formula.fx + formula.fy * formula.fy);
    if (footing.slip <= 1) most = Math.max(most, Math.min(ahead.peak, aside.peak));
    if (Math.max(Math.abs(ratio), Math.abs(tangent)) > MOST_FITTED_SLIP) {
      most = Math.min(most, Math.max(ahead.peak, aside.peak));
    }
    footing.limit = scale * most;

    const rolling = travelSpeed / Math.max(speed, LEAST_SPEED);
    footing.trail = rolling * formula.trail;
    footing.residualMoment = rolling * mirror * scale * (formula.mz + formula.trail * formula.fy);
  }
}
