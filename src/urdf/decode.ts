import { InputError } from '../model/errors.ts';
import { decodeBytes } from '../model/text.ts';
import { checkSize } from './limits.ts';

function declaredEncoding(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  return /<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)/.exec(start)?.[1];
}

/** The text of an XML file. The bytes outrank its declaration, which editors leave as it was. */
export function decodeXml(bytes: Uint8Array, file: string): string {
  checkSize(bytes.length, file);
  const declared = declaredEncoding(bytes);
  const eightBit = declared && !/^utf/i.test(declared) ? declared : undefined;
  try {
    return decodeBytes(bytes, eightBit);
  } catch {
    throw new InputError(`cannot be read as ${eightBit}; save it as UTF-8`, { file, line: 1 });
  }
}
