// The grip of a tyre from a `.tir` file. Steady slip gives the file's forces. Its shifts become a
// drift in proportion to the speed of travel, so a standing tyre pushes nothing.

import { abs, clamp, less, max, min, minus, over, plus, product } from '../../trace/arithmetic.ts';
import { select, square, times, within } from '../../trace/arithmetic.ts';
import { hypot, polynomial } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import { tan } from '../../math/elementary.ts';
import type { TyreParameters } from '../../model/settings.ts';
import type { TyreFit } from '../../model/tyre-fit.ts';
import { LEAST_GRIP, LEAST_SPEED, slipsOf, type Grip, type Rolling } from './grip.ts';
import { pacejka, type Curve } from './pacejka.ts';

/** Slipping faster than it travels, a tyre is outside any fit, and is held to its greater peak. */
const MOST_FITTED_SLIP = 1.5;

export interface FittedTyre extends Omit<TyreFit, 'version' | 'side' | 'carcass'> {
  /** -1 on the side of the car that the tyre was not measured for. */
  readonly mirror: number;
  /** As `mirror`, and -1 times that if the file's side force has the sign of its slip angle, unlike TYDEX's. */
  readonly slipSign: number;
  readonly peakRatio: number;
  readonly peakTangent: number;
}

export function fittedTyreOf(
  tyre: TyreParameters,
  fit: TyreFit,
  side: 'left' | 'right',
): FittedTyre {
  const { coefficients, hasCombinedSlip, mostLoad, mostCamber } = fit;
  const mirror = side === fit.side ? 1 : -1;
  const slipSign = -mirror * Math.sign(coefficients.PKY1);
  const peaks = { peakRatio: tyre.peakSlipRatio, peakTangent: tan(tyre.peakSlipAngle) };
  return { coefficients, hasCombinedSlip, mostLoad, mostCamber, mirror, slipSign, ...peaks };
}

/** The slip by which a curve's force is shifted from zero. */
function shiftOf({ shift, offset, secant }: Curve): Value {
  return plus(shift, over(offset, secant));
}

export function fittedGrip(tyre: Given<FittedTyre>, rolling: Rolling): Grip {
  const { surface, travelSpeed, lean, slipSpeeds } = rolling;
  const slips = slipsOf(rolling);
  const [ratio, tangent] = [slips.ratio, slips.tangent].map((slip) => over(slip, surface.peakSlip));
  const slip = hypot(over(ratio, tyre.peakRatio), over(tangent, tyre.peakTangent));
  const grips = less(LEAST_GRIP, times(rolling.load, surface.grip));

  const arcsine = times(lean, polynomial([1, 1 / 6, 3 / 40], square(lean)));
  const load = clamp(rolling.load, LEAST_GRIP, tyre.mostLoad);
  const { fx, fy, along, across, aligning } = pacejka(tyre, {
    load,
    slipRatio: ratio,
    slipTangent: times(tyre.slipSign, tangent),
    camber: times(tyre.mirror, within(arcsine, tyre.mostCamber)),
    fallOff: surface.fallOff,
  });

  // Above the fit's loads the forces grow in proportion.
  const scale = select(grips, over(times(surface.grip, rolling.load), load), 1);
  const perSlip = times(abs(travelSpeed), surface.peakSlip);
  const steady = hypot(fx, fy);
  const most = select(less(1, slip), steady, max(steady, min(along.peak, across.peak)));
  const isBeyond = less(MOST_FITTED_SLIP, max(abs(ratio), abs(tangent)));
  const limit = select(isBeyond, min(most, max(along.peak, across.peak)), most);

  const sense = over(travelSpeed, max(abs(travelSpeed), LEAST_SPEED));
  const { trail, mz } = aligning();
  return {
    slip,
    limit: select(grips, times(scale, limit)),
    mobilities: [along, across].map(({ secant }) => over(perSlip, times(scale, abs(secant)))),
    slipSpeeds: [
      minus(slipSpeeds[0], times(perSlip, shiftOf(along))),
      plus(slipSpeeds[1], product(perSlip, tyre.slipSign, shiftOf(across))),
    ],
    trail: times(sense, trail),
    residualMoment: select(grips, product(sense, tyre.mirror, scale, plus(mz, times(trail, fy)))),
    camberLever: 0,
  };
}
