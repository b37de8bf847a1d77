// Turns traced routines into a WebAssembly module of straight-line `f64x2` code.

import type { Cell, Term, Trace, Value } from '../trace/trace.ts';
import { encodeModule, unsigned, type Bytes, type WasmFunction } from './binary.ts';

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

export interface Emitted {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** To be copied to the start of the scratch space before any routine runs. */
  readonly constants: Float64Array;
  /** The first double after the scratch space. */
  readonly end: number;
}

export const DOUBLES_PER_PAGE = 8192;

const LOCAL_GET = 0x20;
const LOCAL_SET = 0x21;
const ADDRESS_ZERO = [0x41, 0];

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

function load([first, second = first]: Cell): Bytes {
  if (second === first) return [...ADDRESS_ZERO, ...access('loadSplat', first)];
  if (second === first + 1) return [...ADDRESS_ZERO, ...access('load', first)];
  const firstLane = [...ADDRESS_ZERO, ...access('loadFirst', first)];
  return [...ADDRESS_ZERO, ...firstLane, ...access('loadLane', second), 1];
}

function store(cell: Cell, value: Bytes): Bytes {
  if (cell[1] === cell[0] + 1) return [...ADDRESS_ZERO, ...value, ...access('store', cell[0])];
  return cell.flatMap((address, lane) => [
    ...ADDRESS_ZERO,
    ...value,
    ...access('storeLane', address),
    lane,
  ]);
}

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

function writeFunction(trace: Trace, work: Work, homes: Map<Term, Cell>): WasmFunction {
  const code: Bytes = [];
  const locals = new Map<Term, number>();
  const fetch = (term: Term): Bytes => {
    const local = locals.get(term);
    if (local !== undefined) return [LOCAL_GET, ...unsigned(local)];
    const cell = term.cell ?? homes.get(term);
    if (cell) return load(cell);
    const lanes = Float64Array.from(term.samples.slice(0, 2));
    return [...vector('constant'), ...new Uint8Array(lanes.buffer)];
  };
  const define = (term: Term, bytes: Bytes): void => {
    code.push(...bytes, LOCAL_SET, ...unsigned(locals.size));
    locals.set(term, locals.size);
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

  for (const term of [...work.terms].sort((a, b) => a.id - b.id)) {
    const operands = term.operands.flatMap(fetch);
    if (term.op === 'swap') {
      define(term, [...operands, ...operands, ...vector('shuffle'), ...OTHER_LANE]);
    } else {
      define(term, [...operands, ...vector(term.op)]);
    }
    for (const cell of prompt.get(term) ?? []) code.push(...store(cell, fetch(term)));
  }
  for (const { term } of deferred) if (!locals.has(term)) define(term, fetch(term));
  for (const { cell, term } of deferred) code.push(...store(cell, fetch(term)));
  return { name: work.routine.name, locals: locals.size, code };
}

/**
 * `scratch` is the first double that the module may use for itself: for constants, which load
 * faster than they are built, and for terms that pass between routines. Without it the module
 * touches nothing but its routines' cells, and no routine may follow another.
 */
export function emit(trace: Trace, routines: readonly Routine[], scratch?: number): Emitted {
  const works = divideWork(trace, routines);
  const leaves = new Set(works.flatMap((work) => [...work.leaves]));
  const constants = scratch === undefined ? [] : [...leaves].filter(({ op }) => op === 'constant');
  const homes = new Map<Term, Cell>();
  let end = scratch ?? 0;
  for (const term of [...constants, ...works.flatMap((work) => [...work.kept])]) {
    homes.set(term, [end, end + 1]);
    end += 2;
  }
  const functions = works.map((work) => writeFunction(trace, work, homes));
  return {
    bytes: encodeModule(functions, Math.ceil(end / DOUBLES_PER_PAGE)),
    constants: Float64Array.from(constants.flatMap((term) => term.samples.slice(0, 2))),
    end,
  };
}
