import { clamp } from '../math/scalar.ts';
import type { Footprint } from './buckets.ts';
import type { Grid } from './grid.ts';
import type { Ground, GroundArea, GroundSample, Surface } from './ground.ts';
import { footprintOfSlab, SlabField, type Slab } from './slabs.ts';
import { SteepnessMap } from './steepness.ts';
import { StoneField, type Stone } from './stones.ts';
import { SURFACE_NAMES, surfaceOfLayer, type SurfaceMasks } from './surfaces.ts';

/** For each node, the place in `SURFACE_NAMES` of the surface with the largest share. */
function findCommonest(masks: SurfaceMasks, nodes: number): Uint8Array {
  const largest = new Uint8Array(nodes);
  const commonest = new Uint8Array(nodes);
  SURFACE_NAMES.forEach((name, surface) => {
    const shares = masks[name];
    if (!shares) return;
    for (let node = 0; node < shares.length; node++) {
      if (shares[node] <= largest[node]) continue;
      largest[node] = shares[node];
      commonest[node] = surface;
    }
  });
  return commonest;
}

/** For each node, 1 if a stone or a slab may cover a point to which it is the nearest. */
function findCovered({ count, cell }: Grid, additions: readonly Footprint[]): Uint8Array {
  const covered = new Uint8Array(count * count);
  const nodeAt = (metres: number): number => clamp(metres / cell + count / 2, 1.5, count - 1.5) | 0;
  for (const { x, y, reach } of additions) {
    for (let row = nodeAt(y - reach); row <= nodeAt(y + reach); row++) {
      covered.fill(1, row * count + nodeAt(x - reach), row * count + nodeAt(x + reach) + 1);
    }
  }
  return covered;
}

/**
 * Ground from a height grid, with stones and slabs on it. The nodes are the control points of a quadratic
 * B-spline, so height and slope are both continuous and a tyre feels no cell edges. Past the
 * grid, the ground keeps the height of the nearest edge.
 */
export class Terrain implements Ground {
  readonly nodes: Float32Array;
  readonly count: number;
  readonly nodesPerMetre: number;
  readonly covered: Uint8Array;
  private readonly stones: StoneField;
  private readonly slabs: SlabField | undefined;
  private readonly steepness: SteepnessMap;
  private readonly surfaces: readonly Surface[] = SURFACE_NAMES.map(surfaceOfLayer);
  private readonly commonest: Uint8Array;
  /** x, y, z of the query in hand. */
  private readonly probe: Float64Array = new Float64Array(3);

  constructor(
    grid: Grid,
    masks: SurfaceMasks,
    stones: readonly Stone[],
    slabs: readonly Slab[] = [],
  ) {
    this.nodes = grid.values;
    this.count = grid.count;
    this.nodesPerMetre = 1 / grid.cell;
    this.stones = new StoneField(stones);
    this.slabs = slabs.length > 0 ? new SlabField(slabs) : undefined;
    const additions = [
      ...stones.map(({ x, y, halfLength }) => ({ x, y, reach: halfLength })),
      ...slabs.map(footprintOfSlab),
    ];
    this.steepness = new SteepnessMap(grid, additions);
    this.covered = findCovered(grid, additions);
    this.commonest = findCommonest(masks, grid.values.length);
  }

  height(x: number, y: number): number {
    const { probe } = this;
    probe[0] = x;
    probe[1] = y;
    this.heights(probe, 1);
    return probe[2];
  }

  sample(x: number, y: number, _z: number, out: GroundSample): void {
    const { probe } = this;
    probe[0] = x;
    probe[1] = y;
    this.sampleAt(probe, out);
  }

  boundSlope(area: GroundArea): void {
    this.steepness.measure(area);
  }

