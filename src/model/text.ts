// What every reader of users' files needs: text from bytes, and the names of attributes.

import { legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-browser.js';

/** The encoding of a file that has no byte order mark. UTF-16 pads its first letter with a zero. */
function unmarkedEncoding(bytes: Uint8Array, eightBit: string): string {
  if (bytes[0] === 0 || bytes[1] === 0) return bytes[0] === 0 ? 'utf-16be' : 'utf-16le';
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return 'utf-8';
  } catch {
    return eightBit;
  }
}

/** From UTF-16, UTF-8 or else `eightBit`. Throws if that is needed and names no encoding. */
export function decodeBytes(bytes: Uint8Array, eightBit = 'windows-1252'): string {
  return legacyHookDecode(bytes, unmarkedEncoding(bytes, eightBit));
}

const spellings = new Map<string, string>();

/** A field's name as files spell it. */
export function snakeCase(field: string): string {
  if (!spellings.has(field)) spellings.set(field, field.replace(/[A-Z]/g, '_$&').toLowerCase());
  return spellings.get(field)!;
}
