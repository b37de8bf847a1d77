import { cos, sin } from '../math/elementary.ts';
import type { Spot } from './world.ts';

/**
 * A stone bedded in the ground, which tyres climb. Where (u, v) is a point's offset along and
 * across `heading` and q = (u / halfLength)² + (v / halfWidth)², it raises the ground by
 * height · (1 − q²)² inside q = 1: a flat-topped dome whose foot meets the ground without a crease.
 */
export interface Stone extends Spot {
  /** m; never less than `halfWidth`. */
  readonly halfLength: number;
  /** m */
  readonly halfWidth: number;
  /** m */
  readonly height: number;
}

/** A stone, with the rows of the matrix that maps its outline onto the unit circle. */
interface Dome {
  readonly x: number;
  readonly y: number;
  readonly ux: number;
  readonly uy: number;
  readonly vx: number;
  readonly vy: number;
  readonly height: number;
}

function toDome({ x, y, heading, halfLength, halfWidth, height }: Stone): Dome {
  const [ux, uy] = [cos(heading) / halfLength, sin(heading) / halfLength];
  const [vx, vy] = [-sin(heading) / halfWidth, cos(heading) / halfWidth];
  return { x, y, ux, uy, vx, vy, height };
}

/** Stones sorted into buckets of one metre square, over the rectangle that holds them all. */
export class StoneField {
  /** ∂z/∂x and ∂z/∂y of the stones, summed over the points of the last `raise`. */
  slopeX = 0;
  slopeY = 0;

  private readonly west: number;
  private readonly south: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly buckets: Dome[][];

  constructor(stones: readonly Stone[]) {
    const reach = Math.max(0, ...stones.map((stone) => stone.halfLength));
    const xs = stones.length > 0 ? stones.map((stone) => stone.x) : [0];
    const ys = stones.length > 0 ? stones.map((stone) => stone.y) : [0];
    this.west = Math.min(...xs) - reach;
    this.south = Math.min(...ys) - reach;
    this.columns = Math.floor(Math.max(...xs) + reach - this.west) + 1;
    this.rows = Math.floor(Math.max(...ys) + reach - this.south) + 1;
    this.buckets = Array.from({ length: this.columns * this.rows }, () => []);
    for (const stone of stones) this.insert(stone);
  }

  private insert(stone: Stone): void {
    const { x, y, halfLength } = stone;
    const dome = toDome(stone);
    const firstColumn = Math.floor(x - halfLength - this.west);
    const firstRow = Math.floor(y - halfLength - this.south);
    for (let row = firstRow; row <= y + halfLength - this.south; row++) {
      for (let column = firstColumn; column <= x + halfLength - this.west; column++) {
        this.buckets[row * this.columns + column].push(dome);
      }
    }
  }

  /** Adds the stones' height to the z of each of the first `count` packed points. */
  raise(points: Float64Array, count: number): void {
    const { west, south, columns, rows } = this;
    this.slopeX = 0;
    this.slopeY = 0;
    for (let at = 0; at < 3 * count; at += 3) {
      const column = points[at] - west;
      if (!(column >= 0 && column < columns)) continue;
      const row = points[at + 1] - south;
      if (!(row >= 0 && row < rows)) continue;
      this.addDomes(this.buckets[(row | 0) * columns + (column | 0)], points, at);
    }
  }

  private addDomes(domes: readonly Dome[], points: Float64Array, at: number): void {
    for (let i = 0; i < domes.length; i++) {
      const dome = domes[i];
      const dx = points[at] - dome.x;
      const dy = points[at + 1] - dome.y;
      const u = dome.ux * dx + dome.uy * dy;
      const v = dome.vx * dx + dome.vy * dy;
      const q = u * u + v * v;
      if (q >= 1) continue;
      const rest = 1 - q * q;
      const fall = 8 * dome.height * rest * q;
      points[at + 2] += dome.height * rest * rest;
      this.slopeX -= fall * (u * dome.ux + v * dome.vx);
      this.slopeY -= fall * (u * dome.uy + v * dome.vy);
    }
  }
}