  heights(points: Float64Array, total: number): void {
    const { nodes, count, nodesPerMetre } = this;
    const centre = count * 0.5;
    const last = count - 1.5;
    // Most points share their nearest node with the one before. These are the three nodes of its row,
    // and how far those to their south and north rise above them.
    let node = -1,
      covered = 0;
    let a = 0,
      b = 0,
      c = 0,
      southA = 0,
      southB = 0,
      southC = 0,
      northA = 0,
      northB = 0,
      northC = 0;
    for (let at = 0; at < 3 * total; at += 3) {
      // In nodes, plus a half: the whole part is the nearest node, the rest the spline's parameter.
      const freeX = points[at] * nodesPerMetre + centre;
      const freeY = points[at + 1] * nodesPerMetre + centre;
      const x = freeX > 1.5 ? (freeX < last ? freeX : last) : 1.5;
      const y = freeY > 1.5 ? (freeY < last ? freeY : last) : 1.5;
      const u = x - (x | 0);
      const v = y - (y | 0);
      const nearest = (y | 0) * count + (x | 0);
      if (nearest !== node) {
        node = nearest;
        covered |= this.covered[node];
        a = nodes[node - 1];
        b = nodes[node];
        c = nodes[node + 1];
        southA = nodes[node - count - 1] - a;
        southB = nodes[node - count] - b;
        southC = nodes[node - count + 1] - c;
        northA = nodes[node + count - 1] - a;
        northB = nodes[node + count] - b;
        northC = nodes[node + count + 1] - c;
      }

      // Blend three rows into one, then blend along it; differences keep level ground exactly level.
      const toSouth = 0.5 * (1 - v) * (1 - v);
      const toNorth = 0.5 * v * v;
      const west = a + toSouth * southA + toNorth * northA;
      const middle = b + toSouth * southB + toNorth * northB;
      const east = c + toSouth * southC + toNorth * northC;
      points[at + 2] =
        middle + 0.5 * (1 - u) * (1 - u) * (west - middle) + 0.5 * u * u * (east - middle);
    }
    this.stones.raise(points, covered * total);
    this.slabs?.raise(points, covered * total);
  }

  materialAt(point: Float64Array, out: GroundSample): void {
    const { count, nodesPerMetre } = this;
    const x = Math.max(1.5, Math.min(point[0] * nodesPerMetre + count * 0.5, count - 1.5));
    const y = Math.max(1.5, Math.min(point[1] * nodesPerMetre + count * 0.5, count - 1.5));
    out.velocityX = 0;
    out.velocityY = 0;
    out.velocityZ = 0;
    out.surface = this.surfaces[this.commonest[(y | 0) * count + (x | 0)]];
  }

  sampleAt(point: Float64Array, out: GroundSample): void {
    const { probe, nodes, count, nodesPerMetre, stones, slabs } = this;
    probe[0] = point[0];
    probe[1] = point[1];
    this.heights(probe, 1);

    const freeX = probe[0] * nodesPerMetre + count * 0.5;
    const freeY = probe[1] * nodesPerMetre + count * 0.5;
    const last = count - 1.5;
    const x = freeX > 1.5 ? (freeX < last ? freeX : last) : 1.5;
    const y = freeY > 1.5 ? (freeY < last ? freeY : last) : 1.5;
    const u = x - (x | 0);
    const v = y - (y | 0);
    const node = (y | 0) * count + (x | 0);
    // The spline's slope blends the differences across each of three rows, or columns.
    let east = 0;
    let north = 0;
    for (let side = -1; side <= 1; side++) {
      const row = node + side * count;
      const column = node + side;
      const rowWeight =
        side === 0 ? 0.5 + v * (1 - v) : 0.5 * (side < 0 ? (1 - v) * (1 - v) : v * v);
      const columnWeight =
        side === 0 ? 0.5 + u * (1 - u) : 0.5 * (side < 0 ? (1 - u) * (1 - u) : u * u);
      east +=
        rowWeight * (u * (nodes[row + 1] - nodes[row]) + (1 - u) * (nodes[row] - nodes[row - 1]));
      north +=
        columnWeight *
        (v * (nodes[column + count] - nodes[column]) +
          (1 - v) * (nodes[column] - nodes[column - count]));
    }

    let slopeX = (x === freeX ? east * nodesPerMetre : 0) + stones.slopeX;
    let slopeY = (y === freeY ? north * nodesPerMetre : 0) + stones.slopeY;
    if (slabs) {
      slopeX += slabs.slopeX;
      slopeY += slabs.slopeY;
    }
    const normalZ = 1 / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY);
    out.height = probe[2];
    out.normalX = -slopeX * normalZ;
    out.normalY = -slopeY * normalZ;
    out.normalZ = normalZ;
    this.materialAt(point, out);
  }
}
