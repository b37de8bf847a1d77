// The files that `curves`, `run` and `sweep` read.

import type { Design } from '../design/design.ts';
import { readAttachments } from '../formats/attachments.ts';
import type { Model } from '../model/model.ts';
import type { SheetOptions } from '../sheets/read-sheet.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { loadDesign } from './design-sheet.ts';
import { FILES_ON_DISK, readBytes } from './files.ts';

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
  return readAttachments(parseUrdf(urdf, file), FILES_ON_DISK);
}
