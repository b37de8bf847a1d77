import type { Table } from '../../model/suspension.ts';

/** A `Table` for code that must not allocate: set `x`, `evaluate`, and read `y`. */
export class Lookup {
  x = 0;
  y = 0;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  private readonly slopes: Float64Array;

  constructor(table: Table) {
    this.xs = Float64Array.from(table, ([x]) => x);
    this.ys = Float64Array.from(table, ([, y]) => y);
    this.slopes = Float64Array.from(
      table.slice(1),
      ([x, y], i) => (y - table[i][1]) / (x - table[i][0]),
    );
  }

  steepest(): number {
    return this.slopes.reduce((most, slope) => Math.max(most, slope));
  }

  evaluate(): void {
    const { xs, x } = this;
    let low = 0;
    let high = xs.length - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (x < xs[middle]) high = middle;
      else low = middle;
    }
    this.y = this.ys[low] + this.slopes[low] * (x - xs[low]);
  }
}
