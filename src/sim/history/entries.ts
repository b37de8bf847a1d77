// What snapshots and recordings hold.

import type { EngineState } from '../../engine/engine.ts';
import type { Changes } from '../../urdf/parameters.ts';
import type { Placement } from '../api.ts';

export interface Key {
  /** The `KEY_FIELDS`, rounded. */
  readonly motion: Float64Array;
  /** As `Props.pack` has them. Absent if they are as at the last key. */
  readonly props?: Float64Array;
  /** Of both before they were rounded. */
  readonly checksum: number;
}

/**
 * Something done to a simulation between two steps. A push is its link, force and point. A hold is
 * its joint and target, or its joint alone to let go. Parameters are all that have been set so far.
 * Loads and props are what a replay did to follow its keys.
 */
export type Action =
  | { push: Float64Array }
  | { hold: Float64Array }
  | { place: Placement }
  | { state: EngineState }
  | { parameters: Changes }
  | { restore: SavedState }
  | { loads: Float64Array }
  | { props: Float64Array }
  | { key: Key };

/** All that was done to a simulation over some steps. */
export interface Entries {
  readonly steps: number;
  /** For each step, the value of each of `controls`. */
  readonly inputs: Float64Array;
  readonly controls: readonly string[];
  /** In order, each with the number of steps before it. */
  readonly actions: readonly (Action & { readonly step: number })[];
}

export interface SavedState {
  /** All that had been set before `since`. */
  readonly parameters?: Changes;
  readonly engine: EngineState;
  /** The car's, by the names of its fields. */
  readonly state: EngineState;
  /** The `ruts` and their `cell`. Absent if no soil has been touched. */
  readonly soil?: EngineState;
  /** The steps from the last checkpoint to that state. */
  readonly age?: number;
  readonly since: Entries;
  /** Where `since` led, for physics that leads elsewhere. `ruts` has the tiles that it changed. */
  readonly end?: Pick<SavedState, 'state'> & Record<'props' | 'ruts', Float64Array>;
  /** One step's worth: the controls as they are held now. */
  readonly held: Entries;
}
