// Small text files of numbers, as people and their programs save them.

import { InputError } from '../model/errors.ts';
import { decodeBytes } from '../model/text.ts';

const LARGEST_FILE = 10e6;
/** Fortran writes its exponents with a D. */
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([ed][+-]?\d+)?$/i;
/** Larger numbers are refused, so that products of a few of them stay finite. */
const LARGEST_NUMBER = 1e20;

/** From UTF-8, UTF-16 or Windows-1252, with any kind of line end. */
export function textLines(bytes: Uint8Array, file: string): string[] {
  if (bytes.length > LARGEST_FILE) {
    throw new InputError(`it is larger than ${LARGEST_FILE / 1e6} MB, the limit`, { file });
  }
  const text = decodeBytes(bytes);
  if (text.includes('\0')) {
    throw new InputError('this is not a text file', { file });
  }
  return text.replaceAll('\u2212', '-').split(/\r\n|\r|\n/);
}

/** NaN unless the whole word is a decimal number. */
export function toNumber(word: string): number {
  const value = DECIMAL.test(word) ? Number(word.replace(/d/i, 'e')) : Number.NaN;
  return Math.abs(value) <= LARGEST_NUMBER ? value : Number.NaN;
}
