import { InputError } from '../model/errors.ts';
import { checkSize } from './limits.ts';

function utf16Encoding(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  // XML starts with an ASCII character, so without a byte order mark one byte of the pair is zero.
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return undefined;
}

function declaredEncoding(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  return /<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)/.exec(start)?.[1];
}

function tryDecoding(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The text of an XML file. The bytes outrank its declaration, which editors leave as it was. */
export function decodeXml(bytes: Uint8Array, file: string): string {
  checkSize(bytes.length, file);
  const utf16 = utf16Encoding(bytes);
  if (utf16) {
    const text = tryDecoding(bytes, utf16);
    if (text === undefined) throw new InputError('this is not text; save it as UTF-8', { file });
    return text;
  }
  const declared = declaredEncoding(bytes);
  const eightBit = declared && !/^utf/i.test(declared) ? declared : 'windows-1252';
  const text = tryDecoding(bytes, 'utf-8') ?? tryDecoding(bytes, eightBit);
  if (text === undefined) {
    throw new InputError(`cannot be read as ${eightBit}; save it as UTF-8`, { file, line: 1 });
  }
  return text;
}
