// The files that `curves`, `run` and `sweep` read and write.

import { lstatSync } from 'node:fs';
import type { Design } from '../design/design.ts';
import { readAttachments } from '../formats/attachments.ts';
import { withHulls } from '../formats/model-meshes.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { SheetOptions } from '../sheets/read-sheet.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { loadDesign } from './design-sheet.ts';
import { FILES_ON_DISK, readBytes, userPath } from './files.ts';
import { writeWhole } from './write-file.ts';

/** The design in a sheet; undefined if the file is XML. */
export function loadSheetUnlessXml(file: string, options: SheetOptions = {}): Design | undefined {
  const bytes = readBytes(file);
  // Byte-order marks, the zeros of UTF-16 and white space come before a URDF's first "<".
  const first = bytes.find((byte) => byte > 0x20 && byte < 0x80);
  const xml = first === '<'.charCodeAt(0) || /\.(urdf|xacro|xml)$/i.test(file);
  return xml && !/\.(csv|tsv)$/i.test(file) ? undefined : loadDesign(file, options);
}

/** The model of a URDF's changed text. `file` is where the files that it names are found from. */
export function modelOfText(urdf: string, file: string): Model {
  return withHulls(readAttachments(parseUrdf(urdf, file), FILES_ON_DISK), FILES_ON_DISK);
}

export function exists(file: string): boolean {
  try {
    return lstatSync(userPath(file)) !== undefined;
  } catch {
    return false;
  }
}

/** Finds out before any work whether the files can be written. One that exists needs `force`. */
export function claimFiles(files: readonly (string | undefined)[], force = false): void {
  const paths = new Set<string>();
  for (const file of files) {
    if (file === undefined) continue;
    if (paths.has(userPath(file))) throw new InputError('it is named for two results', { file });
    paths.add(userPath(file));
    writeWhole('the result', file);
    if (!force && exists(file)) throw new InputError('it exists; --force replaces it', { file });
  }
}

export function save(what: string, file: string | undefined, content: () => string): void {
  if (file === undefined) return;
  writeWhole(what, file, content());
  console.error(`wrote ${what} to ${file}`);
}
