// Turns traced routines into a WebAssembly module of straight-line `f64x2` code.

import type { Room } from '../layout.ts';
import {
  CodeTooLarge,
  type Cell,
  type Operation,
  type Term,
  type Trace,
  type Value,
} from '../trace.ts';
import { encodeModule, type WasmFunction } from './binary.ts';
import { Spills, type Constants } from './commons.ts';
import { Code, OWN, SHARED } from './instructions.ts';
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

/** What one routine works out itself, and what it takes from memory. */
interface Work {
  readonly routine: Routine;
  readonly terms: Set<Term>;
  readonly leaves: Set<Term>;
  /** The terms that later routines read back. */
  readonly kept: Set<Term>;
}

/** In one function, its parameter included. All WebAssembly engines share this limit. */
const MOST_LOCALS = 50_000;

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

function writeFunction(
  trace: Trace,
  work: Work,
  homes: Map<Term, Cell>,
  constants: Constants,
): WasmFunction {
  const code = new Code();
  const locals = new Map<Term, number>();
  const get = (term: Term): number => locals.get(term)!;
  const spills = new Spills();
  const spilled = new Map<Term, Cell>();
  const reload = (term: Term): void => {
    const [first, second] = term.samples;
    const own = term.op === 'load' ? term.cell : homes.get(term);
    const shared = term.op === 'constant' ? constants.cellOf(first, second) : spilled.get(term);
    if (own) locals.set(term, code.load(OWN, own));
    else if (shared) locals.set(term, code.load(SHARED, shared));
    else if (term.op === 'constant') locals.set(term, code.constant(first, second));
  };

  const instructions = planReloads([...work.terms].toSorted((a, b) => a.id - b.id));
  const lastReload = new Map<Term, number>();
  instructions.forEach(({ reloads }, at) => reloads.forEach((term) => lastReload.set(term, at)));

  // A result is stored as soon as it is known, unless that would overwrite an input that is still needed.
  const stores = work.routine.stores.map(({ cell, value }) => ({ cell, term: trace.term(value) }));
  const copied = new Set(stores.map(({ term }) => term));
  const neededBy = new Map<number, number>();
  for (const leaf of work.leaves) {
    const id = copied.has(leaf) ? Infinity : (instructions[lastReload.get(leaf)!]?.term.id ?? 0);
    for (const address of leaf.op === 'load' ? leaf.cell! : [])
      neededBy.set(address, Math.max(id, neededBy.get(address) ?? 0));
  }
  const prompt = new Map<Term, Cell[]>([...work.kept].map((term) => [term, [homes.get(term)!]]));
  const deferred: { cell: Cell; term: Term }[] = [];
  for (const { cell, term } of stores) {
    if (work.leaves.has(term) || cell.some((address) => neededBy.get(address)! > term.id)) {
      deferred.push({ cell, term });
    } else {
      prompt.set(term, [...(prompt.get(term) ?? []), cell]);
    }
  }
  for (const { term } of deferred) lastReload.set(term, Infinity);
  instructions.forEach(({ term, reloads }, at) => {
    for (const operand of reloads) {
      reload(operand);
      const cell = spilled.get(operand);
      if (cell && lastReload.get(operand) === at) spills.release(cell);
    }
    const operands = term.operands.map(get);
    if (term.op === 'gather') locals.set(term, code.gather(term.cell!, operands[0]));
    else locals.set(term, code.operate(term.op as Operation, operands));
    for (const cell of prompt.get(term) ?? []) code.store(OWN, cell, get(term));
    const cell = lastReload.has(term) && !work.kept.has(term) ? spills.take() : undefined;
    if (!cell) return;
    code.store(SHARED, cell, get(term));
    spilled.set(term, cell);
  });
  for (const { term } of deferred) if (term.op === 'load') reload(term);
  for (const { cell, term } of deferred) {
    if (term.op !== 'load') reload(term);
    code.store(OWN, cell, get(term));
  }
  if (code.locals >= MOST_LOCALS) throw new CodeTooLarge('a routine has too many variables');
  return { name: work.routine.name, locals: code.locals, code: code.bytes };
}

/** The latest modules. Models that differ only in their numbers come to the same code. */
const recent: { bytes: Uint8Array; module: WebAssembly.Module }[] = [];
const RECENT_MODULES = 16;

export function compile(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Module {
  const known = recent.find(
    (other) =>
      other.bytes.length === bytes.length && other.bytes.every((byte, i) => byte === bytes[i]),
  );
  if (known) return known.module;
  const module = new WebAssembly.Module(bytes);
  if (recent.unshift({ bytes, module }) > RECENT_MODULES) recent.pop();
  return module;
}

/** Terms that pass between routines are kept in the doubles of `room`. */
export function emit(
  trace: Trace,
  routines: readonly Routine[],
  constants: Constants,
  room: Room = { start: 0, size: 0 },
): WebAssembly.Module {
  const works = divideWork(trace, routines);
  const kept = works.flatMap((work) => [...work.kept]);
  if (2 * kept.length > room.size) throw new CodeTooLarge('a program outgrew its memory');
  const homes = new Map(kept.map((term, i) => [term, [0, 1].map((k) => room.start + 2 * i + k)]));
  return compile(encodeModule(works.map((work) => writeFunction(trace, work, homes, constants))));
}
