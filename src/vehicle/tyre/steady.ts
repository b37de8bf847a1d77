// A tyre's forces in steady rolling, as a test rig measures them.

import { TIME_STEP } from '../../engine/engine.ts';
import { sin, tan } from '../../math/elementary.ts';
import type { TyreParameters } from '../../model/settings.ts';
import type { TyreFit } from '../../model/tyre-fit.ts';
import type { Surface } from '../../world/ground.ts';
import { frictionOf, gripOf, stretchCarcass } from './friction.ts';
import { pacejka, type Forces } from './pacejka.ts';
import { surfaceFigures } from './patch.ts';

/** The axes have x along the heading, y to the left and z up. */
export interface SteadySlips {
  /** N */
  readonly load: number;
  readonly slipRatio: number;
  /** rad: positive when the wheel slides to its left, and when its top leans to the right. */
  readonly slipAngle: number;
  readonly camber: number;
}

/** N and N·m */
interface SteadyForces {
  readonly fx: number;
  readonly fy: number;
  readonly mz: number;
}

export type SteadyTyre = (slips: SteadySlips) => SteadyForces;

/** m/s. A tyre's friction does not depend on its speed, and at this one it settles in one step. */
const SPEED = 1e12;

/** The file's own equations, in its own signs, inside its ranges or not. */
export function steadyFit(fit: TyreFit): SteadyTyre {
  return ({ load, slipRatio, slipAngle, camber }) => {
    if (load === 0) return { fx: 0, fy: 0, mz: 0 };
    const slips = { load, slipRatio, slipTangent: tan(slipAngle), camber, fallOff: 1 };
    const { fx, fy, aligning } = pacejka(fit, slips) as Forces<number>;
    return { fx, fy, mz: aligning().mz };
  };
}

/** As the simulation has it, on one side of a car. */
export function steadyTyre(
  tyre: TyreParameters,
  side: 'left' | 'right',
  surface: Surface,
): SteadyTyre {
  const friction = frictionOf(tyre, Infinity, side, TIME_STEP);
  return ({ load, slipRatio, slipAngle, camber }) => {
    const grip = gripOf(friction, {
      load,
      surface: surfaceFigures(surface),
      slipSpeeds: [-SPEED * slipRatio, SPEED * tan(slipAngle)],
      travelSpeed: SPEED,
      rollingSpeed: SPEED * (1 + slipRatio),
      turnRate: 0,
      lean: sin(camber),
    });
    const [fx, fy] = stretchCarcass(friction, grip, [0, 0]).forces.map(Number);
    return { fx, fy, mz: Number(grip.residualMoment) - Number(grip.trail) * fy };
  };
}
