// One line of the validation report, and the ways in which a measurement is judged.

/** `reported` is a figure without a verdict; `skipped` is a check that this car has no part for. */
type Verdict = 'pass' | 'fail' | 'reported' | 'skipped';

export interface Check {
  readonly id: string;
  /** In `unit`, and always finite. Both are 0 when `wasMeasured` is false. */
  readonly measured: number;
  readonly expected: number;
  readonly unit: string;
  /** In `unit`: how far `measured` may be from `expected`, or beyond it if that is a `bound`. */
  readonly tolerance: number;
  /** `tolerance` over `expected`, where the requirement is a fraction. */
  readonly relativeTolerance?: number;
  readonly bound?: 'upper' | 'lower';
  readonly wasMeasured: boolean;
  /** False only if the verdict is `fail`. */
  readonly passed: boolean;
  readonly verdict: Verdict;
  /** The conditions of the test, or why it has no result. */
  readonly note?: string;
}

/** What a check compares. */
export interface Reading {
  readonly measured: number;
  readonly expected: number;
  readonly unit: string;
  readonly note?: string;
}

export function withoutResult(id: string, verdict: 'fail' | 'skipped', note: string): Check {
  const blank = { measured: 0, expected: 0, unit: '', tolerance: 0, wasMeasured: false };
  return { id, ...blank, passed: verdict !== 'fail', verdict, note };
}

function judged(id: string, reading: Reading, tolerance: number, passed: boolean): Check {
  if (!Number.isFinite(reading.measured) || !Number.isFinite(reading.expected)) {
    return withoutResult(id, 'fail', `measured ${reading.measured}, predicted ${reading.expected}`);
  }
  const verdict = passed ? 'pass' : 'fail';
  return { id, ...reading, tolerance, wasMeasured: true, passed, verdict };
}

export function within(id: string, reading: Reading, tolerance: number): Check {
  return judged(id, reading, tolerance, Math.abs(reading.measured - reading.expected) <= tolerance);
}

export function withinFraction(id: string, reading: Reading, fraction: number): Check {
  const check = within(id, reading, fraction * Math.abs(reading.expected));
  return { ...check, relativeTolerance: fraction };
}

export function below(id: string, reading: Reading): Check {
  return { ...judged(id, reading, 0, reading.measured < reading.expected), bound: 'upper' };
}

export function atLeast(id: string, reading: Reading): Check {
  return { ...judged(id, reading, 0, reading.measured >= reading.expected), bound: 'lower' };
}

export function reportedOnly(check: Check): Check {
  return { ...check, passed: true, verdict: check.wasMeasured ? 'reported' : 'skipped' };
}
