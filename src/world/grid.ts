/** A square lattice centred on the origin. Its nodes are stored row by row, x running fastest. */
export interface Lattice {
  /** Nodes along each side. */
  readonly count: number;
  /** m between nodes. */
  readonly cell: number;
}

/** One number at every node of a lattice. */
export interface Grid extends Lattice {
  readonly values: Float32Array;
}

/** m from the origin to each edge. */
export function halfExtent(lattice: Lattice): number {
  return ((lattice.count - 1) * lattice.cell) / 2;
}
