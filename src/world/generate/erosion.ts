import type { Random } from '../../math/random.ts';
import { clamp } from '../../math/scalar.ts';
import type { Grid } from '../grid.ts';
import { mix } from './curves.ts';
import { blurred } from './fields.ts';

export interface Rain {
  readonly drops: number;
  /** Cells that a drop runs before it has dried up. */
  readonly lifetime: number;
  /** The depth of soil, in m over one cell, that a fresh drop can carry down a slope of one. */
  readonly capacity: number;
}

/** The share of its direction that a drop keeps from one cell to the next. */
const INERTIA = 0.35;
/** The shares of its spare capacity that a drop takes up, and of its excess that it sheds, a cell. */
const PICK_UP = 0.12;
const SETTLING = 0.12;

/** `creep` is soil's slow slide downhill. Against `erodibility`, it sets how far apart valleys lie. */
const STREAMS = { rounds: 36, erodibility: 0.024, creep: 0.27 };

/** Adds `amount` to the four nodes round a point that is (u, v) of a cell past `node`. */
function spread(grid: Grid, node: number, u: number, v: number, amount: number): void {
  const { values, count } = grid;
  values[node] += amount * (1 - u) * (1 - v);
  values[node + 1] += amount * u * (1 - v);
  values[node + count] += amount * (1 - u) * v;
  values[node + count + 1] += amount * u * v;
}

/** Bilinear, at a position counted in cells from the first node. */
function heightInCells({ values, count }: Grid, x: number, y: number): number {
  const node = (y | 0) * count + (x | 0);
  const south = mix(values[node], values[node + 1], x - (x | 0));
  const north = mix(values[node + count], values[node + count + 1], x - (x | 0));
  return mix(south, north, y - (y | 0));
}

/**
 * Hydraulic erosion by rain. Each drop runs downhill, takes up soil where it is steep and sheds it where
 * it flattens. `softness` (0 to 1) scales both.
 */
export function rainOn(land: Grid, softness: Grid, rain: Rain, random: Random): void {
  const { values, count, cell } = land;
  for (let drop = 0; drop < rain.drops; drop++) {
    let x = random() * (count - 1);
    let y = random() * (count - 1);
    let headingX = 0;
    let headingY = 0;
    let carried = 0;
    for (let age = 0; age < rain.lifetime; age++) {
      const node = (y | 0) * count + (x | 0);
      const u = x - (x | 0);
      const v = y - (y | 0);
      const twist =
        values[node + count + 1] - values[node + count] - values[node + 1] + values[node];
      const riseX = values[node + 1] - values[node] + twist * v;
      const riseY = values[node + count] - values[node] + twist * u;
      headingX = headingX * INERTIA - riseX * (1 - INERTIA);
      headingY = headingY * INERTIA - riseY * (1 - INERTIA);
      const pace = Math.sqrt(headingX * headingX + headingY * headingY);
      if (pace < 1e-5) break;

      const before = heightInCells(land, x, y);
      x += headingX / pace;
      y += headingY / pace;
      if (!(x >= 0 && y >= 0 && x < count - 1 && y < count - 1)) break;

      const water = 1 - age / rain.lifetime;
      const fall = before - heightInCells(land, x, y);
      const spare = rain.capacity * water * clamp(fall / cell, 0, 1) - carried;
      // Never dig deeper than half the fall, which would leave a pit.
      const dug = Math.min(spare * PICK_UP, Math.max(fall, 0) / 2) * softness.values[node];
      const taken = spare > 0 ? dug : spare * SETTLING;
      spread(land, node, u, v, spare > 0 ? -taken : -taken * softness.values[node]);
      carried += taken;
    }
  }
}

/** Each node's steepest way down, or itself in a hollow. Chance hides the lattice's directions. */
function findOutlets({ values, count }: Grid, random: Random): Int32Array {
  const steps = [1, -1, count, -count, count + 1, count - 1, 1 - count, -1 - count];
  const outlets = new Int32Array(values.length).map((_, node) => node);
  for (let row = 1; row < count - 1; row++) {
    for (let node = row * count + 1; node < (row + 1) * count - 1; node++) {
      let steepest = 0;
      for (let i = 0; i < steps.length; i++) {
        const fall = values[node] - values[node + steps[i]];
        if (fall <= 0) continue;
        const slope = fall * (i < 4 ? 1 : Math.SQRT1_2) * (1 + random());
        if (slope <= steepest) continue;
        steepest = slope;
        outlets[node] = node + steps[i];
      }
    }
  }
  return outlets;
}

/** All nodes, each before the one that it drains into. */
function downstreamOrder(outlets: Int32Array): number[] {
  const waiting = new Uint8Array(outlets.length);
  outlets.forEach((outlet, node) => {
    if (outlet !== node) waiting[outlet]++;
  });
  const order: number[] = [];
  waiting.forEach((inlets, node) => {
    if (inlets === 0) order.push(node);
  });
  for (const node of order) {
    const outlet = outlets[node];
    if (outlet !== node && --waiting[outlet] === 0) order.push(outlet);
  }
  return order;
}

/**
 * Hydraulic erosion by streams, which cut down in proportion to their slope and to the root of
 * the area that they drain. Deeper channels capture more water, so valleys branch. Returns that
 * area in m², averaged over the last rounds.
 */
export function cutValleys(land: Grid, softness: Grid, random: Random): Grid {
  const { values, cell } = land;
  const catchment = new Float32Array(values.length);
  for (let round = 0; round < STREAMS.rounds; round++) {
    const outlets = findOutlets(land, random);
    const order = downstreamOrder(outlets);
    const area = new Float32Array(values.length).fill(cell * cell);
    for (const node of order) {
      if (outlets[node] !== node) area[outlets[node]] += area[node];
    }
    // Working upstream makes the step implicit: no node can sink below its outlet.
    for (const node of order.toReversed()) {
      const power = (STREAMS.erodibility * softness.values[node] * Math.sqrt(area[node])) / cell;
      values[node] = (values[node] + power * values[outlets[node]]) / (1 + power);
      catchment[node] = mix(catchment[node], area[node], 0.2);
    }
    const rounded = blurred(land, 1, 1).values;
    for (let node = 0; node < values.length; node++) {
      values[node] = mix(values[node], rounded[node], STREAMS.creep * softness.values[node]);
    }
  }
  return { ...land, values: catchment };
}

/** Thermal erosion: wherever the ground is steeper than `repose` (rise over run), soil slides. */
export function slump(land: Grid, repose: number, rounds: number): void {
  const { values, count, cell } = land;
  const slide = (a: number, b: number, stable: number): void => {
    const step = values[a] - values[b];
    if (Math.abs(step) <= stable) return;
    const moved = 0.2 * (step - Math.sign(step) * stable);
    values[a] -= moved;
    values[b] += moved;
  };
  const straight = repose * cell;
  const diagonal = straight * Math.SQRT2;
  for (let round = 0; round < rounds; round++) {
    for (let row = 0; row < count - 1; row++) {
      for (let node = row * count; node < (row + 1) * count - 1; node++) {
        slide(node, node + 1, straight);
        slide(node, node + count, straight);
        slide(node, node + count + 1, diagonal);
        slide(node + 1, node + count, diagonal);
      }
    }
  }
}
