// The ways in which a run does not do what its name says.

import { cos } from '../../math/elementary.ts';
import { DEGREE, mean } from '../../math/scalar.ts';
import { shown } from '../report/text.ts';
import { largest } from './channels.ts';
import type { Sample } from './history.ts';
import { withheld, type Analysis, type Shortfall } from './manoeuvre.ts';

/** Of the speed asked for, by which the mean may differ from it. */
const SPEED_TOLERANCE = 0.05;
/** rad of sideslip beyond which a car has spun. */
export const SPUN = 30 * DEGREE;

export function failure(cause: string): Shortfall {
  return { cause, early: false };
}

/** `goal` completes "it ended before …". */
export function endedBefore(goal: string): Shortfall {
  return { cause: `the run ended before ${goal}`, early: true };
}

/** Unless the mean speed in `stretch` is `speed`, m/s, or the stretch is empty. */
export function offSpeed(
  stretch: readonly Sample[],
  speed: number,
  tolerance = SPEED_TOLERANCE,
): Shortfall | undefined {
  const held = mean(stretch.map((sample) => sample.speed));
  if (!(Math.abs(held - speed) > tolerance * speed)) return undefined;
  return failure(`it ran at ${shown(held)} m/s, and not at the ${shown(speed)} m/s asked for`);
}

/** The last tenth of the highest speed is left out, since a car that stops may rock any way. */
export function spin(history: readonly Sample[]): Shortfall | undefined {
  const pace = ({ speed, sideslip }: Sample): number => speed / cos(sideslip);
  const least = 0.1 * largest(history.map(pace));
  const spun = history.find(
    (sample) => Math.abs(sample.sideslip) > SPUN && pace(sample) > least && sample.speed > 0,
  );
  return spun && failure(`it spun at ${shown(spun.time)} s`);
}

/** If there is a shortfall, only the figures named in `kept` keep their values. */
export function judged(
  analysis: Analysis,
  shortfall: Shortfall | undefined,
  kept: readonly string[] = [],
): Analysis {
  if (!shortfall) return analysis;
  const figures = analysis.figures.map((own) => (kept.includes(own.key) ? own : withheld(own)));
  return { ...analysis, figures, shortfall };
}
