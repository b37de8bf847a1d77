// Friction that takes distance to build. In each direction the carcass, a spring beside a damper,
// is in series with a tread that slides at (force × mobility). The mobility is the one at which
// steady slip gives exactly the slip curve. It is proportional to the speed of travel, so a
// standing tyre is a plain spring until its tread lets go. The tread slides only the way it is
// pulled, so the whole cannot create energy.

import { choose, dot, length, scale, type Vector } from '../../trace/algebra.ts';
import { inverse, isPositive, max, minus, over, plus, square } from '../../trace/arithmetic.ts';
import { times } from '../../trace/arithmetic.ts';
import { TINY } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { TyreParameters } from '../../model/settings.ts';
import { fittedGrip, fittedTyreOf, type FittedTyre } from './fitted-grip.ts';
import { LEAST_GRIP, type Grip, type Rolling } from './grip.ts';
import { plainGrip, plainTyreOf, type PlainTyre } from './plain-grip.ts';
import { cappingStep } from '../elements/stability.ts';

/** Of Newton's method, for a tread that is pulled harder than it can hold. */
const SLIDING_PASSES = 2;

interface Carcass {
  readonly rootStiffness: number;
  readonly damping: number;
  /** N·s/m: its resistance to a speed held for one step. */
  readonly impedance: number;
  /** The strain that one step adds, for each N by which the force exceeds the spring's. */
  readonly strainPerForce: number;
}

export interface Friction {
  /** Along the heading, and across it. */
  readonly carcass: readonly Carcass[];
  /** It has one of the two. */
  readonly plain?: PlainTyre;
  readonly fitted?: FittedTyre;
}

export function carcassOf(stiffness: number, damping: number, timeStep: number): Carcass {
  const [rootStiffness, impedance] = [Math.sqrt(stiffness), stiffness * timeStep + damping];
  const strainPerForce = (rootStiffness * timeStep) / impedance;
  return { rootStiffness, damping, impedance, strainPerForce };
}

/** `spinMass`, kg, is the wheel's spin inertia over its radius squared. */
export function frictionOf(
  tyre: TyreParameters,
  spinMass: number,
  side: 'left' | 'right',
  timeStep: number,
): Friction {
  // An explicit step is stable while k·dt² + 2·c·dt < 4·m. These caps use three quarters of that.
  const step = cappingStep(timeStep);
  const along = carcassOf(
    Math.min(tyre.longitudinalStiffness, (2 * spinMass) / (step * step)),
    Math.min(tyre.longitudinalDamping, (0.5 * spinMass) / step),
    timeStep,
  );
  const carcass = [along, carcassOf(tyre.lateralStiffness, tyre.lateralDamping, timeStep)];
  return tyre.fit
    ? { carcass, fitted: fittedTyreOf(tyre, tyre.fit, side) }
    : { carcass, plain: plainTyreOf(tyre) };
}

export function gripOf({ plain, fitted }: Given<Friction>, rolling: Rolling): Grip {
  return fitted ? fittedGrip(fitted, rolling) : plainGrip(plain!, rolling);
}

/** This step's forces, N, and the strains after it. All are along the heading, and to its left. */
export function stretchCarcass(
  { carcass }: Given<Friction>,
  grip: Grip,
  strains: Vector,
): { forces: Vector; strains: Vector } {
  const impedances = carcass.map(({ impedance }) => impedance);
  const springs = carcass.map(({ rootStiffness }, i) => times(rootStiffness, strains[i]));
  const stuck = springs.map((spring, i) => minus(spring, times(impedances[i], grip.slipSpeeds[i])));
  const limit = max(grip.limit, LEAST_GRIP);

  // Implicit, and so stable however fast the tread slides.
  let { mobilities } = grip;
  const yields = (): Vector =>
    mobilities.map((own, i) => inverse(plus(1, times(impedances[i], own))));
  const pulls = (): Vector => yields().map((share, i) => times(stuck[i], share));
  for (let pass = 0; pass < SLIDING_PASSES; pass++) {
    // The tread slides faster until the force is within the limit. 1 / force is nearly linear in the
    // mobility, and the sensitivity is -½ d(force²)/d(mobility).
    const squares = pulls().map(square);
    const softening = yields().map((share, i) => times(impedances[i], share));
    const sensitivity = dot(squares, softening);
    const excess = max(minus(over(length(pulls()), limit), 1), 0);
    const extra = times(excess, over(plus(squares[0], squares[1]), max(sensitivity, TINY)));
    mobilities = mobilities.map((own) => plus(own, extra));
  }
  const forces = scale(pulls(), over(limit, max(length(pulls()), limit)));
  const after = carcass.map(({ strainPerForce }, i) =>
    plus(strains[i], times(minus(forces[i], springs[i]), strainPerForce)),
  );
  return {
    forces: choose(isPositive(grip.limit), forces),
    strains: choose(isPositive(grip.limit), after),
  };
}
