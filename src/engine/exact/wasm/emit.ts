// Turns traced routines into a WebAssembly module of straight-line `f64x2` code.

import type { Binary, Cell, Term, Trace, Unary, Value } from '../trace/trace.ts';
import { encodeModule, type Bytes, type WasmFunction } from './binary.ts';
import { constant, getLocal, load, operate, setLocal, store } from './instructions.ts';
import { planReloads } from './registers.ts';

export interface Store {
  readonly cell: Cell;
  readonly value: Value;
}

/** Every load in a routine sees memory as it was when the routine began. */
export interface Routine {
  readonly name: string;
  readonly stores: readonly Store[];
  /** Earlier routines, whose terms are read back instead of being worked out again. */
  readonly follows?: readonly Routine[];
}

/** Doubles of memory that any routine may overwrite while it runs. */
export interface Room {
  readonly start: number;
  readonly end: number;
}

export interface Emitted {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** To be copied to the start of the scratch space before any routine runs. */
  readonly constants: Float64Array;
  /** The first double after the scratch space. */
  readonly end: number;
}

export const DOUBLES_PER_PAGE = 8192;

/** What one routine works out itself, and what it takes from memory. */
interface Work {
  readonly routine: Routine;
  readonly terms: Set<Term>;
  readonly leaves: Set<Term>;
  /** The terms that later routines read back. */
  readonly kept: Set<Term>;
}

function divideWork(trace: Trace, routines: readonly Routine[]): Work[] {
  const works: Work[] = [];
  for (const routine of routines) {
    const earlier = works.filter((work) => routine.follows?.includes(work.routine));
    const work: Work = { routine, terms: new Set(), leaves: new Set(), kept: new Set() };
    const pending = routine.stores.map(({ value }) => trace.term(value));
    for (let term = pending.pop(); term; term = pending.pop()) {
      if (work.terms.has(term)) continue;
      const wanted = term;
      const owner = earlier.find(({ terms }) => terms.has(wanted));
      owner?.kept.add(term);
      if (owner || term.operands.length === 0) {
        work.leaves.add(term);
      } else {
        work.terms.add(term);
        pending.push(...term.operands);
      }
    }
    works.push(work);
  }
  return works;
}

/** Places in memory for terms that wait, each free again after its term's last reload. */
class Spills {
  private readonly free: number[] = [];
  private next: number;
  private readonly end: number;

  constructor({ start, end }: Room) {
    this.next = start;
    this.end = end;
  }

  take(): Cell | undefined {
    if (this.free.length === 0 && this.next < this.end) this.free.push((this.next += 2) - 2);
    const address = this.free.pop();
    return address === undefined ? undefined : [address, address + 1];
  }

  release([address]: Cell): void {
    this.free.push(address);
  }
}

function writeFunction(trace: Trace, work: Work, homes: Map<Term, Cell>, room: Room): WasmFunction {
  const code: Bytes = [];
  const locals = new Map<Term, number>();
  let count = 0;
  const get = (term: Term): Bytes => getLocal(locals.get(term)!);
  const define = (term: Term, value: Bytes): void => {
    code.push(...setLocal(count, value));
    locals.set(term, count++);
  };
  const spills = new Spills(room);
  const spilled = new Map<Term, Cell>();
  const reload = (term: Term): void => {
    const cell = term.cell ?? homes.get(term) ?? spilled.get(term);
    if (cell) define(term, load(cell));
    else if (term.op === 'constant') define(term, constant(term.samples.slice(0, 2)));
  };

  // A result is stored as soon as it is known, unless that would overwrite an input.
  const inputs = new Set([...work.leaves].flatMap((leaf) => leaf.cell ?? []));
  const prompt = new Map<Term, Cell[]>([...work.kept].map((term) => [term, [homes.get(term)!]]));
  const deferred: { cell: Cell; term: Term }[] = [];
  for (const { cell, value } of work.routine.stores) {
    const term = trace.term(value);
    if (work.leaves.has(term) || cell.some((address) => inputs.has(address))) {
      deferred.push({ cell, term });
    } else {
      prompt.set(term, [...(prompt.get(term) ?? []), cell]);
    }
  }

  const instructions = planReloads([...work.terms].sort((a, b) => a.id - b.id));
  const lastReload = new Map<Term, number>();
  instructions.forEach(({ reloads }, at) => reloads.forEach((term) => lastReload.set(term, at)));
  for (const { term } of deferred) lastReload.set(term, Infinity);
  instructions.forEach(({ term, reloads }, at) => {
    for (const operand of reloads) {
      reload(operand);
      const cell = spilled.get(operand);
      if (cell && lastReload.get(operand) === at) spills.release(cell);
    }
    define(term, operate(term.op as Unary | Binary, term.operands.flatMap(get)));
    for (const cell of prompt.get(term) ?? []) code.push(...store(cell, get(term)));
    const cell = lastReload.has(term) && !work.kept.has(term) ? spills.take() : undefined;
    if (!cell) return;
    code.push(...store(cell, get(term)));
    spilled.set(term, cell);
  });
  for (const { term } of deferred) if (term.op === 'load') reload(term);
  for (const { cell, term } of deferred) {
    if (term.op !== 'load') reload(term);
    code.push(...store(cell, get(term)));
  }
  return { name: work.routine.name, locals: count, code };
}

/**
 * `scratch` is the first double that the module may use for itself: for constants, which load
 * faster than they are built, and for terms that pass between routines. Without it the module
 * touches nothing but its routines' cells, and no routine may follow another.
 */
export function emit(
  trace: Trace,
  routines: readonly Routine[],
  spills: Room,
  scratch?: number,
): Emitted {
  const works = divideWork(trace, routines);
  const leaves = new Set(works.flatMap((work) => [...work.leaves]));
  const constants = scratch === undefined ? [] : [...leaves].filter(({ op }) => op === 'constant');
  const homes = new Map<Term, Cell>();
  let end = scratch ?? 0;
  for (const term of [...constants, ...works.flatMap((work) => [...work.kept])]) {
    homes.set(term, [end, end + 1]);
    end += 2;
  }
  const functions = works.map((work) => writeFunction(trace, work, homes, spills));
  return {
    bytes: encodeModule(functions, Math.ceil(Math.max(end, spills.end) / DOUBLES_PER_PAGE)),
    constants: Float64Array.from(constants.flatMap((term) => term.samples.slice(0, 2))),
    end,
  };
}
