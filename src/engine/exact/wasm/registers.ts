// Decides which of a routine's values wait in memory. Left to itself, V8 does every load of such a
// long function first and spills them all, and the code takes 2.5 times as long.

import type { Term } from '../trace/trace.ts';

/** The vector registers of x64, less those that the compiler keeps for itself. */
const REGISTERS = 14;

export interface Instruction {
  readonly term: Term;
  /** The operands that are not in a register at this point. */
  readonly reloads: readonly Term[];
}

/** When registers run out, the value that is needed last leaves (Belady's rule). */
export function planReloads(order: readonly Term[]): Instruction[] {
  const uses = new Map<Term, number[]>();
  for (let at = order.length - 1; at >= 0; at--) {
    for (const operand of new Set(order[at].operands)) {
      if (!uses.has(operand)) uses.set(operand, []);
      uses.get(operand)!.push(at);
    }
  }
  const nextUse = (term: Term): number => uses.get(term)?.at(-1) ?? Infinity;
  const held = new Set<Term>();
  const admit = (term: Term): void => {
    if (held.size >= REGISTERS) {
      held.delete([...held].reduce((a, b) => (nextUse(b) > nextUse(a) ? b : a)));
    }
    held.add(term);
  };
  return order.map((term) => {
    const operands = [...new Set(term.operands)];
    const reloads = operands.filter((operand) => !held.has(operand));
    reloads.forEach(admit);
    for (const operand of operands) {
      uses.get(operand)!.pop();
      if (nextUse(operand) === Infinity) held.delete(operand);
    }
    if (nextUse(term) < Infinity) admit(term);
    return { term, reloads };
  });
}
