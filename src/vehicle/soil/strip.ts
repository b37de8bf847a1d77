// The soil under one wheel: a row of columns, each as wide as the tread, that stay put as it rolls.
// They are much finer than the ruts' lattice. A column is read from the ruts as the wheel reaches
// it, and written back as it changes.

import { RutSample, type Ruts } from '../../world/ruts.ts';
import { COLUMNS, ring, type SoilWheel } from './workspace.ts';

/** The share of its width that a wheel slides sideways before it meets new soil. */
const SIDE_STEP = 1 / 32;
/** In cells. Points this far apart miss no node of the ruts, whichever way they run. */
const NODE_REACH = 0.7;
/** Those that keep the shear. */
export const RIM_POINTS = 64;

// Places in a strip, which is all zeros when the wheel is not on soil. It starts with the m by which
// each column has been pressed down, and then dug away besides.
export const DUG = COLUMNS;
export const LAID = 2 * COLUMNS;
/** m: the hub's x and y in the last step, and its travel not yet accounted for, ahead and leftwards. */
const LAST = LAID + 1;
const PHASE = LAID + 3;
const SLID = LAID + 4;
/** Columns passed, modulo the stride at which they are written. */
const PASSED = LAID + 5;
/** m that the rim lies below the untouched ground, and N backwards from compacting the soil. */
export const SINKAGE = LAID + 6;
export const RESISTANCE = LAID + 7;
/** The two shares of shear at each point of the rim, and the rad turned since they last moved up one. */
export const RIM = LAID + 8;
export const RIM_PHASE = RIM + 2 * RIM_POINTS;
export const STRIP_SIZE = RIM_PHASE + 1;

const sample = new RutSample();

/** Puts `sample` in the middle of a column. */
function locate({ radius, spacing }: SoilWheel, place: number): void {
  const ahead = ring.firstAhead + place * spacing;
  const left = ring.left + radius * ring.sin;
  sample.x = ring.hub[0] + ahead * ring.east - left * ring.north;
  sample.y = ring.hub[1] + ahead * ring.north + left * ring.east;
}

function strideFor({ spacing }: SoilWheel, ruts: Ruts): number {
  return Math.max(((NODE_REACH * ruts.cell) / spacing) | 0, 1);
}

/** Drops the columns that the wheel has left, and reads those that it has reached. */
function shift(wheel: SoilWheel, ruts: Ruts, passed: number): void {
  const { strip, width } = wheel;
  const stride = strideFor(wheel, ruts);
  strip[PASSED] = (((strip[PASSED] + passed) % stride) + stride) % stride;
  const fresh = Math.min(Math.abs(passed), COLUMNS);
  // Both rows at once: what spills from one into the other lands on the fresh columns.
  if (passed > 0) strip.copyWithin(0, fresh, LAID);
  else strip.copyWithin(fresh, 0, LAID - fresh);

  const first = passed > 0 ? COLUMNS - fresh : 0;
  for (let place = first; place < first + fresh; place++) {
    strip[place] = strip[DUG + place] = 0;
    for (let side = -1; side <= 1; side += 2) {
      locate(wheel, place);
      sample.x -= side * (width / 4) * ring.north;
      sample.y += side * (width / 4) * ring.east;
      ruts.read(sample);
      strip[place] += 0.5 * sample.compaction;
      strip[DUG + place] += 0.5 * sample.dug;
    }
  }
}

/** A wheel that slides sideways has part of each column replaced by the soil beside it. */
function meetSoilBeside(wheel: SoilWheel, ruts: Ruts): void {
  const { strip, width } = wheel;
  const share = Math.min(Math.abs(strip[SLID]) / width, 1);
  // Clear of the nodes that this wheel has just written.
  const aside = Math.sign(strip[SLID]) * (width / 2 + 1.5 * ruts.cell);
  strip[SLID] = 0;
  for (let place = 0; place < COLUMNS; place++) {
    locate(wheel, place);
    sample.x -= aside * ring.north;
    sample.y += aside * ring.east;
    ruts.read(sample);
    strip[place] += share * (sample.compaction - strip[place]);
    strip[DUG + place] += share * (sample.dug - strip[DUG + place]);
  }
}

/** Brings the strip under the ring, laying it if need be. */
export function moveStrip(wheel: SoilWheel, ruts: Ruts): void {
  const { strip, spacing } = wheel;
  const { hub, east, north } = ring;
  let passed = COLUMNS;
  if (strip[LAID] === 1) {
    const x = hub[0] - strip[LAST];
    const y = hub[1] - strip[LAST + 1];
    strip[PHASE] += x * east + y * north;
    strip[SLID] += y * east - x * north;
    passed = Math.floor(strip[PHASE] / spacing);
    strip[PHASE] -= passed * spacing;
  }
  strip[LAID] = 1;
  strip[LAST] = hub[0];
  strip[LAST + 1] = hub[1];
  ring.firstAhead = spacing - wheel.radius - strip[PHASE];
  if (passed !== 0) shift(wheel, ruts, passed | 0);
  if (Math.abs(strip[SLID]) > SIDE_STEP * wheel.width) meetSoilBeside(wheel, ruts);
}

/** Records one column in the ruts, if it is among those that are: the lattice needs only a few. */
export function writeColumn(wheel: SoilWheel, ruts: Ruts, place: number): void {
  const { strip } = wheel;
  if ((place + (strip[PASSED] | 0)) % strideFor(wheel, ruts) !== 0) return;
  // The nodes nearest to these points are those under the tread.
  const span = Math.max(wheel.width - ruts.cell, 0);
  const gaps = Math.max(Math.ceil(span / (NODE_REACH * ruts.cell)), 1);
  locate(wheel, place);
  sample.compaction = strip[place];
  sample.dug = strip[DUG + place];
  sample.x += 0.5 * span * ring.north;
  sample.y -= 0.5 * span * ring.east;
  for (let i = 0; i <= gaps; i++) {
    ruts.deepen(sample);
    sample.x -= (span / gaps) * ring.north;
    sample.y += (span / gaps) * ring.east;
  }
}
