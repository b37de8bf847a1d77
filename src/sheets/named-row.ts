// A row that names a point or a setting, and the axle that it belongs to.

import type { AxleName } from '../design/car.ts';
import { isAxle, isWritten } from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { located, type Source } from '../model/errors.ts';
import { columnName, quoted } from './cells.ts';
import type { Entry } from './content.ts';
import { axleIn, type Header } from './header.ts';
import type { Label } from './labels.ts';
import { readPoint } from './point-row.ts';
import { isPoint, type SheetRow } from './row-kinds.ts';
import { saysBoth, TableScope } from './scope.ts';
import { readSetting } from './setting-row.ts';
import type { Walk } from './walk.ts';

/** A cell that says only "Front" heads its row and, if merged, those below. */
function markedAxle(
  row: SheetRow,
  label: Label,
  header: Header | undefined,
  scope: TableScope,
  walk: Walk,
): AxleName | 'both' | undefined {
  const cells = row.map(String);
  const before = cells.filter(
    (cell, i) => i === header?.axle || (i < label.index && wordsOf(cell).length < 3),
  );
  const axle = before.flatMap(wordsOf).find(isAxle);
  const { marks } = walk;
  // Where each row so far has named its axle, one that names none is not the last one's.
  const eachNamed = marks.length > 1 && !marks.includes(undefined);
  if (!axle && eachNamed && label.field.quantity !== 'point') return 'both';
  if (before.some(saysBoth)) return 'both';
  if (axle || marks.length > 0) marks.push(axle);
  scope.enter(axle);
  if (axle || label.field.quantity === 'point') return axle;
  const after = cells.slice(label.index + 1);
  const own = after.find((cell) => /^(front|rear)( axle| only)?$/i.test(cell));
  return after.some((cell) => /^both( axles)?$/i.test(cell)) ? 'both' : axleIn(own ?? '');
}

export function readNamed(
  cells: SheetRow,
  label: Label,
  header: Header | undefined,
  scope: TableScope,
  walk: Walk,
  at: Source,
): Entry[] {
  const { field } = label;
  const source = { ...at, element: quoted(cells[label.index]) };
  const setAside = (index: number): void => {
    if (walk.told.has(index)) return;
    const heading = header?.headings[index];
    const column = `column ${columnName(index)}${heading ? `, ${quoted(heading)}, is` : ' is'}`;
    if (index !== label.index) walk.told.add(index);
    const note =
      index === label.index
        ? located(source, "it is a damper's adjuster, and is")
        : located(at, column);
    walk.content.notes.push(`${note} set aside.`);
  };
  if (!field.ofAxle) scope.leavePoints();
  const marked = markedAxle(cells, label, header, scope, walk);
  const { notation, unitColumns } = walk;
  const row = { cells, label, header, scope, notation, unitColumns, source, setAside };
  const entries = isPoint(label) ? readPoint(row) : readSetting(row);
  const axleOfRow = (): AxleName | undefined => {
    if (marked === 'both' || !field.ofAxle) return undefined;
    if (field.quantity === 'point') return scope.axleOfPoint(`${field.key} ${label.component}`);
    return marked ?? scope.axleOfSetting(source);
  };
  const axle = entries.some((entry) => !entry.axle) ? axleOfRow() : undefined;
  const old =
    !isWritten(field.quantity) && cells.some((cell) => /^old$/i.test(String(cell)))
      ? 'it is marked "old"'
      : undefined;
  const doubt = walk.grid.hiddenRows?.has(at.line! - 1) ? 'it is hidden' : (old ?? scope.doubt);
  return entries.map((entry) => ({ ...entry, axle: entry.axle ?? axle, doubt }));
}
