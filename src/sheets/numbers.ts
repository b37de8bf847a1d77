// Numbers as people type them: with a decimal point or comma, and perhaps a unit.

import { InputError, type Source } from '../model/errors.ts';
import { NumberWithUnit, quoted, type SheetCell, type Worksheet } from './cells.ts';
import { isUnit } from './units.ts';

export type DecimalMark = 'point' | 'comma';

/** How a sheet's numbers are written. */
export interface Notation {
  readonly mark?: DecimalMark;
  /** Whether the user or the sheet leaves no doubt that the other mark groups thousands. */
  readonly stated: boolean;
}

export interface Measure {
  readonly value: number;
  /** What follows the number; '' if nothing does. */
  readonly unit: string;
  /** For messages, if the unit was in the number's own cell: `z is "8.4O"`. */
  readonly written?: string;
}

const NUMBER = /^([-+]?) ?((?:\d{1,3}(?:[ '’]\d{3})+|\d*)[\d.,]*)(e[-+]?\d+)? ?([\p{L}°%"].*)?$/iu;
/** Most cells are such, and need none of the slower patterns. */
const BARE = /^\d[\d.,]*$/;
/** Such as 1,234: a thousand and more, or little over one. */
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const FORMS: Readonly<Record<DecimalMark, RegExp>> = {
  point: /^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?$/,
  comma: /^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?$/,
};

function split(
  text: string,
): { sign: string; digits: string; power: string; unit: string } | undefined {
  if (BARE.test(text)) return { sign: '', digits: text, power: '', unit: '' };
  const plain = text.normalize('NFKC').replace(/^'/, '').replace(/[−–‒]/g, '-');
  // Accounting formats write -135 as (135) or 135-.
  const found = NUMBER.exec(plain.replace(/^\(([\d.,]+)\)$|^([\d.,]+)-$/, '-$1$2'));
  if (!found || !/\d/.test(found[2])) return undefined;
  const [, sign, digits, power = '', unit = ''] = found;
  return { sign, digits: digits.replace(/[ '’]/g, ''), power, unit };
}

/** The marks with which these digits are a number. */
function marksOf(digits: string): DecimalMark[] {
  return (['point', 'comma'] as const).filter((mark) => FORMS[mark].test(digits));
}

export function looksNumeric(cell: SheetCell): boolean {
  if (typeof cell !== 'string') return true;
  if (BARE.test(cell)) return true;
  const unit = /^[^A-Za-z]*\d/.test(cell) ? split(cell)?.unit : undefined;
  return unit !== undefined && (unit.length <= 8 || isUnit(unit));
}

/** What follows the number in a cell; '' if nothing does. */
export function unitOfNumber(cell: SheetCell = ''): string {
  return cell instanceof NumberWithUnit ? cell.unit : (split(String(cell))?.unit ?? '');
}

/** The decimal mark of a sheet, if all its numbers that can be read in only one way agree. */
export function notationOf(grid: Worksheet, stated?: DecimalMark): Notation {
  if (stated) return { mark: stated, stated: true };
  const shown = new Set<DecimalMark>();
  let [decimals, ungrouped] = [0, false];
  for (const cell of grid.rows.flat()) {
    const parts = typeof cell === 'string' && looksNumeric(cell) ? split(cell) : undefined;
    const marks = parts ? marksOf(parts.digits) : [];
    if (marks.length === 1) shown.add(marks[0]);
    decimals += Number(marks.length === 1);
    // A year is no sign of how figures are written.
    ungrouped ||= /^(?!20\d\d$)\d{4}/.test(parts?.digits ?? '');
  }
  if (shown.size === 0 && grid.commaSeparated) shown.add('point');
  const mark = shown.size === 1 ? [...shown][0] : undefined;
  return { mark, stated: mark !== undefined && decimals > 2 && !ungrouped };
}

/** `what` names the value in a message. */
export function readMeasure(
  cell: SheetCell,
  notation: Notation,
  what: string,
  at: Source,
): Measure {
  if (typeof cell === 'number' && Number.isFinite(cell)) return { value: cell, unit: '' };
  if (cell instanceof NumberWithUnit) {
    return { value: cell.value, unit: cell.unit, written: `${what} is ${quoted(cell)}` };
  }
  const parts = split(String(cell));
  const marks = parts ? marksOf(parts.digits) : [];
  if (!parts || marks.length === 0) {
    const cause = cell === '' ? `${what} is empty` : `${what} is ${quoted(cell)}, not a number`;
    throw new InputError(cause, at);
  }
  const { sign, digits, power, unit } = parts;
  let [mark] = marks;
  if (EITHER_WAY.test(digits)) {
    mark = digits.includes('.') ? 'point' : 'comma';
    if (notation.stated) mark = notation.mark!;
    else if (mark !== notation.mark && power === '') {
      const cause = `does ${quoted(cell)} have decimals or thousands? Give --decimal point or --decimal comma`;
      throw new InputError(cause, at);
    }
  }
  const plain =
    mark === 'point' ? digits.replaceAll(',', '') : digits.replaceAll('.', '').replace(',', '.');
  const value = Number(sign + plain + power);
  if (!Number.isFinite(value)) throw new InputError(`${what} is too large`, at);
  return unit === '' ? { value, unit } : { value, unit, written: `${what} is ${quoted(cell)}` };
}
