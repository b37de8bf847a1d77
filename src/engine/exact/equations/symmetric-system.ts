// Builds and solves H·x = f, with H symmetric and positive definite, by sparse elimination.

import { inverse, minus, negate, plus, sum, sumLanes, times } from '../../../trace/arithmetic.ts';
import type { Value } from '../../../trace/trace.ts';

/**
 * A sum to which twins and lone bodies both add. The twins' lanes are kept apart until the end,
 * when an entry that belongs to lone unknowns takes the total of the two.
 */
interface Tally {
  lone: Value;
  twin: Value;
}

export class SymmetricSystem {
  /** The upper triangle of H, with f as one more column. */
  private readonly tallies: Tally[][];
  private readonly twins: readonly boolean[];

  /** For each unknown, whether it is a pair. Pairs come first, and are eliminated first. */
  constructor(twins: readonly boolean[]) {
    this.twins = twins;
    this.tallies = twins.map(() => [...twins, false].map(() => ({ lone: 0, twin: 0 })));
  }

  /** Adds to H[row][column] and its mirror image. Needs row ≤ column. */
  addEntry(row: number, column: number, value: Value, fromTwin: boolean): void {
    const tally = this.tallies[row][column];
    if (fromTwin) tally.twin = plus(tally.twin, value);
    else tally.lone = plus(tally.lone, value);
  }

  addLoad(row: number, value: Value, fromTwin: boolean): void {
    this.addEntry(row, this.twins.length, value, fromTwin);
  }

  /** Needs row ≤ column. */
  entry(row: number, column: number): Value {
    const { lone, twin } = this.tallies[row][column];
    return this.twins[row] ? twin : plus(lone, sumLanes(twin));
  }

  /** Uses the system up. */
  solve(): Value[] {
    const size = this.twins.length;
    const multiples: Value[][] = [];
    for (let k = 0; k < size; k++) {
      const row = this.tallies[k].map((_, column) => (column < k ? 0 : this.entry(k, column)));
      multiples.push(row.map((entry, i) => (i > k ? times(entry, inverse(row[k])) : 0)));
      for (let i = k + 1; i < size; i++) {
        if (row[i] === 0) continue;
        for (let j = i; j <= size; j++) {
          this.addEntry(i, j, negate(times(multiples[k][i], row[j])), this.twins[k]);
        }
      }
    }
    const solution: Value[] = [];
    for (let k = size - 1; k >= 0; k--) {
      // The last unknowns are known first, so they are summed first.
      const known = solution.map((value, i) => times(multiples[k][size - 1 - i], value));
      solution.push(minus(multiples[k][size], sum(known)));
    }
    return solution.toReversed();
  }
}
