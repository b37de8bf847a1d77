// The suspension's elements in `<wishbone>`. Bump is the direction in which a joint's wheel rises.
// Units are those of a slide; on a hinge read rad for m and N·m for N.

import type { Source } from './errors.ts';

/** Points joined by straight lines, with the first and last lines carried on. `x` ascends. */
export type Table = readonly (readonly [x: number, y: number])[];

/** `front`, `rear`, or a number counted from 1 at the front. */
export type AxleChoice = 'front' | 'rear' | number;

/** What an element acts on: one joint, or the spring joints of an axle's wheels. */
export interface Mounting {
  readonly joint?: number;
  readonly axle?: AxleChoice;
  readonly source: Source;
}

/** `<spring>`: `endStiffness` or `table`. */
export interface SpringSettings extends Mounting {
  /** N/m at full bump. The rate goes to it in a line from the joint's own at the nominal pose. */
  readonly endStiffness?: number;
  /** N against m of compression from the joint's rest position, in place of the joint's spring. */
  readonly table?: Table;
}

/** `<damper>`, in place of the joint's own: rates, a `table` or a `file`. */
export interface DamperSettings extends Mounting {
  /** N·s/m; the joint's own if absent. */
  readonly bump?: number;
  readonly rebound?: number;
  /** m/s, above which the fast rates hold. */
  readonly knee?: number;
  readonly fastBump?: number;
  readonly fastRebound?: number;
  /** N against m/s, both positive in bump. `readAttachments` fills it in from `file`. */
  readonly table?: Table;
  /** A dyno's CSV, named as in the URDF. */
  readonly file?: string;
}

/** `<anti_roll_bar>` */
export interface BarSettings extends Mounting {
  readonly axle: AxleChoice;
  /** N·m for each rad that the body rolls over the axle's wheel centres. */
  readonly stiffness: number;
}

export interface SuspensionSettings {
  readonly springs: readonly SpringSettings[];
  readonly dampers: readonly DamperSettings[];
  readonly bars: readonly BarSettings[];
}

/** Changes the joint indices, for a model whose joints are put in another order. */
export function renumberSuspension(
  { springs, dampers, bars }: SuspensionSettings,
  newIndex: (joint: number) => number,
): SuspensionSettings {
  const move = <Part extends Mounting>(part: Part): Part =>
    part.joint === undefined ? part : { ...part, joint: newIndex(part.joint) };
  return { springs: springs.map(move), dampers: dampers.map(move), bars };
}
