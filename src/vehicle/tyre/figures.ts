// A tyre's friction figures: those that its settings give, or those that sum up its `.tir` file.

import { atan, tan } from '../../math/elementary.ts';
import { clamp } from '../../math/scalar.ts';
import { InputError } from '../../model/errors.ts';
import type { TyreParameters, TyreSettings } from '../../model/settings.ts';
import type { TyreFit } from '../../model/tyre-fit.ts';
import { slopeRange, naturalSlope } from './magic-formula.ts';
import { pacejka, type Forces } from './pacejka.ts';

export type FrictionFigures = Pick<
  TyreParameters,
  | 'grip'
  | 'slidingGrip'
  | 'peakSlipRatio'
  | 'peakSlipAngle'
  | 'ratedLoad'
  | 'loadSensitivity'
  | 'corneringCoefficient'
  | 'camberCoefficient'
  | 'pneumaticTrail'
  | 'fit'
>;

/** Of the radius. */
const USUAL_TRAIL = 0.08;
/** A peak is found to within this slip, up to so many of them. A curve that is still rising peaks there. */
const SLIP_STEP = 0.001;
const SLIP_STEPS = 500;
/** Of slip, and rad of camber, for slopes. */
const PROBE = 1e-3;

/** The greatest of a force against slip, with the mean of the two directions taken. */
function findPeak(force: (slip: number) => number): { slip: number; force: number } {
  let best = { step: 0, force: 0 };
  let [first, last] = [1, SLIP_STEPS];
  for (const stride of [25, 5, 1]) {
    for (let step = last; step >= first; step -= stride) {
      const size = Math.abs(force(step * SLIP_STEP) - force(-step * SLIP_STEP)) / 2;
      if (size >= best.force) best = { step, force: size };
    }
    [first, last] = [Math.max(best.step - stride, 1), Math.min(best.step + stride, SLIP_STEPS)];
  }
  return { slip: best.step * SLIP_STEP, force: best.force };
}

/** At `load`, in N. Drivers and assists go by these; the tyre itself goes by the fit. */
export function summariseFit(fit: TyreFit, load: number): FrictionFigures {
  const ratedLoad = Math.min(load, fit.mostLoad);
  const at = (slipRatio: number, slipTangent: number, camber = 0): Forces<number> =>
    pacejka(fit, { load: ratedLoad, slipRatio, slipTangent, camber, fallOff: 1 }) as Forces<number>;
  const along = findPeak((slip) => at(slip, 0).fx);
  const across = findPeak((slip) => at(0, slip).fy);
  const { PDY1, PDY2, FNOMIN, LFZO } = fit.coefficients;
  const loads = ratedLoad / (FNOMIN * LFZO);
  return {
    grip: Math.min(along.force, across.force) / ratedLoad,
    slidingGrip: clamp(-at(-1, 0).fx / along.force, 0.01, 0.99),
    peakSlipRatio: along.slip,
    peakSlipAngle: atan(across.slip),
    ratedLoad,
    loadSensitivity: clamp((-PDY2 * loads) / (PDY1 + PDY2 * (loads - 1)), 0, 0.99),
    corneringCoefficient: Math.abs(at(0, 0).across.stiffness) / ratedLoad,
    camberCoefficient: (at(0, 0, -PROBE).fy - at(0, 0, PROBE).fy) / (2 * PROBE * ratedLoad),
    pneumaticTrail: at(0, 0).aligning().trail,
    fit,
  };
}

/** A car's wheels share their file and their load, and most tuning changes neither. */
const summaries = new WeakMap<TyreFit, { load: number; figures: FrictionFigures }>();

/** `load`, N, is the mean static load on a wheel, and `radius` is in m. */
export function describeFriction(
  given: Partial<TyreSettings>,
  load: number,
  radius: number,
): FrictionFigures {
  const { fit } = given;
  if (fit) {
    if (summaries.get(fit)?.load !== load)
      summaries.set(fit, { load, figures: summariseFit(fit, load) });
    return summaries.get(fit)!.figures;
  }
  if (given.file !== undefined) {
    const cause = `the file "${given.file}" has not been read; call readAttachments`;
    throw new InputError(cause, given.source);
  }
  const { grip = 1.1, slidingGrip = 0.8, peakSlipRatio = 0.12, peakSlipAngle = 0.14 } = given;
  const chord = grip / tan(peakSlipAngle);
  const corneringCoefficient = given.corneringCoefficient ?? chord * naturalSlope(slidingGrip);
  const [least, most] = slopeRange(slidingGrip).map((slope) => chord * slope);
  if (corneringCoefficient < least || corneringCoefficient > most) {
    throw new InputError(
      `cornering_coefficient="${corneringCoefficient}" must be from ${least.toPrecision(3)} to ` +
        `${most.toPrecision(3)} with this grip, sliding_grip and peak_slip_angle`,
      given.source,
    );
  }
  return {
    grip,
    slidingGrip,
    peakSlipRatio,
    peakSlipAngle,
    ratedLoad: given.ratedLoad ?? load,
    loadSensitivity: given.loadSensitivity ?? 0.1,
    corneringCoefficient,
    camberCoefficient: given.camberCoefficient ?? 0.9,
    pneumaticTrail: given.pneumaticTrail ?? USUAL_TRAIL * radius,
  };
}
