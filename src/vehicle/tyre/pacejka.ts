// The steady forces of PAC2002 and MF 5.2, without turn slip. The axes are TYDEX's W: x along the
// heading, y to the left and z up. Where the equations have a slip angle they take its tangent, as
// in Pacejka's "Tire and Vehicle Dynamics". Capital letters in comments are that book's.

import { abs, less, max, min, minus, over, plus, product, select } from '../../trace/arithmetic.ts';
import { sign, square, sum, times } from '../../trace/arithmetic.ts';
import { atan, hypot, polynomial, sinCos } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import type { Coefficients, TyreFit } from '../../model/tyre-fit.ts';
import { LEAST_SLIDING_SHARE, TINY_SLIP } from './grip.ts';
import { magicAngle } from './magic-formula.ts';

/** Far outside a fit, a weight would pass zero and the force would push the slide along. */
const LEAST_WEIGHT = 0.01;
/** Nor may a fit's friction or stiffness pass zero at an extreme load. */
const LEAST_COEFFICIENT = 1e-6;

export interface Slips {
  /** N, above 0. */
  readonly load: Value;
  readonly slipRatio: Value;
  /** Vy / |Vx| */
  readonly slipTangent: Value;
  /** rad, positive with the top to the right. */
  readonly camber: Value;
  /** The surface's. */
  readonly fallOff: Value;
}

interface Point extends Slips {
  readonly p: Given<Coefficients>;
  /** N, and the load's excess over that as a fraction: dfz. */
  readonly nominalLoad: Value;
  readonly excess: Value;
}

interface Shape<T = Value> {
  /** D, N, as a size; and K, N for each unit of slip, with the file's sign. */
  readonly peak: T;
  readonly stiffness: T;
  /** C and E */
  readonly shape: T;
  readonly curvature: T;
  /** S_H, and S_V in N. */
  readonly shift: T;
  readonly offset: T;
}

/** One direction's curve. Its force is `secant` · (slip + `shift`) + `offset`. */
export interface Curve<T = Value> extends Shape<T> {
  readonly secant: T;
}

export interface Forces<T = Value> {
  /** N */
  readonly fx: T;
  readonly fy: T;
  readonly along: Curve<T>;
  readonly across: Curve<T>;
  /** The pneumatic trail, m, and the moment, N·m. */
  aligning(): { trail: T; mz: T };
}

function bent(x: Value, shape: Value, curvature: Value = 0): Value {
  return magicAngle(x, shape, min(curvature, 1));
}

function shapeAlong({ p, load, excess, slipRatio, camber }: Point): Shape {
  const leaning = minus(1, times(p.PDX3, square(times(camber, p.LGAX))));
  const friction = product(polynomial([p.PDX1, p.PDX2], excess), leaning, p.LMUX, sign(p.PDX1));
  const shift = times(polynomial([p.PHX1, p.PHX2], excess), p.LHX);
  const asymmetry = minus(1, times(p.PEX4, sign(plus(slipRatio, shift))));
  // exp(PKX3 · dfz), as the 64th power of a short series.
  let growth = polynomial([1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120], product(p.PKX3, 1 / 64, excess));
  for (let i = 0; i < 6; i++) growth = square(growth);
  const perLoad = product(polynomial([p.PKX1, p.PKX2], excess), growth, p.LKX);
  return {
    peak: times(load, max(friction, LEAST_COEFFICIENT)),
    stiffness: times(load, max(perLoad, LEAST_COEFFICIENT)),
    shape: times(p.PCX1, p.LCX),
    curvature: product(polynomial([p.PEX1, p.PEX2, p.PEX3], excess), asymmetry, p.LEX),
    shift,
    offset: product(p.LVX, p.LMUX, load, polynomial([p.PVX1, p.PVX2], excess)),
  };
}

/** The lateral friction coefficient, with the file's sign. */
function sideFriction({ p, excess, camber }: Point): Value {
  const leaning = minus(1, times(p.PDY3, square(times(camber, p.LGAY))));
  return product(polynomial([p.PDY1, p.PDY2], excess), leaning, p.LMUY);
}

