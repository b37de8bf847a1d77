// The WebAssembly binary format, as far as the generated code needs it.

export type Bytes = number[];

/** A function of one `i32`, without results, whose locals are all `v128`. */
export interface WasmFunction {
  readonly name: string;
  readonly locals: number;
  readonly code: Bytes;
}

const V128 = 0x7b;
const I32 = 0x7f;
export const END = 0x0b;
const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 };

/** LEB128 */
export function pushUnsigned(bytes: Bytes, value: number): void {
  let rest = value;
  for (; rest >= 0x80; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest);
}

export function unsigned(value: number): Bytes {
  const bytes: Bytes = [];
  pushUnsigned(bytes, value);
  return bytes;
}

/** Typed arrays, since a routine's code is long, and plain ones are slow to copy. */
function join(parts: readonly ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

function sized(bytes: Uint8Array): Uint8Array {
  return join([unsigned(bytes.length), bytes]);
}

function text(name: string): Uint8Array {
  return sized(new TextEncoder().encode(name));
}

function section(id: number, entries: readonly ArrayLike<number>[]): Uint8Array {
  return join([[id], sized(join([unsigned(entries.length), ...entries]))]);
}

const MAGIC_AND_VERSION = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const ROUTINE_TYPE = [0x60, 1, I32, 0];
const MEMORY_IMPORT = [...text('env'), ...text('memory'), 0x02, 0x00, 1];

/** A module that exports its functions and imports `env.memory`. */
export function encodeModule(functions: readonly WasmFunction[]): Uint8Array<ArrayBuffer> {
  const types = functions.map(() => [0]);
  const exported = functions.map(({ name }, i) => [...text(name), 0x00, ...unsigned(i)]);
  const bodies = functions.map(({ locals, code }) =>
    sized(join([[1, ...unsigned(locals), V128], code, [END]])),
  );
  return join([
    MAGIC_AND_VERSION,
    section(SECTION.type, [ROUTINE_TYPE]),
    section(SECTION.import, [MEMORY_IMPORT]),
    section(SECTION.function, types),
    section(SECTION.export, exported),
    section(SECTION.code, bodies),
  ]);
}

/** A module that imports `routines` too, and exports `run`, of three `i32` and with one as result. */
export function encodeCaller(routines: readonly string[], code: Bytes): Uint8Array<ArrayBuffer> {
  const imports = routines.map((name) => [...text('env'), ...text(name), 0x00, 0]);
  return join([
    MAGIC_AND_VERSION,
    section(SECTION.type, [ROUTINE_TYPE, [0x60, 3, I32, I32, I32, 1, I32]]),
    section(SECTION.import, [MEMORY_IMPORT, ...imports]),
    section(SECTION.function, [[1]]),
    section(SECTION.export, [[...text('run'), 0x00, ...unsigned(routines.length)]]),
    section(SECTION.code, [sized(join([[0], code, [END]]))]),
  ]);
}
