// What `Simulation.linearise` returns. SI units and radians.

/** What the rows or columns of a matrix stand for, in their order. */
export interface Quantities<T> {
  readonly states: readonly T[];
  readonly inputs: readonly T[];
  readonly outputs: readonly T[];
}

/**
 * dx/dt = a·x + b·u + drift and y = c·x + d·u, where x, u and y are departures from `about`.
 * Matrices are arrays of rows. `states`, `inputs` and `outputs` are names.
 */
export interface LinearModel extends Quantities<string> {
  readonly a: number[][];
  readonly b: number[][];
  readonly c: number[][];
  readonly d: number[][];
  /** The operating point. */
  readonly about: Quantities<number>;
  readonly units: Quantities<string>;
  /** The states' rates at the operating point. */
  readonly drift: readonly number[];
  /** False if the operating point is on the move, so that the model holds for this instant only. */
  readonly steady: boolean;
  /** Whatever limits the model's worth, in whole sentences. */
  readonly warnings: readonly string[];
}