function shapeAcross(point: Point): Shape {
  const { p, load, excess, nominalLoad, slipTangent } = point;
  const camber = times(point.camber, p.LGAY);
  const shift = plus(
    times(polynomial([p.PHY1, p.PHY2], excess), p.LHY),
    product(p.PHY3, p.LKYG, camber),
  );
  const upright = times(polynomial([p.PVY1, p.PVY2], excess), p.LVY);
  const thrust = product(polynomial([p.PVY3, p.PVY4], excess), camber, p.LKYG);
  const asymmetry = times(polynomial([p.PEY3, p.PEY4], camber), sign(plus(slipTangent, shift)));
  // sin(2 · atan u) is 2u / (1 + u²).
  const u = over(load, times(p.PKY2, nominalLoad));
  const leaning = max(minus(1, times(p.PKY3, abs(camber))), LEAST_COEFFICIENT);
  return {
    peak: times(load, max(times(sideFriction(point), sign(p.PDY1)), LEAST_COEFFICIENT)),
    stiffness: product(2, p.PKY1, nominalLoad, p.LKY, over(u, plus(1, square(u))), leaning),
    shape: times(p.PCY1, p.LCY),
    curvature: product(polynomial([p.PEY1, p.PEY2], excess), minus(1, asymmetry), p.LEY),
    shift,
    offset: product(load, plus(upright, thrust), p.LMUY),
  };
}

/** Reads a curve at a shifted `slip`, and scales its force by `weight`. */
function curveAt(own: Shape, slip: Value, fallOff: Value, weight: Value = 1): Curve {
  const { peak, stiffness, shape } = own;
  const size = max(abs(slip), TINY_SLIP);
  const angle = bent(times(over(abs(stiffness), times(shape, peak)), size), shape, own.curvature);
  const { sin } = sinCos(angle);
  const past = max(minus(1, times(fallOff, minus(1, sin))), LEAST_SLIDING_SHARE);
  const share = select(less(Math.PI / 2, angle), past, sin);
  const secant = over(product(sign(stiffness), peak, share, weight), size);
  return { ...own, secant, offset: times(own.offset, weight) };
}

/** G: the cosine at the shifted slip, over that at the shift alone. */
function weightOf(slope: Value, shape: Value, curvature: Value, slip: Value, shift: Value): Value {
  const [slipped, unslipped] = [plus(slip, shift), shift].map(
    (x) => sinCos(bent(times(slope, x), shape, curvature)).cos,
  );
  return max(over(slipped, max(unslipped, LEAST_WEIGHT)), LEAST_WEIGHT);
}

/** N, the side force that the slip ratio causes: S_Vyκ. cos(atan u) is 1 / √(1 + u²). */
function inducedForce(point: Point): Value {
  const { p, load, excess, camber, slipRatio, slipTangent } = point;
  const share = plus(polynomial([p.RVY1, p.RVY2], excess), times(p.RVY3, camber));
  const faded = over(share, hypot(1, times(p.RVY4, slipTangent)));
  const { sin } = sinCos(bent(times(p.RVY6, slipRatio), p.RVY5));
  return product(sideFriction(point), load, faded, sin, p.LVYKA);
}

function combineByWeights(point: Point, x: Shape, y: Shape): Curve[] {
  const { p, excess, slipRatio, slipTangent, fallOff } = point;
  const slopeX = over(times(p.RBX1, p.LXAL), hypot(1, times(p.RBX2, slipRatio)));
  const curvatureX = polynomial([p.REX1, p.REX2], excess);
  const weightX = weightOf(slopeX, p.RCX1, curvatureX, slipTangent, p.RHX1);
  const slopeY = over(times(p.RBY1, p.LYKA), hypot(1, times(p.RBY2, minus(slipTangent, p.RBY3))));
  const shiftY = polynomial([p.RHY1, p.RHY2], excess);
  const weightY = weightOf(slopeY, p.RCY1, polynomial([p.REY1, p.REY2], excess), slipRatio, shiftY);
  const across = curveAt(y, plus(slipTangent, y.shift), fallOff, weightY);
  return [
    curveAt(x, plus(slipRatio, x.shift), fallOff, weightX),
    { ...across, offset: plus(across.offset, inducedForce(point)) },
  ];
}

/** Each curve is read at the length of the two slips, measured in its own K / D. */
function combineBySimilarity(
  { slipRatio, slipTangent, fallOff }: Point,
  x: Shape,
  y: Shape,
): Curve[] {
  const exchange = over(times(y.stiffness, x.peak), times(x.stiffness, y.peak));
  return [
    curveAt(x, hypot(plus(slipRatio, x.shift), times(slipTangent, exchange)), fallOff),
    curveAt(y, hypot(plus(slipTangent, y.shift), over(slipRatio, exchange)), fallOff),
  ];
}

