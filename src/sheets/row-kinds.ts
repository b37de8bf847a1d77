// What kind of row this is: a named one, a title, or one that is not meant to count.

import { isAxle, isWritten } from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { quoted, type SheetCell } from './cells.ts';
import { axleIn, type Header } from './header.ts';
import { findLabels, labelOf, type AxleLast, type Label } from './labels.ts';
import { looksNumeric } from './numbers.ts';
import type { TableScope } from './scope.ts';
import { isUnit, splitUnit } from './units.ts';

export type SheetRow = readonly SheetCell[];

/** Neither "#1", nor a colour, nor a spreadsheet's "#REF!" is a comment. */
const COMMENT =
  /^(#(?! ?\d+$|[\da-f]{6}$|[A-Z/0]+[!?]$|N\/A$|#+$)|\/\/|\/\*|--(?!-*$)|[%;!](?= ?\p{L})|rem )/iu;
const WITHDRAWN =
  /^\W*(obsolete|superseded|ignored?|unused|not used( any ?more)?|no longer used|do not use|disabled|deleted)\W*$/i;
/** "Brake bias: 62 %", all in one cell. */
const SENTENCE = /^(\p{L}[^\d:=]*?)(?: ?[:=,;] ?| )([-+−]?\d[\d.,]*?)[ ,;]*([^\d.,][^\d]{0,7})?$/u;
/** "Mass" under one of these is not the car's. */
const PART =
  /^\W*(driver|engine|motor|battery|accumulator|ballast|fuel|unsprung|damper|shock)s?\W*$/i;

export function isPoint({ field, component }: Label): boolean {
  return field.quantity === 'point' && component === undefined;
}

export function textOf(row: SheetRow): string {
  return row.filter((cell) => cell !== '').join(' ');
}

/** Why a row is plainly not meant to count, if it is not. */
export function withdrawal(row: SheetRow, header?: Header, label?: Label): string | undefined {
  const leading = [row.find((cell) => cell !== ''), row[label?.index ?? -1]];
  if (leading.some((cell) => COMMENT.test(String(cell)))) return 'it is commented out';
  // A car may be named anything.
  if (label && isWritten(label.field.quantity)) return undefined;
  const mark = row.find((cell, i) => {
    const switches = /^(use|used|active|include|enabled?)\??$/i.test(header?.headings[i] ?? '');
    return (switches ? /^(no?|false|0|off)$/i : WITHDRAWN).test(String(cell));
  });
  return mark === undefined ? undefined : `it is marked ${quoted(mark)}`;
}

/** The row's name. A short one may need its title or its axle: "Radius" under "Tyre". */
export function findName(
  row: SheetRow,
  header: Header | undefined,
  scope: TableScope,
  axleLast: AxleLast,
): Label | undefined {
  const first = row.findIndex(looksNumeric);
  const index = row.findLastIndex((cell, i) => i < first && cell !== '' && !isUnit(String(cell)));
  const name = String(row[index] ?? '');
  const [label] = findLabels(row, header, axleLast);
  // "Spring" alone is also a name of the damper's lower eye.
  const isRate = /\bsprings?\W*$/i.test(name) && row.filter(looksNumeric).length < 3;
  if (isRate) return labelOf(name.replace(/springs?/i, 'spring rate'), index) ?? label;
  // After the numbers of a row that has a name of its own, a known word is only a remark.
  if (
    label &&
    label.index > first &&
    index >= 0 &&
    !wordsOf(name).every(isAxle) &&
    !header?.namesLast
  )
    return undefined;
  if (index < 0 || (label && wordsOf(splitUnit(String(row[label.index])).name).length > 1))
    return label;
  const above = [scope.title, ...(label ? [] : [scope.axle ?? header?.values[0]?.axle ?? ''])];
  const [longer] = above.flatMap((words) =>
    words && !(label && axleIn(words)) ? (labelOf(`${words} ${name}`, index) ?? []) : [],
  );
  if (longer && !isPoint(longer)) return longer;
  const ofPart = [scope.title, row[index - 1] ?? ''].some((text) => PART.test(String(text)));
  return ofPart && label?.field.key === 'car.mass' ? undefined : label;
}

/** A setting that is written in one cell, as the cells of a row. */
export function sentenceCells(row: SheetRow): SheetRow | undefined {
  const filled = row.filter((cell) => cell !== '');
  const [, name, value, unit = ''] =
    (filled.length === 1 && SENTENCE.exec(String(filled[0]))) || [];
  const label = name ? labelOf(name, 0) : undefined;
  const isSetting = label && !isPoint(label) && !isWritten(label.field.quantity);
  return isSetting && (isUnit(unit) || /[:=,;]/.test(String(filled[0])))
    ? [name, value, unit]
    : undefined;
}

/** The name of a setting that a line of text gives a figure to: "Camber: -1.5 front, -1 rear". */
export function settingInProse(text: string): string | undefined {
  const [, lead = ''] = /^(\p{L}[^\d:=]*?)(?: is| of|[ :=,])+[-+−~]?(?!20\d\d)\d/u.exec(text) ?? [];
  const name = wordsOf(splitUnit(lead).name).filter((word) => !isAxle(word));
  const label = labelOf(name.join(' '), 0);
  return label && !isPoint(label) && !isWritten(label.field.quantity) ? name.join(' ') : undefined;
}

/** Whether a known name that stands alone is a title, as "Masses (lb)" and "Rear damper" are. */
export function isHeading(text: string): boolean {
  const words = wordsOf(splitUnit(text).name).join(' ');
  return COMMENT.test(text) || /^(\w+|(front|rear) (damper|wheel))$/.test(words);
}

/** Such as "2, Rear" or "Front suspension, rev, 3". */
export function isNumberedTitle(filled: SheetRow): boolean {
  const words = filled.filter((cell) => !looksNumeric(cell)).map(String);
  const isTitle = (text: string): boolean =>
    /^(front|rear)( (axle|corner|suspension).*)?$/i.test(text);
  const isSerial = (text: string): boolean => /^(rev|version|issue|date)/i.test(text);
  const single = filled.length - words.length === 1 && words.some(isTitle);
  return single && words.every((text) => isTitle(text) || isSerial(text));
}
