// The few statements that it takes to call routines in a loop without leaving WebAssembly. They make
// a function of the byte address of a slot, a number of turns, and the byte address of a table or 0.

import { END, unsigned, type Bytes } from './binary.ts';

const [SLOT, TURNS, ROW] = [0, 1, 2];
const OP = {
  loop: 0x03,
  if: 0x04,
  branchIf: 0x0d,
  return: 0x0f,
  call: 0x10,
  get: 0x20,
  set: 0x21,
  tee: 0x22,
  load: 0x2b,
  store: 0x39,
  integer: 0x41,
  double: 0x44,
  less: 0x63,
  add: 0x6a,
  subtract: 0x6b,
  or: 0x72,
};
const NO_RESULT = 0x40;

/** From 0 to 8191. */
function integer(value: number): Bytes {
  return [OP.integer, (value & 0x7f) | 0x80, value >> 7];
}

function offset(address: number): Bytes {
  const alignment = 3;
  return [alignment, ...unsigned(8 * address)];
}

export function double(value: number): Bytes {
  return [OP.double, ...new Uint8Array(Float64Array.of(value).buffer)];
}

/** The double at an address in the slot. */
export function read(address: number): Bytes {
  return [OP.get, SLOT, OP.load, ...offset(address)];
}

export function below(a: Bytes, b: Bytes): Bytes {
  return [...a, ...b, OP.less];
}

export function either(first: Bytes, ...others: Bytes[]): Bytes {
  return [...first, ...others.flatMap((condition) => [...condition, OP.or])];
}

export function when(condition: Bytes, ...statements: Bytes[]): Bytes {
  return [...condition, OP.if, NO_RESULT, ...statements.flat(), END];
}

/** Of an imported routine, by its place among them. */
export function call(routine: number): Bytes {
  return [OP.get, SLOT, OP.call, routine];
}

export function leave(result: number): Bytes {
  return [...integer(result), OP.return];
}

/** If there is a table, copies its next row of `width` doubles to an address in the slot. */
export function takeRow(address: number, width: number): Bytes {
  const copies = Array.from({ length: width }, (_, i) =>
    [OP.get, SLOT, OP.get, ROW, OP.load, offset(i), OP.store, offset(address + i)].flat(),
  );
  return when([OP.get, ROW], ...copies, [OP.get, ROW, ...integer(8 * width), OP.add, OP.set, ROW]);
}

/** Once for each turn, of which there must be one at least. */
export function repeat(...statements: Bytes[]): Bytes {
  const again = [OP.get, TURNS, ...integer(1), OP.subtract, OP.tee, TURNS, OP.branchIf, 0];
  return [OP.loop, NO_RESULT, ...statements.flat(), ...again, END];
}
