import { dirname, isAbsolute, join } from 'node:path';
import type { Design } from '../design/design.ts';
import { InputError } from '../model/errors.ts';
import { withChange } from '../sheets/change.ts';
import { readSheet, withDamperTables, type SheetOptions } from '../sheets/read-sheet.ts';
import { readBytes } from './files.ts';

/** A sheet on disk, with each `NAME=VALUE` of `changes` and the damper tables that it names. */
export function loadDesign(
  file: string,
  options: SheetOptions = {},
  changes: readonly string[] = [],
): Design {
  if (file === '') throw new InputError('the name of the sheet is empty');
  const design = changes.reduce(withChange, readSheet(readBytes(file), file, options));
  const readFile = (name: string): Uint8Array =>
    readBytes(isAbsolute(name) ? name : join(dirname(file), name));
  return withDamperTables(design, { readFile });
}
