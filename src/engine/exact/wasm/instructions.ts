// The few WebAssembly instructions that routines are made of.

import type { Binary, Cell, Unary } from '../trace/trace.ts';
import { unsigned, type Bytes } from './binary.ts';

const LOCAL_GET = 0x20;
const LOCAL_SET = 0x21;

/** What addresses are counted from: the mechanism's slot, which is the parameter, or zero. */
export const OWN: Bytes = [LOCAL_GET, 0];
export const SHARED: Bytes = [0x41, 0];

const VECTOR_OPCODES = {
  load: 0x00,
  loadSplat: 0x0a,
  store: 0x0b,
  constant: 0x0c,
  shuffle: 0x0d,
  loadLane: 0x57,
  storeLane: 0x5b,
  loadFirst: 0x5d,
  round: 0x94,
  abs: 0xec,
  negate: 0xed,
  sqrt: 0xef,
  add: 0xf0,
  sub: 0xf1,
  mul: 0xf2,
  div: 0xf3,
  // The pseudo-minimum and -maximum, which are one machine instruction each.
  min: 0xf6,
  max: 0xf7,
};

const OTHER_LANE = Array.from({ length: 16 }, (_, byte) => byte ^ 8);

function vector(op: keyof typeof VECTOR_OPCODES): Bytes {
  return [0xfd, ...unsigned(VECTOR_OPCODES[op])];
}

function access(op: keyof typeof VECTOR_OPCODES, address: number): Bytes {
  const alignment = 3;
  return [...vector(op), alignment, ...unsigned(8 * address)];
}

export function load(base: Bytes, [first, second = first]: Cell): Bytes {
  if (second === first) return [...base, ...access('loadSplat', first)];
  if (second === first + 1) return [...base, ...access('load', first)];
  const firstLane = [...base, ...access('loadFirst', first)];
  return [...base, ...firstLane, ...access('loadLane', second), 1];
}

export function store(base: Bytes, cell: Cell, value: Bytes): Bytes {
  if (cell[1] === cell[0] + 1) return [...base, ...value, ...access('store', cell[0])];
  return cell.flatMap((address, lane) => [
    ...base,
    ...value,
    ...access('storeLane', address),
    lane,
  ]);
}

export function constant(lanes: readonly number[]): Bytes {
  return [...vector('constant'), ...new Uint8Array(Float64Array.from(lanes).buffer)];
}

export function operate(op: Unary | Binary, operands: Bytes): Bytes {
  if (op === 'swap') return [...operands, ...operands, ...vector('shuffle'), ...OTHER_LANE];
  return [...operands, ...vector(op)];
}

export function getLocal(index: number): Bytes {
  return [LOCAL_GET, ...unsigned(index + 1)];
}

export function setLocal(index: number, value: Bytes): Bytes {
  return [...value, LOCAL_SET, ...unsigned(index + 1)];
}
