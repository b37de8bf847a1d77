// The world of an episode. Its posts and blocks never move, so one simulation serves every episode;
// the ground between them, and where the car starts, change with the seed.

import { toInner } from '../math/pose.ts';
import { fromRpy } from '../math/quat.ts';
import { between, createRandom, type Random } from '../math/random.ts';
import { clamp } from '../math/scalar.ts';
import { length } from '../math/vec3.ts';
import type { Grid } from '../world/grid.ts';
import {
  REFERENCE_SURFACE,
  type Ground,
  type GroundArea,
  type GroundSample,
} from '../world/ground.ts';
import type { SolidShape } from '../world/obstacles.ts';
import { SURFACE_NAMES, type SurfaceMasks } from '../world/surfaces.ts';
import { Terrain } from '../world/terrain.ts';
import type { Solid, Spot, World } from '../world/world.ts';
import { MOST_ROUGHNESS } from './options.ts';

/** m from the middle to each edge. */
export const FIELD_REACH = 80;

/** m between the nodes that bumps are drawn at, and the nodes from one hill's to the next. */
const CELL = 1.25;
const HILL_NODES = 16;
const NODES = (2 * FIELD_REACH) / CELL + 1;

/** m above and below zero, at roughness 1. */
const HILL_HEIGHT = 1.5;
const BUMP_HEIGHT = 0.15;

/** m. A solid stands in each square of this side, but not near its edges. */
export const PLOT = 16;
const PLOT_MARGIN = 4.5;

/** m above and below zero, so that a solid stands 2 m clear of any ground. */
const SOLID_REACH = MOST_ROUGHNESS * (HILL_HEIGHT + BUMP_HEIGHT) + 2;

/** A terrain wants to be painted, but `TrainingField` decides the surface itself. */
const UNPAINTED = Object.fromEntries(
  SURFACE_NAMES.map((name) => [name, new Uint8Array(NODES * NODES)]),
) as SurfaceMasks;

function drawSolid(random: Random, west: number, south: number): Solid {
  const inset = (): number => between(random, PLOT_MARGIN, PLOT - PLOT_MARGIN);
  const position = [west + inset(), south + inset(), 0] as const;
  const quaternion = fromRpy([0, 0, between(random, 0, Math.PI)]);
  const height = 2 * SOLID_REACH;
  const shape: SolidShape =
    random() < 0.6
      ? { type: 'cylinder', radius: between(random, 0.3, 1), length: height }
      : { type: 'box', size: [between(random, 1, 3), between(random, 1, 2), height] };
  return { kind: shape.type === 'box' ? 'block' : 'post', shape, pose: { position, quaternion } };
}

function drawSolids(): Solid[] {
  const random = createRandom(0, 'solids');
  const solids: Solid[] = [];
  for (let south = -FIELD_REACH; south < FIELD_REACH; south += PLOT) {
    for (let west = -FIELD_REACH; west < FIELD_REACH; west += PLOT) {
      solids.push(drawSolid(random, west, south));
    }
  }
  return solids;
}

/** Upright cylinders and boxes. */
const SOLIDS: readonly Solid[] = drawSolids();

/** m in plan from a point to the solid of its own plot. Those of others are over 2.5 m away. */
export function clearanceAt(x: number, y: number): number {
  const plots = (2 * FIELD_REACH) / PLOT;
  const plotOf = (at: number): number => clamp(Math.floor((at + FIELD_REACH) / PLOT), 0, plots - 1);
  const { shape, pose } = SOLIDS[plotOf(y) * plots + plotOf(x)];
  const [along, across] = toInner(pose, [x, y, 0]);
  if (shape.type === 'cylinder') return length([along, across, 0]) - shape.radius;
  const [sideX, sideY] = shape.type === 'box' ? shape.size : [0, 0];
  const beyond = (at: number, side: number): number => Math.max(0, Math.abs(at) - side / 2);
  return length([beyond(along, sideX), beyond(across, sideY), 0]);
}

