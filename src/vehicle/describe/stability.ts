// How stiff a spring and damper may be when they are applied as loads, a step at a time.

import { square } from '../../math/elementary.ts';
import { TIME_STEP } from '../../engine/engine.ts';

/** 1/s: the bound on both ω and c/m. A quarter of what diverges, since directions are coupled. */
const FASTEST_RATE = 0.5 / TIME_STEP;

export function stiffestFor(mass: number): number {
  return mass * square(FASTEST_RATE);
}

export function mostDampingFor(mass: number): number {
  return mass * FASTEST_RATE;
}

export function dampingFor(mass: number, stiffness: number, ratio: number): number {
  return 2 * ratio * Math.sqrt(stiffness * mass);
}

/** The text of a warning if the file's own value is over its bound. */
export function excess(what: string, value: number | undefined, bound: number): string[] {
  if (value === undefined || value <= bound) return [];
  const most = Number(bound.toPrecision(3));
  return [
    `${what} of ${value} may be unstable in steps of ${1000 * TIME_STEP} ms: the mass that it moves allows ${most}`,
  ];
}
