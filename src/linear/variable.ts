// The pieces that a linear model is put together from.

export interface NamedQuantity {
  readonly name: string;
  readonly unit: string;
}

/** A state or an input. */
export interface Variable extends NamedQuantity {
  /** At the operating point. */
  readonly value: number;
  /** Far above rounding, and small enough for the forces to be straight lines across it. */
  readonly nudge: number;
}

export interface StateVariable extends Variable {
  readonly kind: 'position' | 'speed' | 'force';
  /** What a mode is called if this takes the largest part in it. */
  readonly motion: string;
  /** The wheel that it belongs to, and the mechanism's joint whose coordinate or rate it is. */
  readonly wheel?: number;
  readonly joint?: number;
}

/** m or rad, and that for each second. */
export const NUDGES = { position: 1e-6, speed: 1e-4 };

/** Some of the states, and how they lie in a car's memory. */
export interface StateBlock {
  readonly variables: readonly StateVariable[];
  /** Moves each from the operating point by its change. */
  displace(changes: readonly number[]): void;
  /** Once the loads and the accelerations are known. */
  rates(): number[];
}
