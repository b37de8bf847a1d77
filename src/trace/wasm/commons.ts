// The start of a memory, which every mechanism in it shares, so that a fleet fits the processor's
// caches: first the terms that wait for a register, then a table of inputs, then the constants.

import type { Cell } from '../trace.ts';

const SPILL_DOUBLES = 4096;
export const TABLE_START = SPILL_DOUBLES;
export const TABLE_DOUBLES = 4096;
const CONSTANTS_START = TABLE_START + TABLE_DOUBLES;

/** Places for the terms of one routine, each free again after its term's last reload. */
export class Spills {
  private readonly free: number[] = [];
  private next = 0;

  /** Nothing if all are taken; the term is then left to the compiler. */
  take(): Cell | undefined {
    if (this.free.length === 0 && this.next < SPILL_DOUBLES) {
      this.free.push(this.next);
      this.next += 2;
    }
    const address = this.free.pop();
    return address === undefined ? undefined : [address, address + 1];
  }

  release([address]: Cell): void {
    this.free.push(address);
  }
}

/** Constants load faster than they are built. All of a model's programs use one table of them. */
export class Constants {
  /** The first double after the shared part of the memory. */
  readonly end: number;
  private readonly values: number[] = [];
  private readonly cells = new Map<string, Cell>();

  constructor(capacity: number) {
    this.end = CONSTANTS_START + 8 * Math.ceil(capacity / 4);
  }

  /** Nothing if the table is full. */
  cellOf(first: number, second: number): Cell | undefined {
    const key = `${first} ${second}`;
    const address = CONSTANTS_START + this.values.length;
    if (!this.cells.has(key) && address < this.end) {
      this.cells.set(key, [address, address + 1]);
      this.values.push(first, second);
    }
    return this.cells.get(key);
  }

  /** Due before a new module runs. */
  copyTo(memory: Float64Array): void {
    memory.set(this.values, CONSTANTS_START);
  }
}
