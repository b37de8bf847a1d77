// How the columns of soil share a wheel's load. The tyre's radial spring holds the ring `deflection`
// above its unloaded place. A column bears Bekker's pressure for the ring's depth in it, but only once
// the ring has reached the floor that earlier wheels left.

import { copyFrom, createVector } from '../../math/packed.ts';
import { createGroundSample, readHeights, readMaterial, readSample } from '../../world/ground.ts';
import type { Ground, Surface } from '../../world/ground.ts';
import type { Ruts } from '../../world/ruts.ts';
import { lawOf, TABLE_STEPS, type SoilLaw } from './law.ts';
import { DUG, SINKAGE, writeColumn } from './strip.ts';
import { COLUMNS, columns, ring, type SoilWheel } from './workspace.ts';

/** Over the radius: the rim counts as no steeper than where it is this far below its centre. */
export const LEAST_DROP = 0.3;
/** Steps of travel that count as overlap already. It damps a wheel that rocks in its own hollow. */
const LEAD_STEPS = 0.5;
/** The search for the deflection ends within this share of the load, or after so many tries. */
const TOLERANCE = 1e-5;
const MOST_TRIES = 40;

/** The untouched ground over each column, and the m that the rim there is below the ring's centre. */
const points = new Float64Array(3 * COLUMNS);
const drops = new Float64Array(COLUMNS);
const point = createVector();
const material = createGroundSample();
/** N upwards from all the columns, and the N/m by which that falls as the deflection grows. */
const borne = { total: 0, slope: 0 };

function measureGround(wheel: SoilWheel, ground: Ground): void {
  const { radius, spacing } = wheel;
  const { hub, east, north, firstAhead, sin, left: edge } = ring;
  const x = hub[0];
  const y = hub[1];
  for (let place = 0; place < COLUMNS; place++) {
    const ahead = firstAhead + place * spacing;
    const drop = Math.sqrt(Math.max(radius * radius - ahead * ahead, 0));
    const left = edge + drop * sin;
    drops[place] = drop;
    points[3 * place] = x + ahead * east - left * north;
    points[3 * place + 1] = y + ahead * north + left * east;
    points[3 * place + 2] = hub[2];
  }
  copyFrom(point, points, COLUMNS / 2);
  readSample(ground, point, wheel.ground);
  readHeights(ground, points, COLUMNS);
  const { normalX, normalY, normalZ } = wheel.ground;
  ring.crossSlope = (normalX * north - normalY * east) / normalZ;
  ring.crossCos = 1 / Math.sqrt(1 + ring.crossSlope * ring.crossSlope);
}

/** Lists the columns that the ring can reach. True if any of the ring is below the top of a soil. */
export function findColumns(wheel: SoilWheel, ground: Ground): boolean {
  const { strip, radius, width, spacing, timeStep } = wheel;
  measureGround(wheel, ground);
  const { cos, firstAhead } = ring;
  const centreHeight = ring.hub[2] + ring.rise;
  const travel = LEAD_STEPS * timeStep * ring.velocity[0];
  let surface: Surface | undefined;
  let law: SoilLaw | undefined;
  let isInSoil = false;
  let steepSquares = 0;
  ring.count = 0;
  for (let place = 0; place < COLUMNS; place++) {
    const sunk = points[3 * place + 2] - (centreHeight - drops[place] * cos);
    if (sunk <= 0) continue;
    point[0] = points[3 * place];
    point[1] = points[3 * place + 1];
    readMaterial(ground, point, material);
    if (material.surface !== surface) {
      surface = material.surface;
      law = surface.soil && lawOf(surface.soil, surface.name);
    }
    if (law) isInSoil = true;
    else strip[place] = strip[DUG + place] = 0;
    const overlap = sunk - strip[DUG + place] - strip[place];
    if (overlap <= 0) continue;
    const column = columns[ring.count++];
    column.place = place;
    column.law = law;
    column.ahead = firstAhead + place * spacing;
    column.below = drops[place];
    column.steepness = (column.ahead * cos) / Math.max(column.below, LEAST_DROP * radius);
    column.depth = sunk - strip[DUG + place];
    column.overlap = Math.min(Math.max(overlap + travel * column.steepness, 0), column.depth);
    column.modulus = law ? (law.cohesiveModulus + width * law.frictionalModulus) * spacing : 0;
    column.strength = law ? law.friction : wheel.grip * surface.grip;
    steepSquares += column.steepness * column.steepness;
  }
  // Soil hardly springs back, so the columns are as stiff as an explicit step allows. The ring is
  // solved implicitly up and down; what counts is their push along the ground.
  ring.stiffness = wheel.mass / (timeStep * timeStep * (steepSquares + 0.5));
  return isInSoil;
}

