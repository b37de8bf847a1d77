// What the ground is made of at each node.

import type { Random } from '../../math/random.ts';
import { clamp } from '../../math/scalar.ts';
import type { CircuitData } from '../circuit.ts';
import { forNodesAround, forNodesBeside } from '../generate/corridor.ts';
import { along, ease } from '../generate/curves.ts';
import {
  createGrid,
  enlarged,
  fractalNoise,
  slopeAt,
  valueAt,
  type ScalarField,
} from '../generate/fields.ts';
import { separation } from '../generate/plane.ts';
import type { Lattice } from '../grid.ts';
import type { RallyLand } from './land.ts';
import { DITCH, ROADBED_REACH } from './roadbed.ts';
import { LAND_SIZE, presence, ROAD_WIDTH, SKID_PAD, type Route } from './route.ts';

const LAYERS = ['meadow', 'packedDirt', 'looseDirt', 'gravel', 'rock', 'tarmac'] as const;

type Masks = Readonly<Record<(typeof LAYERS)[number], Uint8Array>>;

/** m between the nodes at which the wild land's layers are worked out. */
const WILD_CELL = 8;

/** Lays one layer over a `fraction` of all that a node holds. */
function cover(
  masks: readonly Uint8Array[],
  layer: Uint8Array,
  node: number,
  fraction: number,
): void {
  if (fraction <= 0) return;
  let rest = 255;
  for (const other of masks) {
    if (other !== layer) rest -= other[node] = Math.round(other[node] * (1 - fraction));
  }
  layer[node] = rest;
}

/** A half exactly at an edge and linear for a metre each way, so that blended nodes place it truly. */
function insideEdge(metres: number): number {
  return clamp(0.5 + metres / 2, 0, 1);
}

/** Rock on steep slopes, bare earth under thick forest and in gullies, and meadow elsewhere. */
function paintWilds(
  masks: Masks,
  lattice: Lattice,
  land: RallyLand,
  forest: ScalarField,
  random: Random,
): void {
  const patches = fractalNoise(random, 46, 2, 0.7);
  const everyNode = (field: ScalarField): Float32Array =>
    enlarged(createGrid(WILD_CELL, field, LAND_SIZE), WILD_CELL / lattice.cell).values;
  const stony = everyNode((x, y) =>
    ease(0.36, 0.6, slopeAt(land.heights, x, y) + 0.12 * patches(x, y)),
  );
  const bare = everyNode((x, y) => {
    const litter = forest(x, y) * (0.36 + 0.34 * patches(y, x));
    return clamp(
      Math.max(litter, 0.7 * ease(40_000, 140_000, valueAt(land.catchment, x, y))),
      0,
      1,
    );
  });
  const { rock, looseDirt, meadow } = masks;
  for (let node = 0; node < meadow.length; node++) {
    rock[node] = 255 * stony[node];
    looseDirt[node] = (255 - rock[node]) * bare[node];
    meadow[node] = 255 - rock[node] - looseDirt[node];
  }
}

function paintPads(masks: Masks, lattice: Lattice, { pads }: Route, ragged: ScalarField): void {
  const all = Object.values(masks);
  for (const pad of [pads.yard, pads.pits]) {
    forNodesAround(pad, lattice, 6, (node, distance, x, y) => {
      if (distance > 6) return;
      const frayed = distance + 1.2 * ragged(x, y);
      const paved = ease(1.8, -0.2, frayed);
      cover(all, masks.looseDirt, node, ease(4.5, 0.5, frayed));
      cover(all, masks.gravel, node, paved);
      cover(all, masks.packedDirt, node, paved * 0.3 * ease(-0.4, 0.6, ragged(x / 4, y / 4)));
      const ontoSkidPad = SKID_PAD.radius - separation(pads.skidPad, { x, y });
      cover(all, masks.tarmac, node, insideEdge(ontoSkidPad));
    });
  }
}

/** Gives the racing line's mask. */
function paintRoad(masks: Masks, lattice: Lattice, route: Route, ragged: ScalarField): Uint8Array {
  const all = Object.values(masks);
  const racingLine = new Uint8Array(masks.meadow.length);
  const edge = ROAD_WIDTH / 2;
  forNodesBeside(route, lattice, ROADBED_REACH, (node, station, left, x, y) => {
    const aside = Math.abs(left);
    const frayed = aside + 0.6 * ragged(x, y);
    const sealed = presence(route.tarmac, station, 2);
    const wild = 1 - presence(route.startStraight, station, 6);
    const inDitch = ease(DITCH.halfWidth, 0, Math.abs(frayed - DITCH.middle));
    const swept = ease(2.2, 0.9, Math.abs(left - along(route.lineOffset, station)));
    cover(all, masks.meadow, node, wild * 0.8 * ease(ROADBED_REACH, DITCH.middle, frayed));
    cover(
      all,
      masks.looseDirt,
      node,
      wild * Math.max(0.35 * inDitch, ease(edge + 2, edge, frayed)),
    );
    cover(all, masks.gravel, node, ease(edge + 1.7, edge + 0.3, frayed));
    cover(all, masks.packedDirt, node, 0.4 * swept);
    cover(all, masks.tarmac, node, sealed * insideEdge(edge - aside));
    racingLine[node] = 255 * swept * (0.6 - 0.3 * sealed);
  });
  return racingLine;
}

export function paintMasks(
  lattice: Lattice,
  land: RallyLand,
  route: Route,
  forest: ScalarField,
  random: Random,
): Pick<CircuitData, 'surfaces' | 'racingLine'> {
  const nodes = lattice.count * lattice.count;
  const surfaces = Object.fromEntries(LAYERS.map((name) => [name, new Uint8Array(nodes)])) as Masks;
  const ragged = fractalNoise(random, 7, 2, 0.6);
  paintWilds(surfaces, lattice, land, forest, random);
  paintPads(surfaces, lattice, route, ragged);
  return { surfaces, racingLine: paintRoad(surfaces, lattice, route, ragged) };
}
