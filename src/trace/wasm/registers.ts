// Decides which of a routine's values wait in memory. Left to itself, V8 does every load of such a
// long function first and spills them all, and the code takes 2.5 times as long.

import type { Term } from '../trace.ts';

/** The vector registers of x64, less those that the compiler keeps for itself. */
const REGISTERS = 14;

export interface Instruction {
  readonly term: Term;
  /** The operands that are not in a register at this point. */
  readonly reloads: readonly Term[];
}

function distinctOperands({ operands }: Term): readonly Term[] {
  return operands[0] === operands[1] ? operands.slice(1) : operands;
}

/** When registers run out, the value that is needed last leaves (Belady's rule). */
export function planReloads(order: readonly Term[]): Instruction[] {
  // By a term's id, the places at which it is still to be used, the next one last.
  const uses: number[][] = Array.from({ length: order.at(-1)?.id ?? 0 });
  for (let at = order.length - 1; at >= 0; at--) {
    for (const { id } of distinctOperands(order[at])) (uses[id] ??= []).push(at);
  }
  const nextUse = ({ id }: Term): number => uses[id]?.[uses[id].length - 1] ?? Infinity;
  const held: Term[] = [];
  const admit = (term: Term): void => {
    let place = held.length < REGISTERS ? held.length : 0;
    for (let i = 1; place < held.length && i < held.length; i++) {
      if (nextUse(held[i]) > nextUse(held[place])) place = i;
    }
    held[place] = term;
  };
  return order.map((term) => {
    const operands = distinctOperands(term);
    const reloads = operands.filter((operand) => !held.includes(operand));
    reloads.forEach(admit);
    for (const operand of operands) {
      uses[operand.id].pop();
      if (uses[operand.id].length === 0) held.splice(held.indexOf(operand), 1);
    }
    if (nextUse(term) < Infinity) admit(term);
    return { term, reloads };
  });
}
