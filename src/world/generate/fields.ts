// Operations on grids, and noise to fill them with.

import { createNoise2D } from 'simplex-noise';
import type { Random } from '../../math/random.ts';
import { clamp } from '../../math/scalar.ts';
import { halfExtent, type Grid, type Lattice } from '../grid.ts';
import { mix } from './curves.ts';

/** m, each side of the circuit's map. */
export const MAP_SIZE = 256;

/** A value at every point of the map. */
export type ScalarField = (x: number, y: number) => number;

/** `size` is each side in m. */
export function createGrid(cell: number, field?: ScalarField, size: number = MAP_SIZE): Grid {
  const count = size / cell + 1;
  const grid = { count, cell, values: new Float32Array(count * count) };
  if (field) {
    forEachNode(grid, (node, x, y) => {
      grid.values[node] = field(x, y);
    });
  }
  return grid;
}

type Visitor = (node: number, x: number, y: number) => void;

/** Visits the nodes of the square that reaches `reach` m each way from a point. */
export function forNodesNear(
  lattice: Lattice,
  x: number,
  y: number,
  reach: number,
  visit: Visitor,
): void {
  const { count, cell } = lattice;
  const half = halfExtent(lattice);
  const first = (centre: number): number => Math.max(0, Math.ceil((centre - reach + half) / cell));
  const last = (centre: number): number => Math.min(count - 1, (centre + reach + half) / cell);
  const [firstColumn, lastColumn, lastRow] = [first(x), last(x), last(y)];
  for (let row = first(y); row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      visit(row * count + column, column * cell - half, row * cell - half);
    }
  }
}

export function forEachNode(lattice: Lattice, visit: Visitor): void {
  forNodesNear(lattice, 0, 0, halfExtent(lattice), visit);
}

/** Bilinear, and held at the edges. */
export function valueAt({ count, cell, values }: Grid, x: number, y: number): number {
  const half = ((count - 1) * cell) / 2;
  const u = clamp((x + half) / cell, 0, count - 1);
  const v = clamp((y + half) / cell, 0, count - 1);
  const column = Math.min(u | 0, count - 2);
  const row = Math.min(v | 0, count - 2);
  const node = row * count + column;
  const south = mix(values[node], values[node + 1], u - column);
  const north = mix(values[node + count], values[node + count + 1], u - column);
  return mix(south, north, v - row);
}

/** The steepest rise over run at a point, measured across one metre. */
export function slopeAt(grid: Grid, x: number, y: number): number {
  const east = valueAt(grid, x + 0.5, y) - valueAt(grid, x - 0.5, y);
  const north = valueAt(grid, x, y + 0.5) - valueAt(grid, x, y - 0.5);
  return Math.sqrt(east * east + north * north);
}

/** A running mean along each row, written out as a column, so that two passes cover both axes. */
function averageAndTranspose(values: Float32Array, count: number, radius: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let row = 0; row < count; row++) {
    const start = row * count;
    let total = 0;
    for (let i = -radius; i <= radius; i++) total += values[start + Math.max(i, 0)];
    for (let i = 0; i < count; i++) {
      result[i * count + row] = total / (2 * radius + 1);
      total += values[start + Math.min(i + radius + 1, count - 1)];
      total -= values[start + Math.max(i - radius, 0)];
    }
  }
  return result;
}

/** Close to a Gaussian blur with a deviation of `radius` nodes, when `rounds` is three. */
export function blurred(grid: Grid, radius: number, rounds: number = 3): Grid {
  let { values } = grid;
  for (let pass = 0; pass < 2 * rounds; pass++) {
    values = averageAndTranspose(values, grid.count, radius);
  }
  return { ...grid, values };
}

/** The same surface at half the cell size, with the creases of interpolation smoothed away. */
export function refined(grid: Grid): Grid {
  const fine = createGrid(grid.cell / 2, (x, y) => valueAt(grid, x, y), 2 * halfExtent(grid));
  return blurred(fine, 1, 1);
}

/** The weights of a cubic B-spline's four nodes, `t` of the way from the second to the third. */
function splineWeights(t: number): number[] {
  const outer = (s: number): number => (s * s * s) / 6;
  const inner = (s: number): number => 2 / 3 - s * s * (1 - s / 2);
  return [outer(1 - t), inner(t), inner(1 - t), outer(t)];
}

/** A smooth surface near the nodes, on cells a whole `factor` smaller. Quicker than `refined`. */
export function enlarged({ count, cell, values }: Grid, factor: number): Grid {
  const fine = (count - 1) * factor + 1;
  const result = new Float32Array(fine * fine);
  const weights = Array.from({ length: factor }, (_, i) => splineWeights(i / factor));
  const held = (index: number): number => clamp(index, 0, count - 1);
  // One fine row at the coarse columns, with a spare one before and two after.
  const line = new Float64Array(count + 3);
  for (let row = 0; row < fine; row++) {
    line.fill(0);
    weights[row % factor].forEach((weight, i) => {
      const start = held(Math.floor(row / factor) + i - 1) * count;
      for (let at = 0; at < line.length; at++) line[at] += weight * values[start + held(at - 1)];
    });
    weights.forEach(([a, b, c, d], phase) => {
      for (let at = 0, column = phase; column < fine; at++, column += factor) {
        result[row * fine + column] =
          a * line[at] + b * line[at + 1] + c * line[at + 2] + d * line[at + 3];
      }
    });
  }
  return { count: fine, cell: cell / factor, values: result };
}

/** Fractal noise, roughly within ±1, whose largest features are `size` m across. */
export function fractalNoise(
  random: Random,
  size: number,
  octaves: number,
  gain = 0.5,
): ScalarField {
  const layers = Array.from({ length: octaves }, () => createNoise2D(random));
  // Simplex noise is zero at its origin, so each layer is shifted as well as scaled.
  const shifts = layers.map(() => 100 * random());
  return (x, y) => {
    let total = 0;
    let amplitude = 0.75;
    let frequency = 1 / size;
    for (let i = 0; i < octaves; i++) {
      total += amplitude * layers[i](x * frequency + shifts[i], y * frequency - shifts[i]);
      amplitude *= gain;
      frequency *= 2.03;
    }
    return total;
  };
}
