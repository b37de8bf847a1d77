import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { AXLES } from '../../design/car.ts';
import type { Design } from '../../design/design.ts';
import { userPath } from '../../disk/paths.ts';
import { InputError } from '../../model/errors.ts';
import { readSheet, type SheetOptions } from '../../sheets/read-sheet.ts';
import { writeSheet } from '../../sheets/write-sheet.ts';
import { readBytes } from '../../disk/files.ts';

/** A sheet on disk, with each `NAME=VALUE` of `changes` and the damper tables that it names. */
export function loadDesign(
  file: string,
  options: SheetOptions = {},
  changes: readonly string[] = [],
): Design {
  if (file === '') throw new InputError('the name of the sheet is empty');
  const readFile = (name: string): Uint8Array =>
    readBytes(isAbsolute(name) ? name : join(dirname(file), name));
  return readSheet(readBytes(file), file, { ...options, changes, readFile });
}

/** The design as a sheet to be saved at `file`, from whose folder it names its damper tables. */
export function sheetSavedAt(file: string, design: Design): string {
  const values = { ...design.values };
  for (const key of AXLES.map((axle) => `${axle}.damperTable`)) {
    const name = values[key];
    if (typeof name !== 'string' || isAbsolute(name)) continue;
    const table = userPath(join(dirname(design.file), name));
    values[key] = relative(userPath(dirname(file)), table).replaceAll(sep, '/');
  }
  return writeSheet({ ...design, values });
}
