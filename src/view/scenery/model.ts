// What a maker of models is given, and what it gives back.

import { below, type Random } from '../../math/random.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Solid } from '../../world/world.ts';
import type { Look } from '../look.ts';
import type { Colour, Mesher } from './mesher.ts';
import type { Team } from './palette.ts';

/** Each finish is one material, and one draw call. */
export type Finish = 'paint' | 'rough' | 'foliage' | 'netting' | 'cloth' | 'lamp';

/** A crown as it looks from far off. */
export interface CrownOutline {
  readonly isSpire: boolean;
  /** m, before stretching: its lowest and highest points over the collider's middle, and its radius. */
  readonly from: number;
  readonly to: number;
  readonly radius: number;
  readonly colour: Colour;
}

/**
 * A model stands on z = 0 and fills `size`, centred in x and y. It is built once for its key, and
 * stretched to the collider of each solid that wears it.
 */
export interface SceneryModel {
  /** Tells it from the other models of its kind. One without a key is worn by one solid only. */
  readonly key?: string;
  readonly finish: Finish;
  /** m from the camera at which each level of detail ends. Past the last, nothing is drawn. */
  readonly reaches: readonly number[];
  /** m; by default the size of the first solid to wear it. */
  readonly size?: Vec3;
  /** Multiplies its colours, for this solid alone. */
  readonly tint?: Colour;
  /** For a tree of a forest: what is drawn past its last level. */
  readonly outline?: CrownOutline;
  /** Level 0 is the finest. */
  build(mesh: Mesher, level: number): void;
}

interface Site {
  readonly solid: Solid;
  /** m, of the box round the collider. */
  readonly size: Vec3;
  /** Counts the solids of one kind, from 0. */
  readonly index: number;
  /** m from the ground up to the collider's underside. */
  readonly clearance: number;
  /** Whose canopy is nearest. */
  readonly team: Team;
  readonly random: Random;
  readonly look: Look;
}

export type Maker = (site: Site) => SceneryModel[];

export function pick<T>(random: Random, choices: readonly T[]): T {
  return choices[below(random, choices.length)];
}
