// The checks as a table, in the units that people read.

import type { Check } from '../../validate/check.ts';
import { GRAVITY } from '../math/scalar.ts';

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

export function formatReport(title: string, checks: readonly Check[]): string {
  const rows = checks.map((check) => {
    const verdict = check.passed ? check.verdict : 'FAIL';
    return [check.id, ...figuresOf(check), verdict];
  });
  const failed = checks.filter((check) => !check.passed).length;
  const judged = failed + checks.filter((check) => check.verdict === 'pass').length;
  const skipped = checks.filter((check) => check.verdict === 'skipped').length;
  const outcome = failed > 0 ? `FAILED: ${failed} of ${judged}` : `Passed: ${judged} of ${judged}`;
  const rest = skipped > 0 ? `; ${skipped} did not apply` : '';
  const summary = skipped === checks.length ? 'No check applies' : outcome + rest;
  const sections = [[title], alignColumns([HEADINGS, ...rows]), notesOf(checks), [summary]];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
