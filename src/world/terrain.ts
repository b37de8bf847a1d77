import type { Grid } from './grid.ts';
import type { Ground, GroundSample, Surface } from './ground.ts';
import { StoneField, type Stone } from './stones.ts';
import { SURFACE_NAMES, SURFACES, type SurfaceMasks } from './surfaces.ts';

/**
 * Ground from a height grid, with stones on it. The nodes are the control points of a quadratic
 * B-spline, so height and slope are both continuous and a tyre feels no cell edges. Past the
 * grid, the ground keeps the height of the nearest edge.
 */
export class Terrain implements Ground {
  private readonly heights: Float32Array;
  private readonly count: number;
  private readonly nodesPerMetre: number;
  private readonly stones: StoneField;
  private readonly masks: readonly Uint8Array[];
  private readonly surfaces: readonly Surface[] = SURFACE_NAMES.map((name) => SURFACES[name]);
  /**
   * x, y, z, ∂z/∂x, ∂z/∂y of the query in hand. V8 boxes numbers that cross a call which it has
   * not inlined, so they cross in this array, and `height` is short enough to be inlined anywhere.
   */
  private readonly probe: Float64Array = new Float64Array(5);

  constructor(grid: Grid, masks: SurfaceMasks, stones: readonly Stone[]) {
    this.heights = grid.values;
    this.count = grid.count;
    this.nodesPerMetre = 1 / grid.cell;
    this.stones = new StoneField(stones);
    this.masks = SURFACE_NAMES.map((name) => masks[name]);
  }

  height(x: number, y: number): number {
    const { probe } = this;
    probe[0] = x;
    probe[1] = y;
    this.evaluate(false);
    return probe[2];
  }

  sample(x: number, y: number, _z: number, out: GroundSample): void {
    const { probe } = this;
    probe[0] = x;
    probe[1] = y;
    this.describe(out);
  }

  private describe(out: GroundSample): void {
    const { probe, masks } = this;
    const node = this.evaluate(true);
    const normalZ = 1 / Math.sqrt(1 + probe[3] * probe[3] + probe[4] * probe[4]);
    out.height = probe[2];
    out.normalX = -probe[3] * normalZ;
    out.normalY = -probe[4] * normalZ;
    out.normalZ = normalZ;
    out.velocityX = 0;
    out.velocityY = 0;
    out.velocityZ = 0;
    let commonest = 0;
    for (let i = 1; i < masks.length; i++) {
      if (masks[i][node] > masks[commonest][node]) commonest = i;
    }
    out.surface = this.surfaces[commonest];
  }

  /** Fills in the probe's height, and its slopes if asked. Returns the nearest node. */
  private evaluate(withSlopes: boolean): number {
    const { probe, heights, count, nodesPerMetre } = this;
    // In nodes, plus a half: the whole part is the nearest node, the rest the spline's parameter.
    const freeX = probe[0] * nodesPerMetre + count * 0.5;
    const freeY = probe[1] * nodesPerMetre + count * 0.5;
    const last = count - 1.5;
    const heldX = freeX > 1.5 ? (freeX < last ? freeX : last) : 1.5;
    const heldY = freeY > 1.5 ? (freeY < last ? freeY : last) : 1.5;
    const column = heldX | 0;
    const row = heldY | 0;
    const u = heldX - column;
    const v = heldY - row;
    const node = row * count + column;
    const south = node - count;
    const north = node + count;

    // Blend three rows into one, then blend along it; differences keep level ground exactly level.
    const toSouth = 0.5 * (1 - v) * (1 - v);
    const toNorth = 0.5 * v * v;
    const westFall = heights[south - 1] - heights[node - 1];
    const westRise = heights[north - 1] - heights[node - 1];
    const middleFall = heights[south] - heights[node];
    const middleRise = heights[north] - heights[node];
    const eastFall = heights[south + 1] - heights[node + 1];
    const eastRise = heights[north + 1] - heights[node + 1];
    const middle = heights[node] + toSouth * middleFall + toNorth * middleRise;
    const west = heights[node - 1] + toSouth * westFall + toNorth * westRise - middle;
    const east = heights[node + 1] + toSouth * eastFall + toNorth * eastRise - middle;
    const toWest = 0.5 * (1 - u) * (1 - u);
    const toEast = 0.5 * u * u;
    probe[2] = middle + toWest * west + toEast * east;

    if (withSlopes) {
      const toMiddle = 1 - toWest - toEast;
      const fall = toWest * westFall + toMiddle * middleFall + toEast * eastFall;
      const rise = toWest * westRise + toMiddle * middleRise + toEast * eastRise;
      probe[3] = heldX === freeX ? (u * east - (1 - u) * west) * nodesPerMetre : 0;
      probe[4] = heldY === freeY ? (v * rise - (1 - v) * fall) * nodesPerMetre : 0;
    }
    const bucket = this.stones.bucketAt(probe[0], probe[1]);
    if (bucket >= 0) this.stones.raise(bucket, probe);
    return node;
  }
}
