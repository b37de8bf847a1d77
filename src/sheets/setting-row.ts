// The value, the unit and the remarks in a setting's row. A second number needs an explanation.

import { isAxle, isWritten, type Quantity } from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { InputError } from '../model/errors.ts';
import { columnName, quoted } from './cells.ts';
import type { Entry } from './content.ts';
import { NO_VALUE, type Column } from './header.ts';
import { looksNumeric, readMeasure, unitOfNumber, type Measure } from './numbers.ts';
import type { NamedRow } from './point-row.ts';
import { agreedUnit, factorOf, isUnit, mayBeUnit, splitUnit, unitWords } from './units.ts';

/** By this share, one value may differ from itself in another unit. */
const ROUNDING = 0.005;
/** No adjuster has more clicks than this, and no wheel as few millimetres of travel. */
const MOST_CLICKS = 20;
const CLICKS = /click|\bturns\b|adjuster/i;
/** A direction after a unit, as in "0.3° out" and "% rear". */
const SENSE = /^(deg\w*|°|rad|%)[ ,]*(.*\b(?:in|out|neg\w*|pos\w*|front|rear|total)\b.*)$/i;

function kindOf({ label: { field } }: NamedRow): Quantity {
  return field.quantity === 'point' ? 'length' : field.quantity;
}

function textAt({ cells }: NamedRow, index: number): string {
  return String(cells[index] ?? '');
}

/** Those that the header names, or else the first cell after the name that can be a value. */
function valueColumns(row: NamedRow): Column[] {
  const { cells, label, header } = row;
  const named = header?.values ?? [];
  const filled = named.filter(({ index }) => !/^-?$/.test(textAt(row, index)));
  if (named.length > 0) return filled.length > 0 ? filled : [named[0]];
  const written = isWritten(label.field.quantity);
  const canBe = (index: number): boolean => {
    const text = textAt(row, index);
    if (text === '' || index === label.index) return false;
    return written || looksNumeric(text) || !(isUnit(text) || wordsOf(text).every(isAxle));
  };
  const x = header?.triples[0]?.columns[0].index ?? -1;
  if (canBe(x)) return [{ index: x, unit: '' }];
  const all = [...cells.keys()].filter((i) => i > label.index && canBe(i));
  // Of "Min", "Nominal" and "Max", the value is under the one heading that may be a value's.
  const isAside = (i: number): boolean => NO_VALUE.test(header?.headings[i] ?? '');
  const meant = all.find(
    (i) => !isAside(i) && !header?.remarks.includes(i) && looksNumeric(cells[i]),
  );
  return [{ index: (isAside(all[0]) ? meant : undefined) ?? all[0] ?? -1, unit: '' }];
}

/** The unit that the row gives to the value in `column`; '' if it gives none. */
function unitBeside(row: NamedRow, { index }: Column, remarks: readonly string[]): string {
  const { cells, label, header, source } = row;
  const fits = (unit: string): boolean => unit !== '' && factorOf(kindOf(row), unit) !== undefined;
  const columns = header?.units ?? [];
  const own = columns.find((one) => one > index) ?? columns.at(-1) ?? -1;
  const after = cells.findIndex((cell, i) => i > index && cell !== '');
  const [placed, next] = [own, after].map((i) => textAt(row, i).replace(SENSE, '$1'));
  // After an angle, "in" is toe-in.
  const follows = isUnit(next) && !(next === 'in' && label.unit) && !header?.headings[after];
  const stated = agreedUnit([placed || (follows ? next : ''), label.unit], source);
  if (stated || isUnit(next)) return stated || next;
  const anywhere = remarks.filter(
    (text) => isUnit(text) && (text.length > 1 || text === '%' || text === '°'),
  );
  return agreedUnit([...anywhere, ...remarks.flatMap(unitWords).filter(fits)], source);
}

/** A word that stands where the unit of a bare number would, and is none that we know; or ''. */
function strangeUnit(row: NamedRow, { index }: Column): string {
  const { label, header, unitColumns } = row;
  if (factorOf(kindOf(row), '') !== undefined) return '';
  const place = [index + 1, index - 1].find((i) => {
    if (i === label.index || header?.remarks.includes(i)) return false;
    // The headings of points say nothing of the settings below them.
    const isHeaded = header?.headings[i] && header.triples.length === 0;
    const isForUnits = unitColumns.has(i) || (i > index && !isHeaded);
    return isForUnits && mayBeUnit(textAt(row, i));
  });
  return textAt(row, place ?? -1);
}

