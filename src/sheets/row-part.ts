// Tells what one table's part of a row is. Numbers are used, set aside with a note, or refused.

import { isAxle } from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { located, type Source } from '../model/errors.ts';
import { quoted } from './cells.ts';
import type { Statement } from './content.ts';
import { axisStatements, readStatement } from './convention.ts';
import { axleIn, type Header } from './header.ts';
import { readNamed } from './named-row.ts';
import { looksNumeric, unitOfNumber } from './numbers.ts';
import {
  findName,
  isHeading,
  isNumberedTitle,
  sentenceCells,
  settingInProse,
  textOf,
  withdrawal,
  type SheetRow,
} from './row-kinds.ts';
import { TableScope } from './scope.ts';
import { isUnit, splitUnit } from './units.ts';
import type { Walk } from './walk.ts';

export function readProse(text: string, source: Source, { content }: Walk): void {
  content.prose.push({ text, source });
  content.statements.push(...axisStatements(text, source));
}

function readStranger(
  row: SheetRow,
  header: Header | undefined,
  { content }: Walk,
  at: Source,
): void {
  const words = row.filter((cell) => cell !== '' && !looksNumeric(cell)).map(String);
  const name = words.find((word) => !isUnit(word) && !wordsOf(word).every(isAxle)) ?? words[0];
  const cause =
    name === undefined ? 'it has no name' : `${quoted(name)}: no point or setting has this name`;
  if (header) content.warnings.push(located(at, `${cause}, so the row is not used`));
  else content.notes.push(located(at, `${cause}, so the row is set aside.`));
  if (name === undefined) return;
  const placed = row[header?.units[0] ?? -1] ?? '';
  const inColumn = looksNumeric(placed) ? '' : String(placed);
  const unit =
    unitOfNumber(row.find(looksNumeric)!) ||
    inColumn ||
    (words.find(isUnit) ?? splitUnit(name).unit);
  content.strangers.push({
    text: splitUnit(name).name,
    unit: unit.replace(/^(%|°|deg\w*) .*/, '$1'),
    source: { ...at, element: quoted(name) },
  });
}

/** One table's part of a row. */
export function readPart(
  part: SheetRow,
  table: Header | undefined,
  scope: TableScope,
  walk: Walk,
  at: Source,
): void {
  const { content } = walk;
  const sentence = sentenceCells(part);
  const [row, header] = sentence ? [sentence, undefined] : [part, table];
  const filled = row.filter((cell) => cell !== '');
  if (filled.length === 0) return;
  const statement: Statement | undefined = readStatement(row, at);
  const label = findName(row, header, scope, walk.axleLast);
  const isData = filled.length > 1 && (label !== undefined || row.some(looksNumeric));
  const withdrawn = isData && withdrawal(row, header, label);
  if (statement) {
    content.statements.push(statement);
    content.prose.push({ text: textOf(row), source: at });
  } else if (withdrawn) {
    content.notes.push(located(at, `${quoted(textOf(row))}: ${withdrawn}, and is set aside.`));
  } else if (label && isData && !/^\W*notes?\W*$/i.test(String(filled[0]))) {
    content.entries.push(...readNamed(row, label, header, scope, walk, at));
  } else if (isData && row.some(looksNumeric) && !isNumberedTitle(filled)) {
    readStranger(row, header, walk, at);
    if (!header) readProse(textOf(row), at, walk);
  } else {
    // A figure alone may belong to the name above it.
    const above = filled.every(looksNumeric) ? content.prose.at(-1) : undefined;
    const text = [above?.text ?? '', ...filled].join(' ').trim();
    const setting = settingInProse(text);
    const source = { ...at, element: quoted(text) };
    if (setting) content.strangers.push({ text: setting, unit: '', source });
    readProse(filled.join(', '), at, walk);
    if (label && filled.length === 1 && !isHeading(textOf(row))) {
      content.warnings.push(
        located(at, `${quoted(filled[0])}: it has no value, so the row is not used`),
      );
      return;
    }
    if (filled.every(looksNumeric) && !axleIn(textOf(row))) {
      content.notes.push(located(at, `${quoted(filled[0])} has no name, and is set aside.`));
    }
    if (axleIn(textOf(row))) walk.marks = [];
    scope.readTitle(filled.join(filled.length > 1 ? ', ' : ''));
  }
}