/** Sets each column's push at the wheel's present deflection. */
export function pressColumns({ deflection }: SoilWheel): void {
  const { count, stiffness } = ring;
  let total = 0;
  let slope = 0;
  for (let i = 0; i < count; i++) {
    const column = columns[i];
    const { law } = column;
    column.push = 0;
    column.capacity = Infinity;
    if (column.overlap <= deflection) continue;
    const depth = column.depth - deflection;
    if (law) {
      const at = Math.sqrt(depth) * TABLE_STEPS;
      const whole = Math.min(at | 0, TABLE_STEPS - 1);
      const lower = law.powers[whole];
      column.capacity = column.modulus * (lower + (at - whole) * (law.powers[whole + 1] - lower));
    }
    const elastic = stiffness * (column.overlap - deflection);
    const yields = column.capacity < elastic;
    column.push = yields ? column.capacity : elastic;
    total += column.lift * column.push;
    slope += column.lift * (yields ? (law!.exponent * column.push) / depth : stiffness);
  }
  borne.total = total;
  borne.slope = slope;
}

/**
 * Takes the deflection from the last step's to the one at which tyre and soil agree: Newton's method,
 * kept within a bracket. `tryRadial` fills in the force among the wheels' `trials`.
 */
export function settle(wheel: SoilWheel, trials: Float64Array, tryRadial: () => void): void {
  const last = wheel.deflection;
  const at = 3 * wheel.index;
  let low = 0;
  let high = 0;
  for (let i = 0; i < ring.count; i++) high = Math.max(high, columns[i].overlap);
  wheel.deflection = Math.min(last, high);
  for (let tries = 1; ; tries++) {
    pressColumns(wheel);
    trials[at] = wheel.deflection;
    trials[at + 1] = (wheel.deflection - last) / wheel.timeStep;
    tryRadial();
    const excess = borne.total - trials[at + 2];
    if (Math.abs(excess) <= TOLERANCE * borne.total || tries === MOST_TRIES) return;
    if (excess > 0) low = wheel.deflection;
    else high = wheel.deflection;
    const next = wheel.deflection + excess / (borne.slope + wheel.impedance);
    wheel.deflection = next > low && next < high ? next : (low + high) / 2;
  }
}

/** A column that has yielded keeps its new floor, and one that the tread slides on is dug away. */
export function deform(wheel: SoilWheel, ruts: Ruts): void {
  const { strip, deflection } = wheel;
  let deepest = 0;
  for (let i = 0; i < ring.count; i++) {
    const { place, law, push, capacity, depth, sliding } = columns[i];
    if (!law) continue;
    deepest = Math.max(deepest, depth + strip[DUG + place] - deflection);
    const before = strip[place] + strip[DUG + place];
    const floor = depth - deflection - push / ring.stiffness;
    if (push === capacity) strip[place] = Math.max(strip[place], floor);
    // A wheel that is in up to its hub throws nothing clear.
    if (push > 0 && before < wheel.radius) strip[DUG + place] += law.digging * sliding;
    if (strip[place] + strip[DUG + place] > before) writeColumn(wheel, ruts, place);
  }
  strip[SINKAGE] = deepest;
}
