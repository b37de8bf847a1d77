// What a set of checks amounts to.

import type { Check } from './check.ts';

/** `unchecked`: nothing failed, but nothing was shown to be right either. */
export type Outcome = 'pass' | 'fail' | 'unchecked';

/** Whatever stands still on its wheels passes this, however wrongly it would move. */
const TRIVIAL = new Set(['statics.weight']);

export function outcomeOf(checks: readonly Check[]): Outcome {
  if (checks.some(({ verdict }) => verdict === 'fail')) return 'fail';
  const tested = checks.some(({ id, verdict }) => verdict === 'pass' && !TRIVIAL.has(id));
  return tested ? 'pass' : 'unchecked';
}

export function countOf(checks: readonly Check[], verdict: Check['verdict']): number {
  return checks.filter((check) => check.verdict === verdict).length;
}
