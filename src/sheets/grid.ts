// A file's cells, whether it is CSV or xlsx.

import { InputError } from '../model/errors.ts';
import { readCsv } from './csv.ts';
import { readXlsx } from './xlsx.ts';

/** Text is trimmed, and an empty cell is ''. Only a workbook has cells that are numbers already. */
export type Cell = string | number;

export interface Grid {
  /** The worksheet's name; '' in a CSV file. */
  readonly tab: string;
  /** `rows[i]` is what a spreadsheet shows as row i + 1. */
  readonly rows: readonly (readonly Cell[])[];
  /** Whether commas part its cells, so that a number's point can only be a decimal one. */
  readonly commaSeparated: boolean;
}

/** Bytes. No table of hardpoints comes near it. */
const LARGEST_SHEET = 20_000_000;

function tryDecoding(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function utf16Encoding(bytes: Uint8Array): string | undefined {
  const [first, second, third, fourth] = bytes;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  if (first > 0 && second === 0 && fourth === 0) return 'utf-16le';
  return first === 0 && second > 0 && third === 0 ? 'utf-16be' : undefined;
}

export function decodeText(bytes: Uint8Array, file: string): string {
  const utf16 = utf16Encoding(bytes);
  const text = utf16
    ? tryDecoding(bytes, utf16)
    : (tryDecoding(bytes, 'utf-8') ?? tryDecoding(bytes, 'windows-1252'));
  if (text === undefined || text.slice(0, 4000).split('\0').length > 20) {
    throw new InputError('this is neither text nor xlsx; save it as CSV or xlsx', { file });
  }
  return text;
}

/** The kind of file is told by its content, since extensions often lie. */
export function readGrids(bytes: Uint8Array, file: string): Grid[] {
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
