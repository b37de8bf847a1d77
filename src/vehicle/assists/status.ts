import { isPositive, select, sum, times } from '../../trace/arithmetic.ts';
import type { Condition } from '../../trace/trace.ts';
import { ASSIST_NAMES, type AssistName } from '../../model/power-settings.ts';
import type { Commands } from '../input.ts';
import type { Step } from '../step.ts';

/** What an assist did in the last step. The state holds a place in this list. */
export const STATUSES = ['off', 'ready', 'acting'] as const;

/** The input's word outweighs the file's, and the file's outweighs `assisted`. */
export function isOn(step: Step, { switches, assisted }: Commands, name: AssistName): Condition {
  const i = ASSIST_NAMES.indexOf(name);
  const { fitted } = step.read(step.figures.assists!);
  return isPositive(sum([times(4, switches[i]), times(2, fitted[i]), select(assisted, 1, -1)]));
}

export function noteAssist(
  { car }: Step,
  name: AssistName,
  on: Condition,
  acting: Condition,
): void {
  car.assists = car.assists.with(ASSIST_NAMES.indexOf(name), select(on, select(acting, 2, 1)));
}
