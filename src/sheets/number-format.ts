// What a workbook's number format makes of a cell: 0.62 may show as 62 %, and 640 as 640 lb.

import { NumberWithUnit, tidy, type SheetCell } from './cells.ts';

const LITERAL = /"([^"]*)"|\\(.)/g;
/** Colours, conditions and padding, or else a literal, inside which these mean nothing. */
const LAYOUT = /("[^"]*"|\\.)|\[[^\]]*\]|[_*]./g;

/** The codes of the built-in formats that matter: percentages, dates and times. */
export function builtInFormat(id: string): string {
  if (/^(9|10)$/.test(id)) return '0%';
  return /^(1[4-9]|2[0-2]|4[5-7])$/.test(id) ? 'd' : '';
}

export function asShown(value: number, format: string): SheetCell {
  const [code] = /^("[^"]*"|\\.|[^;])*/.exec(format.replace(LAYOUT, '$1'))!;
  const bare = code.replace(LITERAL, '');
  // Spreadsheets turn 1.5 into the first of May.
  if (/[dy]/i.test(bare) && !/[0#]/.test(bare)) return 'a date';
  if (bare.includes('%')) return new NumberWithUnit(Number((100 * value).toPrecision(14)), '%');
  const [, digits = '', suffix = ''] =
    /^(?:"[^"]*"|\\.|[^"\\0#?])*?(General|[0#?][0#?.,/ ]*(?:E[+-]0+)?)(.*)$/i.exec(code) ?? [];
  const unit = tidy(suffix.replace(LITERAL, '$1$2')).replace(/^\)$/, '');
  if (!/[\p{L}°%"″]/u.test(unit)) return value;
  // Each comma after the last digit shows the number a thousand times smaller.
  const thousands = /,*$/.exec(digits.trim())![0].length;
  return new NumberWithUnit(value / 1000 ** thousands, unit);
}
