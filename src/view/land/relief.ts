// The shape of the land as it is drawn: the circuit's own, and hills beyond its edge.

import { MathUtils } from 'three';
import { createRandom } from '../../math/random.ts';
import type { Circuit } from '../../world/circuit.ts';
import { halfExtent, type Grid } from '../../world/grid.ts';
import { Terrain } from '../../world/terrain.ts';
import { tilingNoise } from './noise.ts';

const { lerp, smoothstep } = MathUtils;

/** The grid of the hills. */
const CELLS = 512;
const CELL = 8;
/** m, the side of all that is drawn. */
export const LAND_SIDE = CELLS * CELL;
/** m past the circuit's edge, over which it gives way to the hills. */
export const VERGE = 20;

export interface Relief {
  /** m */
  readonly hills: Grid;
  /** At each node of `hills`: 0 in open country, up to 255 in forest. */
  readonly forest: Uint8Array;
  /** m, the z that is drawn at a place, without the stones. */
  height(x: number, y: number): number;
}

function raiseHills(circuit: Circuit): Pick<Relief, 'hills' | 'forest'> {
  const random = createRandom(circuit.seed, 'distant hills');
  const rolling = tilingNoise(random, CELLS, 32, 0.42);
  const ridges = tilingNoise(random, CELLS, 8, 0.52);
  const woods = tilingNoise(random, CELLS, 64, 0.6);
  const edge = halfExtent(circuit.heights);
  const count = CELLS + 1;
  const values = new Float32Array(count * count);
  const forest = new Uint8Array(count * count);
  for (let row = 0, node = 0; row < count; row++) {
    for (let column = 0; column < count; column++, node++) {
      const x = column * CELL - LAND_SIDE / 2;
      const y = row * CELL - LAND_SIDE / 2;
      const texel = (row % CELLS) * CELLS + (column % CELLS);
      const outside = Math.max(Math.abs(x), Math.abs(y)) - edge;
      const radius = Math.sqrt(x * x + y * y);
      const crest = Math.max(0, 1.7 - Math.sqrt(0.01 + ridges[texel] * ridges[texel]));
      const wild = 12 + 11 * rolling[texel] + 62 * crest * crest * smoothstep(radius, 220, 1300);
      const blend = smoothstep(outside, 0, 110);
      values[node] = blend < 1 ? lerp(circuit.ground.height(x, y, 0), wild, blend) : wild;
      const wooded = woods[texel] + 0.4 * rolling[texel] - smoothstep(wild, 120, 200);
      forest[node] = 255 * smoothstep(wooded, -0.45, 0.05) * smoothstep(outside, 0, VERGE);
    }
  }
  return { hills: { count, cell: CELL, values }, forest };
}

export function createRelief(circuit: Circuit): Relief {
  const { hills, forest } = raiseHills(circuit);
  const edge = halfExtent(circuit.heights);
  // Only heights are asked of these, so the masks are never read.
  const near = new Terrain(circuit.heights, circuit.surfaces, []);
  const far = new Terrain(hills, circuit.surfaces, []);
  return {
    hills,
    forest,
    height(x, y) {
      const beyond = smoothstep(Math.max(Math.abs(x), Math.abs(y)) - edge, 0, VERGE);
      return beyond > 0 ? lerp(near.height(x, y), far.height(x, y), beyond) : near.height(x, y);
    },
  };
}
