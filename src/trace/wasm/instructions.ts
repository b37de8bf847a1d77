// The few WebAssembly instructions that routines are made of.

import { isShuffle, LONGEST_TABLE, SHUFFLES, type Cell, type Operation } from '../trace.ts';
import { pushUnsigned, unsigned, type Bytes } from './binary.ts';

const LOCAL_GET = 0x20;
const LOCAL_SET = 0x21;
const I32_CONST = 0x41;
const I32_ADD = 0x6a;
const I32_AND = 0x71;
const VECTOR_PREFIX = 0xfd;

/** What addresses are counted from: the mechanism's slot, which is local 0, or the number 0. */
export const OWN = LOCAL_GET;
export const SHARED = I32_CONST;
type Base = typeof OWN | typeof SHARED;

const VECTOR_OPCODES = {
  load: 0x00,
  loadSplat: 0x0a,
  store: 0x0b,
  constant: 0x0c,
  shuffle: 0x0d,
  extractInteger: 0x1b,
  equal: 0x47,
  less: 0x49,
  not: 0x4d,
  and: 0x4e,
  or: 0x50,
  select: 0x52,
  loadLane: 0x57,
  storeLane: 0x5b,
  loadFirst: 0x5d,
  floor: 0x75,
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

/** A function's body. Each value gets a local of its own, whose number the methods return. */
export class Code {
  readonly bytes: Bytes = [];
  locals = 0;

  load(base: Base, cell: Cell): number {
    const first = cell[0];
    const second = cell[cell.length - 1];
    this.bytes.push(base, 0);
    if (second === first) {
      this.access('loadSplat', first);
    } else if (second === first + 1) {
      this.access('load', first);
    } else {
      this.bytes.push(base, 0);
      this.access('loadFirst', first);
      this.access('loadLane', second);
      this.bytes.push(1);
    }
    return this.keep();
  }

  /** The lower half of each lane of the local `offset` counts bytes from `cell`. */
  gather([first, second = first]: Cell, offset: number): number {
    for (const lane of [1, 0]) {
      this.get(offset);
      this.vector('extractInteger');
      this.bytes.push(2 * lane, I32_CONST, ...unsigned(8 * LONGEST_TABLE - 1), I32_AND);
      this.bytes.push(OWN, 0, I32_ADD);
    }
    this.access('loadFirst', first);
    this.access('loadLane', second);
    this.bytes.push(1);
    return this.keep();
  }

  store(base: Base, cell: Cell, local: number): void {
    const whole = cell[1] === cell[0] + 1;
    for (let lane = 0; lane < (whole ? 1 : cell.length); lane++) {
      this.bytes.push(base, 0);
      this.get(local);
      this.access(whole ? 'store' : 'storeLane', cell[lane]);
      if (!whole) this.bytes.push(lane);
    }
  }

  constant(first: number, second: number): number {
    this.vector('constant');
    this.bytes.push(...new Uint8Array(Float64Array.of(first, second).buffer));
    return this.keep();
  }

  operate(op: Operation, operands: readonly number[]): number {
    for (const operand of operands) this.get(operand);
    if (isShuffle(op)) {
      this.get(operands[0]);
      this.vector('shuffle');
      for (let byte = 0; byte < 16; byte++)
        this.bytes.push(8 * SHUFFLES[op][byte >> 3] + (byte % 8));
    } else {
      this.vector(op);
    }
    return this.keep();
  }

  private get(local: number): void {
    this.bytes.push(LOCAL_GET);
    pushUnsigned(this.bytes, local);
  }

  private keep(): number {
    this.bytes.push(LOCAL_SET);
    pushUnsigned(this.bytes, ++this.locals);
    return this.locals;
  }

  private vector(op: keyof typeof VECTOR_OPCODES): void {
    this.bytes.push(VECTOR_PREFIX);
    pushUnsigned(this.bytes, VECTOR_OPCODES[op]);
  }

  private access(op: keyof typeof VECTOR_OPCODES, address: number): void {
    const alignment = 3;
    this.vector(op);
    this.bytes.push(alignment);
    pushUnsigned(this.bytes, 8 * address);
  }
}
