// One figure that can be tuned, and the scale of its slider.

import type { ParameterValue } from '../../urdf/edit.ts';
import { digitsFor, fixed } from '../panels/format.ts';
import type { TunedFigures } from './kept.ts';

export interface Knob {
  readonly group: string;
  /** Browsers keep the tuning by it, so it must not change. */
  readonly name: string;
  /** As the file has it. */
  readonly value: number;
  /** From half of `value` to twice it by default. */
  readonly range?: readonly [number, number];
  readonly unit: string;
  /** The size of that unit in SI; 1 by default. */
  readonly per?: number;
  /** The parameters that give the car this value. `tuning` has those of the other knobs. */
  set(value: number, tuning: TunedFigures): Record<string, ParameterValue>;
}

export interface Scale {
  readonly range: readonly [number, number];
  readonly step: number;
  text(value: number): string;
}

export function rangeOf({
  value,
  range = [value / 2, 2 * value],
}: Knob): readonly [number, number] {
  return range;
}

/** Its step is the last digit of its text, so the car gets exactly the figure that is shown. */
export function scaleOf(knob: Knob, tuned = knob.value): Scale {
  const { unit, per = 1 } = knob;
  const [least, most] = rangeOf(knob);
  const decimals = Math.max(digitsFor(most / per) - 1, -Math.floor(Math.log10(most / per / 100)));
  const digits = unit === '%' ? 0 : Math.max(0, decimals);
  const clean = (value: number): number => Number(value.toPrecision(12));
  const step = clean(per / 10 ** digits);
  const first = clean(step * Math.ceil(clean(Math.min(least, tuned) / step)));
  return {
    range: [first, Math.max(most, tuned)],
    step,
    text(value) {
      // The file's own figure may lie between two steps.
      const isOnStep = Number.isInteger(clean(value / step));
      return `${fixed(value / per, digits + (isOnStep ? 0 : 1))} ${unit}`;
    },
  };
}
