import { isPositive, select, sum, times } from '../../trace/arithmetic.ts';
import type { Condition } from '../../trace/trace.ts';
import { ASSIST_NAMES, type AssistName } from '../../model/power-settings.ts';
import { CONTROL_NAMES, type Commands } from '../input.ts';
import type { Step } from '../step.ts';

/** What an assist did in the last step. The state holds a place in this list. */
export const STATUSES = ['off', 'ready', 'acting'] as const;

/** The input's word outweighs the file's, and the file's outweighs `assisted`. */
export function isOn(step: Step, { switches, assisted }: Commands, name: AssistName): Condition {
  if (!step.isAssisted) return false;
  const i = ASSIST_NAMES.indexOf(name);
  const { fitted } = step.read(step.figures.assists!);
  return isPositive(sum([times(4, switches[i]), times(2, fitted[i]), select(assisted, 1, -1)]));
}

const ASSISTED = CONTROL_NAMES.indexOf('assisted');

/** Whether `isOn` holds for any, with packed `controls`. If not, a step can do without their code. */
export function isAnyOn(controls: Float64Array, fitted: readonly number[]): boolean {
  const otherwise = 2 * controls[ASSISTED] - 1;
  for (let i = 0; i < fitted.length; i++) {
    if (4 * controls[ASSISTED + 1 + i] + 2 * fitted[i] + otherwise > 0) return true;
  }
  return false;
}

export function noteAssist(
  { car }: Step,
  name: AssistName,
  on: Condition,
  acting: Condition,
): void {
  car.assists = car.assists.with(ASSIST_NAMES.indexOf(name), select(on, select(acting, 2, 1)));
}
