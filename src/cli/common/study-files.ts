// The files that `curves`, `run` and `sweep` read.

import type { Design } from '../../design/design.ts';
import type { SheetOptions } from '../../sheets/read-sheet.ts';
import { loadDesign } from './design-sheet.ts';
import { readBytes } from '../../disk/files.ts';

/** The design in a sheet; undefined if the file is XML. */
export function loadSheetUnlessXml(file: string, options: SheetOptions = {}): Design | undefined {
  const bytes = readBytes(file);
  // Byte-order marks, the zeros of UTF-16 and white space come before a URDF's first "<".
  const first = bytes.find((byte) => byte > 0x20 && byte < 0x80);
  const xml = first === '<'.charCodeAt(0) || /\.(urdf|xacro|xml)$/i.test(file);
  return xml && !/\.(csv|tsv)$/i.test(file) ? undefined : loadDesign(file, options);
}