/** α_eq = atan √(tan² α + `extra`²): the side slip that takes as much grip as the two slips do. */
function equivalentSlip(slip: Value, extra: Value): Value {
  // Past π/2 the tangent would wrap round, so there α stands for itself.
  const { sin, cos } = sinCos(min(abs(slip), Math.PI / 2));
  return max(atan(hypot(sin, times(extra, cos)), abs(cos)), abs(slip));
}

/** m. `extra` is the slip ratio times K_x / K_y. */
function trailOf(point: Point, extra: Value): Value {
  const { p, load, excess, nominalLoad, slipTangent } = point;
  const camber = times(point.camber, p.LGAZ);
  const shifts = [
    polynomial([p.QHZ1, p.QHZ2], excess),
    times(polynomial([p.QHZ3, p.QHZ4], excess), camber),
  ];
  const slip = sum([slipTangent, ...shifts]);
  const leaning = sum([1, times(p.QBZ4, camber), times(p.QBZ5, abs(camber))]);
  const slope = product(over(p.LKY, p.LMUY), polynomial([p.QBZ1, p.QBZ2, p.QBZ3], excess), leaning);
  const side = bent(product(slope, p.QCZ1, slip), 2 / Math.PI);
  const asymmetry = plus(1, times(polynomial([p.QEZ4, p.QEZ5], camber), side));
  const curvature = times(polynomial([p.QEZ1, p.QEZ2, p.QEZ3], excess), asymmetry);
  const { cos } = sinCos(bent(times(slope, equivalentSlip(slip, extra)), p.QCZ1, curvature));
  const length = product(over(p.UNLOADED_RADIUS, nominalLoad), p.LTR, load);
  const byLoad = polynomial([p.QDZ1, p.QDZ2], excess);
  const peak = product(length, byLoad, polynomial([1, p.QDZ3, p.QDZ4], camber));
  return over(times(peak, cos), hypot(1, slipTangent));
}

/** N·m. `y` is the pure lateral curve. */
function residualOf(point: Point, y: Shape, extra: Value): Value {
  const { p, load, excess, slipTangent } = point;
  const sideSlope = over(y.stiffness, times(y.peak, sign(p.PDY1)));
  const slope = plus(over(times(p.QBZ9, p.LKY), p.LMUY), times(p.QBZ10, sideSlope));
  // From where the pure side force is zero.
  const slip = equivalentSlip(sum([slipTangent, y.shift, over(y.offset, y.stiffness)]), extra);
  const upright = times(polynomial([p.QDZ6, p.QDZ7], excess), p.LRES);
  const share = plus(upright, product(polynomial([p.QDZ8, p.QDZ9], excess), point.camber, p.LGAZ));
  const peak = product(p.UNLOADED_RADIUS, p.LMUY, load, share);
  return over(peak, times(hypot(1, times(slope, slip)), hypot(1, slipTangent)));
}

export function pacejka(
  fit: Given<Pick<TyreFit, 'coefficients' | 'hasCombinedSlip'>>,
  slips: Slips,
): Forces {
  const { coefficients: p, hasCombinedSlip } = fit;
  const nominalLoad = times(p.FNOMIN, p.LFZO);
  const point = { ...slips, p, nominalLoad, excess: minus(over(slips.load, nominalLoad), 1) };
  const [x, y] = [shapeAlong(point), shapeAcross(point)];
  const [along, across] = (hasCombinedSlip ? combineByWeights : combineBySimilarity)(point, x, y);
  const fx = plus(times(along.secant, plus(slips.slipRatio, along.shift)), along.offset);
  const fy = plus(times(across.secant, plus(slips.slipTangent, across.shift)), across.offset);

  const aligning = (): ReturnType<Forces['aligning']> => {
    const extra = over(times(slips.slipRatio, x.stiffness), y.stiffness);
    const trail = trailOf(point, extra);
    const steered = minus(fy, hasCombinedSlip ? inducedForce(point) : 0);
    const leaning = times(polynomial([p.SSZ3, p.SSZ4], point.excess), slips.camber);
    const scrub = sum([p.SSZ1, times(over(p.SSZ2, nominalLoad), fy), leaning]);
    const arm = product(p.UNLOADED_RADIUS, p.LS, scrub);
    const mz = plus(minus(residualOf(point, y, extra), times(trail, steered)), times(arm, fx));
    return { trail, mz };
  };
  return { fx, fy, along, across, aligning };
}