/** From `a` to `b`, level at both ends, as `node` goes from one hill's node to the next. */
function ease(a: number, b: number, node: number): number {
  const t = (node % HILL_NODES) / HILL_NODES;
  return a + (b - a) * t * t * (3 - 2 * t);
}

function drawHeights(seed: number, roughness: number): Grid {
  const random = createRandom(seed, 'ground');
  const side = (NODES - 1) / HILL_NODES + 2;
  const hills = Array.from({ length: side * side }, () => between(random, -1, 1) * HILL_HEIGHT);
  const values = new Float32Array(NODES * NODES);
  for (let row = 0; row < NODES; row++) {
    for (let column = 0; column < NODES; column++) {
      const at = Math.floor(row / HILL_NODES) * side + Math.floor(column / HILL_NODES);
      const south = ease(hills[at], hills[at + 1], column);
      const north = ease(hills[at + side], hills[at + side + 1], column);
      const bump = between(random, -1, 1) * BUMP_HEIGHT;
      values[row * NODES + column] = roughness * (ease(south, north, row) + bump);
    }
  }
  return { count: NODES, cell: CELL, values };
}

/** What makes one field differ from another. */
export interface FieldShape {
  readonly seed: number;
  readonly roughness: number;
  readonly grip: number;
}

/** It holds every bit of the shape, so a snapshot or a recording tells its own field. */
export function fieldName({ seed, roughness, grip }: FieldShape): string {
  return `training field ${seed}, roughness ${roughness}, grip ${grip}`;
}

/** Undefined for the name of any other world. */
export function shapeNamed(name: string): FieldShape | undefined {
  const match = /^training field (\d{1,10}), roughness (\S+), grip (\S+)$/.exec(name);
  if (!match) return undefined;
  const [seed, roughness, grip] = match.slice(1).map(Number);
  const possible = roughness >= 0 && roughness <= MOST_ROUGHNESS && grip > 0;
  return possible ? { seed, roughness, grip } : undefined;
}

/** That field as plain data round its ground, as other worlds are. */
export function fieldNamed(name: string): World | undefined {
  const shape = shapeNamed(name);
  if (!shape) return undefined;
  const field = new TrainingField();
  field.reshape(shape);
  const { ground, solids, props, start } = field;
  return { name, ground, solids, props, start };
}

export class TrainingField implements World, Ground {
  /** It tells the episode, so that another's snapshot or recording is refused. */
  name = 'training field';
  readonly ground: Ground = this;
  readonly solids = SOLIDS;
  readonly props = [];
  readonly start: Spot = { x: 0, y: 0, heading: 0 };
  private terrain = new Terrain(drawHeights(0, 0), UNPAINTED, []);
  private surface = REFERENCE_SURFACE;

  /** The simulation on it must be reset afterwards. */
  reshape({ seed, roughness, grip }: FieldShape): void {
    this.name = fieldName({ seed, roughness, grip });
    this.terrain = new Terrain(drawHeights(seed, roughness), UNPAINTED, []);
    this.surface = { ...REFERENCE_SURFACE, name: 'field', grip };
  }

  height(x: number, y: number): number {
    return this.terrain.height(x, y);
  }

  heights(points: Float64Array, count: number): void {
    this.terrain.heights(points, count);
  }

  boundSlope(area: GroundArea): void {
    this.terrain.boundSlope(area);
  }

  sample(x: number, y: number, z: number, out: GroundSample): void {
    this.terrain.sample(x, y, z, out);
    out.surface = this.surface;
  }

  sampleAt(point: Float64Array, out: GroundSample): void {
    this.terrain.sampleAt(point, out);
    out.surface = this.surface;
  }

  materialAt(point: Float64Array, out: GroundSample): void {
    this.terrain.materialAt(point, out);
    out.surface = this.surface;
  }
}