function measureIn(row: NamedRow, column: Column, remarks: readonly string[]): Measure {
  const { cells, notation, source, scope } = row;
  const measure = readMeasure(cells[column.index] ?? '', notation, 'its value', source);
  const own = measure.unit.replace(SENSE, '$1');
  const beside = unitBeside(row, column, own ? [] : remarks);
  const kind = kindOf(row);
  const titled = kind === 'length' ? scope.unit : scope.units.find((one) => factorOf(kind, one));
  // A cell that shows 62 % is a share, whatever the row calls that.
  const unit = own === '%' ? own : agreedUnit([own, beside], source);
  return { ...measure, unit: unit || column.unit || strangeUnit(row, column) || (titled ?? '') };
}

/** Refuses a second number, unless its heading explains it or it repeats the value. */
function checkOthers(
  row: NamedRow,
  columns: readonly Column[],
  measures: readonly Measure[],
): void {
  const { cells, label, header, source, notation } = row;
  const inSi = ({ value, unit }: Measure): number => value * (factorOf(kindOf(row), unit) ?? 1);
  for (const [index, cell] of cells.entries()) {
    const at = columns.findIndex((column) => column.index === index);
    const first = at < 0 ? 0 : columns.findIndex(({ axle }) => axle === columns[at].axle);
    if (at === first || !looksNumeric(cell)) continue;
    const heading = header?.headings[index] ?? '';
    const own = unitOfNumber(cell);
    const explained =
      index < Math.min(label.index, columns[0].index) ||
      header?.remarks.includes(index) ||
      header?.hidden.includes(index) ||
      NO_VALUE.test(heading) ||
      (own !== '' && !isUnit(own));
    if (!explained) {
      const next = textAt(row, index + 1);
      const unit = own || splitUnit(heading).unit || (isUnit(next) ? next : measures[first].unit);
      const other = inSi({ ...readMeasure(cell, notation, 'its value', source), unit });
      if (Math.abs(other - inSi(measures[first])) <= ROUNDING * Math.abs(other)) continue;
      const [a, b] = [columns[first].index, index].map(
        (i) => `${quoted(cells[i])} in column ${columnName(i)}`,
      );
      const advice = label.field.ofAxle ? ', or give front and rear a row each' : '';
      throw new InputError(
        `this takes one value, but has ${a} and ${b}; delete one, or head its column "notes"${advice}`,
        source,
      );
    }
    row.setAside(index);
  }
}

/** "Bump" and "Rebound" alone name a wheel's travel, but a damper's adjusters as well. */
function isAdjuster(
  row: NamedRow,
  { value }: Measure,
  unit: string,
  remarks: readonly string[],
): boolean {
  const { label, scope, source } = row;
  if (!label.field.key.endsWith('Travel') || /travel/i.test(textAt(row, label.index))) return false;
  const around = [scope.title, unit, ...remarks].join(' ');
  const isLength = factorOf('length', unit) !== undefined;
  if (CLICKS.test(around) && !isLength) return true;
  if (/travel/i.test(around)) return false;
  const lengths = scope.unit || scope.pointUnit;
  const few =
    unit === '' && Number.isInteger(value) && value <= MOST_CLICKS && /^m?m$/i.test(lengths);
  if (!few && (isLength || !/damp|shock/i.test(around))) return false;
  const cause = `is this the wheel's travel? Name it "${label.field.names[0]}", or write "clicks" beside it`;
  throw new InputError(cause, source);
}

export function readSetting(row: NamedRow): Entry[] {
  const { cells, label, source } = row;
  const { field, component } = label;
  const columns = valueColumns(row);
  if (isWritten(field.quantity)) {
    const all = cells.slice(label.index + 1).filter(looksNumeric);
    if (field.quantity === 'list' && all.length > 1) {
      return [{ field, content: all.join(' '), source }];
    }
    return columns.flatMap(({ index, axle }) => {
      // The apostrophe is what keeps a spreadsheet from running text as a formula.
      const content = textAt(row, index).replace(/^'(?=[=+\-@])/, '');
      return content === '' ? [] : [{ field, axle: label.axle ?? axle, content, source }];
    });
  }
  const words = cells.filter((cell, i) => i !== label.index && cell !== '' && !looksNumeric(cell));
  const remarks = words.map(String);
  const measures = columns.map((column) => measureIn(row, column, remarks));
  const unit = unitOfNumber(cells[columns[0].index]) || unitBeside(row, columns[0], remarks);
  if (isAdjuster(row, measures[0], unit || columns[0].unit, remarks)) {
    row.setAside(label.index);
    return [];
  }
  checkOthers(row, columns, measures);
  return columns.flatMap(({ index, axle }, i) => {
    if (columns.findIndex((other) => other.axle === axle) < i) return [];
    const senses = [unitOfNumber(cells[index]), ...remarks].map((text) =>
      text.replace(SENSE, '$2'),
    );
    const said = [label.remark ?? '', axle ?? '', ...senses].filter(Boolean);
    return [
      { field, axle: label.axle ?? axle, component, content: measures[i], source, remarks: said },
    ];
  });
}
