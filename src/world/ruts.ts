// What wheels have done to soft ground: a sparse lattice, in which only touched tiles use memory.

/** Nodes along each side of a tile: a power of two. */
export const TILE_NODES = 8;
const TILE_BITS = 3;
const TILE_MASK = TILE_NODES - 1;
const NODES = TILE_NODES * TILE_NODES;

/** A tile holds each node's compaction, and then each node's digging, both in m. */
const TILE_SIZE = 2 * NODES;
/** A packed tile is its column and row, then its values. */
const PACKED_SIZE = 2 + TILE_SIZE;

/**
 * One tile's depths, m below the untouched ground, row by row with x running fastest. Its first node
 * is at x = column · TILE_NODES · cell and y = row · TILE_NODES · cell.
 */
export interface RutTile {
  readonly column: number;
  readonly row: number;
  readonly depths: Float32Array;
}

/** A place, and what has been done to the soil there. The caller owns it. All in m. */
export class RutSample {
  x = 0;
  y = 0;
  /** How far the soil has been pressed down, and how much has been thrown out besides. */
  compaction = 0;
  dug = 0;
}

interface Tile {
  readonly column: number;
  readonly row: number;
  readonly values: Float32Array;
}

interface Lookup {
  column: number;
  row: number;
  tile: Tile | undefined;
}

/** Zeroes the tiles, and keeps one for each place. */
function wiped(tiles: readonly Tile[]): Set<Tile> {
  for (const { values } of tiles) values.fill(0);
  return new Set(new Map(tiles.map((tile) => [`${tile.column} ${tile.row}`, tile])).values());
}

function pack(tiles: readonly Tile[]): Float64Array {
  const packed = new Float64Array(tiles.length * PACKED_SIZE);
  tiles.forEach(({ column, row, values }, i) => {
    packed.set([column, row], i * PACKED_SIZE);
    packed.set(values, i * PACKED_SIZE + 2);
  });
  return packed;
}

export class Ruts {
  /** m between nodes. One node lies on the origin. */
  readonly cell: number;
  /** By row, then by column: small whole keys are looked up without allocating. */
  private readonly rows = new Map<number, Map<number, Tile>>();
  /** For each tile changed since the last checkpoint, its values then; null if it is new. */
  private readonly before = new Map<Tile, Float32Array | null>();
  /** Kept only once `takeChanges` has been called, since wiped tiles would gather in it unread. */
  private changed: Set<Tile> | undefined = undefined;
  /** The last answer of `find` in each quarter of a 2 × 2 pattern: most calls ask the same again. */
  private readonly recent: Lookup[] = [0, 1, 2, 3].map(() => ({
    column: 0,
    row: 0,
    tile: undefined,
  }));
  /** The last tile that was made ready to change. */
  private lastWritten: Tile | undefined = undefined;

  constructor(cell: number) {
    this.cell = cell;
  }

  /** Fills in `sample` at its x and y, between the four nodes round it. */
  read(sample: RutSample): void {
    const x = sample.x / this.cell;
    const y = sample.y / this.cell;
    const column = Math.floor(x) | 0;
    const row = Math.floor(y) | 0;
    sample.compaction = sample.dug = 0;
    for (let corner = 0; corner < 4; corner++) {
      const east = column + (corner & 1);
      const north = row + (corner >> 1);
      const { tile } = this.find(east >> TILE_BITS, north >> TILE_BITS);
      if (!tile) continue;
      const weight = (1 - Math.abs(x - east)) * (1 - Math.abs(y - north));
      const node = (north & TILE_MASK) * TILE_NODES + (east & TILE_MASK);
      sample.compaction += weight * tile.values[node];
      sample.dug += weight * tile.values[NODES + node];
    }
  }

  /** Makes the node nearest to `sample` as deep as it, unless it is deeper already. */
  deepen(sample: RutSample): void {
    const east = Math.floor(sample.x / this.cell + 0.5) | 0;
    const north = Math.floor(sample.y / this.cell + 0.5) | 0;
    const { values } = this.open(east >> TILE_BITS, north >> TILE_BITS);
    const node = (north & TILE_MASK) * TILE_NODES + (east & TILE_MASK);
    values[node] = Math.max(values[node], sample.compaction);
    values[NODES + node] = Math.max(values[NODES + node], sample.dug);
  }

  /** m that the ground lies below its untouched height. */
  depthAt(x: number, y: number): number {
    const sample = Object.assign(new RutSample(), { x, y });
    this.read(sample);
    return sample.compaction + sample.dug;
  }

  /** The tiles that have changed since the last call. One that has been wiped is all zeros. */
  takeChanges(): RutTile[] {
    const tiles = [...(this.changed ?? this.tiles())].map(({ column, row, values }) => {
      const depths = values.slice(0, NODES).map((depth, node) => depth + values[NODES + node]);
      return { column, row, depths };
    });
    this.changed = new Set();
    this.lastWritten = undefined;
    return tiles;
  }

  checkpoint(): void {
    if (this.before.size > 0) this.before.clear();
    this.lastWritten = undefined;
  }

  /** Takes back all that has been done since the last checkpoint. */
  rewind(): void {
    for (const [{ values }, before] of this.before) {
      if (before) values.set(before);
      else values.fill(0);
    }
    this.checkpoint();
  }

  /** Every tile as it was at the last checkpoint. */
  saved(): Float64Array {
    const kept = this.tiles().filter((tile) => this.before.get(tile) !== null);
    return pack(kept.map((tile) => ({ ...tile, values: this.before.get(tile) ?? tile.values })));
  }

  /** The tiles as they are now: all, or only those changed since the last checkpoint. */
  present(onlyChanged = false): Float64Array {
    return pack(onlyChanged ? [...this.before.keys()] : this.tiles());
  }

  /** A later tile replaces an earlier one in its place. */
  restore(packed: Float64Array): void {
    this.changed &&= wiped([...this.changed, ...this.tiles()]);
    this.rows.clear();
    for (const lookup of this.recent) lookup.tile = undefined;
    this.lastWritten = undefined;
    for (let at = 0; at < packed.length; at += PACKED_SIZE) {
      this.open(packed[at] | 0, packed[at + 1] | 0).values.set(
        packed.subarray(at + 2, at + PACKED_SIZE),
      );
    }
    this.checkpoint();
  }

  private tiles(): Tile[] {
    return [...this.rows.values()].flatMap((row) => [...row.values()]);
  }

  private find(column: number, row: number): Lookup {
    const lookup = this.recent[2 * (row & 1) + (column & 1)];
    if (lookup.column !== column || lookup.row !== row) {
      lookup.column = column;
      lookup.row = row;
      lookup.tile = this.rows.get(row)?.get(column);
    }
    return lookup;
  }

  /** The tile there, made if need be, and noted as changed. */
  private open(column: number, row: number): Tile {
    const last = this.lastWritten;
    if (last && last.column === column && last.row === row) return last;
    const lookup = this.find(column, row);
    let { tile } = lookup;
    if (!tile) {
      tile = { column, row, values: new Float32Array(TILE_SIZE) };
      lookup.tile = tile;
      this.rows.set(row, (this.rows.get(row) ?? new Map<number, Tile>()).set(column, tile));
      this.before.set(tile, null);
    } else if (!this.before.has(tile)) {
      this.before.set(tile, tile.values.slice());
    }
    this.changed?.add(tile);
    this.lastWritten = tile;
    return tile;
  }
}
