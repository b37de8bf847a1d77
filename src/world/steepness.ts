import { clamp } from '../math/scalar.ts';
import type { Footprint } from './buckets.ts';
import type { Grid } from './grid.ts';
import type { GroundArea } from './ground.ts';

/** A block is 2 to the power of this many nodes on each side. */
const BLOCK_BITS = 2;

/** Nodes further than this from a point have no say in its height. */
export const SPLINE_REACH = 1.5;

/** Bounds a terrain's slope. That of a B-spline is a blend of the slopes between nearby nodes. */
export class SteepnessMap {
  private readonly count: number;
  private readonly nodesPerMetre: number;
  private readonly columns: number;
  /** For each block, the steepest slope from any of its nodes to the next east, and north. */
  private readonly east: Float64Array;
  private readonly north: Float64Array;

  /** It promises nothing about the `additions` that lie on the grid. */
  constructor({ count, cell, values }: Grid, additions: readonly Footprint[]) {
    this.count = count;
    this.nodesPerMetre = 1 / cell;
    this.columns = ((count - 1) >> BLOCK_BITS) + 1;
    const east = new Float64Array(this.columns * this.columns);
    const north = new Float64Array(east.length);
    for (let row = 0; row < count; row++) {
      const firstBlock = (row >> BLOCK_BITS) * this.columns;
      for (let column = 0; column < count; column++) {
        const node = row * count + column;
        const block = firstBlock + (column >> BLOCK_BITS);
        const riseEast = column + 1 < count ? values[node + 1] - values[node] : 0;
        const riseNorth = row + 1 < count ? values[node + count] - values[node] : 0;
        east[block] = Math.max(east[block], Math.abs(riseEast) / cell);
        north[block] = Math.max(north[block], Math.abs(riseNorth) / cell);
      }
    }
    this.east = east;
    this.north = north;
    for (const addition of additions) this.markUnbounded(addition);
  }

  measure(area: GroundArea): void {
    const { count, nodesPerMetre, columns } = this;
    const x = area.x * nodesPerMetre + (count - 1) / 2;
    const y = area.y * nodesPerMetre + (count - 1) / 2;
    const reach = area.reach * nodesPerMetre + SPLINE_REACH;
    area.steepest = Infinity;
    if (!(x > reach && y > reach && x + reach < count && y + reach < count)) return;

    const firstColumn = (x - reach) >> BLOCK_BITS;
    const lastColumn = (x + reach) >> BLOCK_BITS;
    const lastRow = (y + reach) >> BLOCK_BITS;
    let east = 0;
    let north = 0;
    for (let row = (y - reach) >> BLOCK_BITS; row <= lastRow; row++) {
      for (let block = row * columns + firstColumn; block <= row * columns + lastColumn; block++) {
        if (this.east[block] > east) east = this.east[block];
        if (this.north[block] > north) north = this.north[block];
      }
    }
    area.steepest = Math.sqrt(east * east + north * north);
  }

  private markUnbounded({ x, y, reach }: Footprint): void {
    const blockAt = (metres: number): number => {
      const node = metres * this.nodesPerMetre + (this.count - 1) / 2;
      return clamp(node, 0, this.count - 1) >> BLOCK_BITS;
    };
    for (let row = blockAt(y - reach); row <= blockAt(y + reach); row++) {
      const first = row * this.columns;
      this.east.fill(Infinity, first + blockAt(x - reach), first + blockAt(x + reach) + 1);
    }
  }
}
