import { TIME_STEP } from '../../engine/engine.ts';
import { InputError, type Source } from '../../model/errors.ts';

export function refuseAbove(what: string, value: number, most: number, source: Source): void {
  if (value <= most) return;
  const [given, allowed] = [value, most].map((figure) => Number(figure.toPrecision(3)));
  throw new InputError(`${what} is ${given}, but a 1 ms step bears only ${allowed} here`, source);
}

/** An explicit spring diverges at 4 · inertia / Δt². The rest is left to the other elements. */
export function refuseIfTooStiff(
  what: string,
  stiffness: number,
  inertia: number,
  source: Source,
): void {
  refuseAbove(what, stiffness, inertia / (TIME_STEP * TIME_STEP), source);
}
