import type { Grid } from './grid.ts';
import type { SolidShape } from './obstacles.ts';
import type { Slab } from './slabs.ts';
import type { Stone } from './stones.ts';
import type { SurfaceMasks } from './surfaces.ts';
import { Terrain } from './terrain.ts';
import type { Prop, Solid, Spot, Track, World } from './world.ts';

/**
 * The shape of each kind of solid. A box's x runs along its length and its z is up; where it has
 * a front, that faces +y. Solids reach a little below the ground, so no gap shows on a slope.
 */
interface SolidShapes {
  /** The trunk, up to where the crown thins out. Branches are not solid. */
  tree: 'cylinder';
  boulder: 'hull';
  /** A fallen trunk, lying along the slope. */
  log: 'cylinder';
  /** One stack of a tyre wall. */
  tyreStack: 'cylinder';
  /** A water-filled plastic barrier. */
  barrier: 'box';
  /** One panel of the perimeter fence, from post to post. */
  fence: 'box';
  gantryPost: 'box';
  /** Spans the start line; its front faces the cars that approach. */
  gantryBeam: 'box';
  /** One row of seats, solid to the ground. */
  standTier: 'box';
  pitWall: 'box';
  canopyPost: 'cylinder';
  canopyRoof: 'box';
  toolChest: 'box';
  fuelDrum: 'cylinder';
  /** A pile of a team's spare tyres. */
  spareTyres: 'cylinder';
  /** The whole car, nose towards +x. */
  parkedCar: 'box';
  flagPole: 'cylinder';
  /** A thin pole, 1.3 m tall, that marks a road's edge. */
  markerPole: 'cylinder';
  /** A board whose front faces the cars that approach, with chevrons pointing to their left: +x. */
  chevronLeft: 'box';
  /** The same with chevrons pointing to their right: −x. */
  chevronRight: 'box';
  /** One of the two legs of a chevron board. */
  signPost: 'cylinder';
}

interface PropShapes {
  bale: 'box';
  cone: 'cone';
  markerPost: 'box';
  /** A wooden cube. Some stand on others. */
  crate: 'box';
}

/** The union of `{ kind, shape }` over a table of shapes, so that testing `kind` narrows `shape`. */
type Kinds<Shapes> = {
  [Kind in keyof Shapes]: {
    readonly kind: Kind;
    readonly shape: SolidShape & { readonly type: Shapes[Kind] };
  };
}[keyof Shapes];

export type CircuitSolid = Solid & Kinds<SolidShapes>;
export type CircuitProp = Prop & Kinds<PropShapes>;

export type FeatureKind =
  | 'startStraight'
  | 'berm'
  | 'tabletop'
  | 'whoops'
  | 'washboard'
  | 'rockGarden'
  | 'tarmac'
  | 'hairpin'
  | 'crest'
  | 'fastSection';

/** A stretch of the track. */
export interface Feature {
  readonly kind: FeatureKind;
  /** m along the centre line from the start line. Negative if the stretch spans that line. */
  readonly from: number;
  /** m, always more than `from`. */
  readonly to: number;
}

/**
 * A level rectangle beside the start straight, centred on its spot. A skid pad lies within a yard,
 * and is the disc that fills its square.
 */
export interface Pad extends Spot {
  readonly kind: 'pits' | 'paddock' | 'stands' | 'yard' | 'skidPad';
  /** m, along the heading. */
  readonly length: number;
  /** m */
  readonly width: number;
  /** m, the ground's z. */
  readonly height: number;
}

/** What a circuit file holds. */
export interface CircuitData {
  readonly seed: number;
  /** m, the ground's z without the stones and slabs. */
  readonly heights: Grid;
  readonly surfaces: SurfaceMasks;
  /** At each node of `heights`: 0 off the racing line, up to 255 in its two ruts. */
  readonly racingLine: Uint8Array;
  readonly stones: readonly Stone[];
  readonly slabs?: readonly Slab[];
  readonly pads: readonly Pad[];
  /** In the order in which they begin. They may overlap. */
  readonly features: readonly Feature[];
  readonly track: Track;
  readonly start: Spot;
  readonly solids: readonly CircuitSolid[];
  readonly props: readonly CircuitProp[];
}

/** A world with everything that is needed to draw it as well as to drive on it. */
export type Circuit = CircuitData & Pick<World, 'name' | 'ground'>;

/** A copy of plain data with seven decimals: finer than the physics can tell, and half the text. */
function shortened<Data>(data: Data): Data {
  // Adding zero turns −0, which JSON cannot hold, into 0.
  if (typeof data === 'number') return (Math.round(data * 1e7) / 1e7 + 0) as Data;
  if (typeof data !== 'object') return data;
  if (Array.isArray(data)) return data.map(shortened) as Data;
  const copy = { ...data };
  for (const key in copy) copy[key] = shortened(copy[key]);
  return copy;
}

/** Its numbers are those that its file holds, so a run is the same on a world made or read. */
export function createCircuit(data: CircuitData, name: string = 'circuit'): Circuit {
  const { heights, surfaces, racingLine, ...rest } = data;
  const things = shortened(rest);
  const ground = new Terrain(heights, surfaces, things.stones, things.slabs);
  return { ...things, heights, surfaces, racingLine, name, ground };
}
