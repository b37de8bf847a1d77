// What drawing is given. It is plain data, so that it can come from a worker or from a recording.
// The scene has the simulation's own axes: metres, with z up.

import type { Pose } from '../math/pose.ts';
import type { Telemetry } from '../sim/api.ts';

/** The simulation at one instant. */
export interface Frame {
  /** One for each of `Model.links`. */
  readonly links: readonly Pose[];
  /** One for each of `World.props`. */
  readonly props: readonly Pose[];
  readonly telemetry: Telemetry;
  /** N, the largest force in any joint of each link. With it, links are coloured by load. */
  readonly linkLoads?: readonly number[];
}

/** `light` keeps within a quarter of the budget of `full`: see docs/drawing.md. */
export type Quality = 'full' | 'light';
