// A tyre's forces in steady rolling, as a test rig measures them.

import { sin, tan } from '../../math/elementary.ts';
import { createVector } from '../../math/packed.ts';
import type { TyreParameters } from '../../model/settings.ts';
import type { TyreFit } from '../../model/tyre-fit.ts';
import type { Surface } from '../../world/ground.ts';
import { Friction } from './friction.ts';
import { Pacejka } from './pacejka.ts';

/** The axes have x along the heading, y to the left and z up. */
export interface Slips {
  /** N */
  readonly load: number;
  readonly slipRatio: number;
  /** rad: positive when the wheel slides to its left, and when its top leans to the right. */
  readonly slipAngle: number;
  readonly camber: number;
}

/** N and N·m */
export interface SteadyForces {
  readonly fx: number;
  readonly fy: number;
  readonly mz: number;
}

export type SteadyTyre = (slips: Slips) => SteadyForces;

/** m/s. A tyre's friction does not depend on its speed, and at this one it settles in one step. */
const SPEED = 1e12;

/** The file's own equations, in its own signs, inside its ranges or not. */
export function steadyFit(fit: TyreFit): SteadyTyre {
  const formula = new Pacejka(fit);
  return ({ load, slipRatio, slipAngle, camber }) => {
    if (load === 0) return { fx: 0, fy: 0, mz: 0 };
    Object.assign(formula, { load, slipRatio, slipTangent: tan(slipAngle), camber }).evaluate();
    return { fx: formula.fx, fy: formula.fy, mz: formula.mz };
  };
}

/** As the simulation has it, on one side of a car. */
export function steadyTyre(
  tyre: TyreParameters,
  side: 'left' | 'right',
  surface: Surface,
): SteadyTyre {
  const friction = new Friction(tyre, Infinity, side);
  const { along, across } = friction;
  const { grip, peakSlip = 1, fallOff = 1 } = surface;
  along.direction.x = across.direction.y = 1;
  return ({ load, slipRatio, slipAngle, camber }) => {
    const speeds = { travelSpeed: SPEED, rollingSpeed: SPEED * (1 + slipRatio) };
    Object.assign(friction, { load, grip, peakSlip, fallOff, lean: sin(camber), ...speeds });
    along.slipSpeed = -SPEED * slipRatio;
    across.slipSpeed = SPEED * tan(slipAngle);
    friction.advance(createVector());
    const mz = friction.residualMoment - friction.trail * across.force;
    return { fx: along.force, fy: across.force, mz };
  };
}
