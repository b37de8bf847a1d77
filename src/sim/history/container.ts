// The file around a snapshot or a recording: one line of text that says what it is, then deflated
// JSON followed by its arrays of doubles. docs/rewind.md describes it.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError, type Source } from '../../model/errors.ts';

export type ContainerKind = 'snapshot' | 'recording';

export const VERSION = 2;
const HEADER = /^wishbone (snapshot|recording) (\d+) ([0-9a-f]{64})\n/;
const LONGEST_HEADER = 128;

export function pack(kind: ContainerKind, content: object): Uint8Array {
  const starts = new Map<Float64Array, number>();
  let end = 0;
  // Doubles are stored as they are, since JSON loses the sign of a zero.
  const json = JSON.stringify(content, (_, value: unknown) => {
    if (!(value instanceof Float64Array)) return value;
    if (!starts.has(value)) starts.set(value, (end += value.length) - value.length);
    return { doubles: [starts.get(value), value.length] };
  });
  const doubles = new Float64Array(end);
  for (const [array, start] of starts) doubles.set(array, start);
  const plain = concatBytes(strToU8(`${json}\n`), new Uint8Array(doubles.buffer));
  const body = deflateSync(plain, { level: 1 });
  return concatBytes(strToU8(`wishbone ${kind} ${VERSION} ${bytesToHex(sha256(body))}\n`), body);
}

export function unpack<Content>(kind: ContainerKind, bytes: Uint8Array, source?: Source): Content {
  const refuse = (cause: string): never => {
    throw new InputError(cause, source);
  };
  if (!(bytes instanceof Uint8Array)) refuse(`a ${kind} must be given as a Uint8Array`);
  const header = HEADER.exec(strFromU8(bytes.subarray(0, LONGEST_HEADER), true));
  if (!header) return refuse(`this is not a Wishbone ${kind}`);
  const [line, found, version, checksum] = header;
  if (found !== kind) refuse(`this is a ${found}, not a ${kind}`);
  if (Number(version) > VERSION) {
    refuse(
      `this ${kind} is of version ${version}, from a later Wishbone; this one reads ${VERSION}`,
    );
  }
  const body = bytes.subarray(line.length);
  if (bytesToHex(sha256(body)) !== checksum) refuse(`this ${kind} is damaged or cut short`);

  const plain = inflateSync(body);
  const end = plain.indexOf('\n'.charCodeAt(0));
  const doubles = new Float64Array(plain.slice(end + 1).buffer);
  return JSON.parse(strFromU8(plain.subarray(0, end)), (_, value) => {
    if (!Array.isArray(value?.doubles)) return value;
    const [start, length] = value.doubles;
    return doubles.subarray(start, start + length);
  });
}
