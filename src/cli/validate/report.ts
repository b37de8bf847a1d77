// The checks as a table, in the units that people read.

import type { Check } from '../../../validate/check.ts';
import { countOf, outcomeOf } from '../../../validate/outcome.ts';
import { GRAVITY } from '../../math/scalar.ts';

const HEADINGS = ['Check', 'Measured', 'Predicted', 'Error', 'Tolerance', 'Verdict'];
const NONE = '-';

/** Formats values of a check's unit, with a prefix that suits the size of that check's figures. */
function formatterFor(check: Check): (value: number, digits: number) => string {
  const size = Math.abs(check.expected) || check.tolerance;
  let [factor, suffix] = [1, ` ${check.unit}`];
  if (check.unit === 'rad') [factor, suffix] = [180 / Math.PI, '°'];
  if (check.unit === 'rad·s²/m') [factor, suffix] = [(GRAVITY * 180) / Math.PI, '°/g'];
  if (check.unit === 'm' && size < 1) [factor, suffix] = size < 1e-4 ? [1e6, ' µm'] : [1e3, ' mm'];
  if (check.unit === 's' && size < 10) [factor, suffix] = [1e3, ' ms'];
  return (value, digits) => {
    // Noise far below the unit shown would otherwise print with an exponent.
    const shown = Number((value * factor).toFixed(6));
    return `${Number(shown.toPrecision(digits))}${suffix}`;
  };
}

/** Measured, predicted, error and tolerance. */
function figuresOf(check: Check): string[] {
  const { measured, expected, bound, relativeTolerance } = check;
  if (!check.wasMeasured) return [NONE, NONE, NONE, NONE];
  const format = formatterFor(check);
  if (bound) {
    return [
      format(measured, 4),
      NONE,
      NONE,
      `${bound === 'upper' ? '<' : '≥'} ${format(expected, 4)}`,
    ];
  }
  const error = Math.abs(measured - expected);
  if (relativeTolerance === undefined) {
    return [format(measured, 5), format(expected, 5), format(error, 2), format(check.tolerance, 3)];
  }
  const percent = (100 * error) / Math.abs(expected);
  const tolerance = Number((100 * relativeTolerance).toPrecision(3));
  return [format(measured, 6), format(expected, 6), `${percent.toFixed(4)} %`, `${tolerance} %`];
}

function alignColumns(rows: string[][]): string[] {
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const isText = (column: number): boolean => column === 0 || column === HEADINGS.length - 1;
  return rows.map((row) =>
    row
      .map((cell, i) => (isText(i) ? cell.padEnd(widths[i]) : cell.padStart(widths[i])))
      .join('  ')
      .trimEnd(),
  );
}

/** One line for each note, after the checks that share it. */
function notesOf(checks: readonly Check[]): string[] {
  const notes = new Set(checks.map((check) => check.note).filter(Boolean));
  return [...notes].map((note) => {
    const ids = checks.filter((check) => check.note === note).map((check) => check.id);
    return `${ids.length > 1 && ids.length === checks.length ? 'All' : ids.join(', ')}: ${note}`;
  });
}

/** For the line of progress that ends a group. */
export function groupOutcome(checks: readonly Check[]): string {
  const outcome = outcomeOf(checks);
  const skipped = countOf(checks, 'skipped');
  if (outcome === 'fail') return 'FAILED';
  if (skipped === checks.length) return 'skipped';
  const word = outcome === 'pass' ? 'passed' : 'inconclusive';
  return skipped > 0 ? `${word} (${skipped} of ${checks.length} checks skipped)` : word;
}

/** The groups in which every check was skipped. */
function skippedGroups(checks: readonly Check[]): string[] {
  const groups = new Set(checks.flatMap(({ id }) => /^[^.]+(?=\.)/.exec(id)?.[0] ?? []));
  const ran = checks.filter(({ verdict }) => verdict !== 'skipped');
  return [...groups].filter((group) => !ran.some(({ id }) => id.startsWith(`${group}.`)));
}

export function summaryOf(checks: readonly Check[]): string {
  const [passed, failed, skipped] = (['pass', 'fail', 'skipped'] as const).map((verdict) =>
    countOf(checks, verdict),
  );
  if (skipped === checks.length) return 'NOT VALIDATED: no check applies';
  const groups = skippedGroups(checks);
  const whole = groups.length > 0 ? `, among them all of ${groups.join(', ')}` : '';
  const rest = skipped > 0 ? `; ${skipped} did not apply${whole}` : '';
  if (failed > 0) return `FAILED: ${failed} of ${passed + failed}${rest}`;
  if (outcomeOf(checks) === 'pass') return `Passed: ${passed} of ${passed}${rest}`;
  return `NOT VALIDATED: ${passed > 0 ? 'only the weight was checked' : 'nothing was judged'}${rest}`;
}

export function formatReport(title: string, checks: readonly Check[]): string {
  const rows = checks.map((check) => {
    const verdict = check.passed ? check.verdict : 'FAIL';
    return [check.id, ...figuresOf(check), verdict];
  });
  const sections = [
    [title],
    alignColumns([HEADINGS, ...rows]),
    notesOf(checks),
    [summaryOf(checks)],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
