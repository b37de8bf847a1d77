import { stepsBetween } from '../../kinematics/curves/curves.ts';

const MOST_ROWS = 10_000;
/** mm. No suspension moves further, and the search for where it locks would only be slow. */
const MOST_TRAVEL = 100_000;

export const TRAVEL_FORM = `MIN, MAX and STEP in mm, with MIN ≤ MAX and at most ${MOST_ROWS} steps`;

/** The travels, m, of a range in `TRAVEL_FORM`; undefined if it is not in that form. */
export function travelsOf(range: readonly number[]): number[] | undefined {
  const [from, to, step] = range;
  const numbers = range.length === 3 && range.every((value) => Math.abs(value) <= MOST_TRAVEL);
  if (!(numbers && from <= to && step > 0 && (to - from) / step <= MOST_ROWS)) return undefined;
  return stepsBetween(from, to, step).map((travel) => travel / 1000);
}
