// A file's cells, whether it is CSV or xlsx.

import { InputError } from '../model/errors.ts';
import { decodeBytes } from '../model/text.ts';
import type { Worksheet } from './cells.ts';
import { readCsv } from './csv.ts';
import { readXlsx } from './xlsx.ts';

/** Bytes. No table of hardpoints comes near it. */
const LARGEST_SHEET = 20_000_000;

export function decodeText(bytes: Uint8Array, file: string): string {
  const text = decodeBytes(bytes);
  if (text.slice(0, 4000).split('\0').length > 20) {
    throw new InputError('this is neither text nor xlsx; save it as CSV or xlsx', { file });
  }
  return text;
}

/** The kind of file is told by its content, since extensions often lie. */
export function readGrids(bytes: Uint8Array, file: string): Worksheet[] {
  if (bytes.length > LARGEST_SHEET) {
    throw new InputError(`it is larger than ${LARGEST_SHEET / 1e6} MB, the limit`, { file });
  }
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 9) return readXlsx(bytes, file);
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    const cause =
      'this is an old xls workbook, or one with a password; save it as plain xlsx or CSV';
    throw new InputError(cause, { file });
  }
  const text = decodeText(bytes, file);
  if (text.trim() === '') throw new InputError('the file is empty', { file });
  return [readCsv(text, file)];
}
