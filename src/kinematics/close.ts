// Shuts loops that may be wide open, as they are in a file that gives no assembled pose.

import { sin, square } from '../math/elementary.ts';
import { clamp } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';
import type { Closure, Coordinate, Model } from '../model/model.ts';
import { findFreedoms, type Freedoms } from './freedoms.ts';
import { closeGroup, displace, groupLoops, isShut, widestGap } from './newton.ts';
import type { JointCoordinates, LoopGroup } from './newton.ts';
import { extractLoops, type Extract } from './extract.ts';
import { connectLoops, gearings, loopJoints } from './topology.ts';

const NUDGES = 8;
/** In the dimensionless units of `Freedoms`. */
const NUDGE_SIZE = 0.3;
/** m or rad by which rounding may put a joint past its limit. */
const SLACK = 1e-9;
/** A joint in more loops than this, such as a crank that drives many legs, is held if it can be. */
const HUB_LOOPS = 8;
/** Open loops that depend on each other are solved densely, at the cube of their freedoms. */
export const MOST_TIED_FREEDOMS = 250;

/** Puts each leader that is free to move at `choose(lower, upper, value)`, and its followers too. */
function moveLeaders(
  freedoms: Freedoms,
  group: LoopGroup,
  coordinates: JointCoordinates,
  choose: (lower: number, upper: number, value: number) => number,
): { coordinates: JointCoordinates; moved: Set<number> } {
  const step = Array.from({ length: freedoms.count }, () => 0);
  const moved = new Set<number>();
  freedoms.model.joints.forEach(({ lower, upper }, joint) => {
    const [value, column, rate] = [
      coordinates[joint],
      freedoms.column[joint],
      freedoms.rate[joint],
    ];
    if (typeof value !== 'number' || rate === 0 || !group.columns.includes(column)) return;
    const change = choose(lower, upper, value) - value;
    if (Math.abs(change) <= SLACK) return;
    step[column] = change / rate;
    moved.add(column);
  });
  return { coordinates: displace(freedoms, coordinates, step), moved };
}

const intoRange = (lower: number, upper: number, value: number): number =>
  clamp(value, lower, upper);

const toMiddle = (lower: number, upper: number, value: number): number =>
  Number.isFinite(upper - lower) ? (lower + upper) / 2 : clamp(value, lower, upper);

/** A joint that is out of range starts its search well inside, not against a stop. */
const wellInside = (lower: number, upper: number, value: number): number =>
  value < lower || value > upper ? toMiddle(lower, upper, value) : value;

/** Holds each joint that is past a limit at that limit, while the others can make up for it. */
function withinLimits(
  freedoms: Freedoms,
  group: LoopGroup,
  shut: JointCoordinates,
): JointCoordinates | undefined {
  let [free, coordinates] = [group, shut];
  for (;;) {
    const { coordinates: clamped, moved } = moveLeaders(freedoms, free, coordinates, intoRange);
    if (moved.size === 0) return coordinates;
    free = { ...free, columns: free.columns.filter((column) => !moved.has(column)) };
    const solution = closeGroup(freedoms, free, clamped, false);
    if (!solution.closed) return undefined;
    coordinates = solution.coordinates;
  }
}

/** Where to search from: the start, the middle of the joints' ranges, and bent forms of that. */
function* guesses(
  freedoms: Freedoms,
  group: LoopGroup,
  start: JointCoordinates,
): Iterable<JointCoordinates> {
  yield moveLeaders(freedoms, group, start, wellInside).coordinates;
  const middle = moveLeaders(freedoms, group, start, toMiddle);
  if (middle.moved.size > 0) yield middle.coordinates;
  // Links that lie in one line have no gradient along it, so bend them.
  for (let attempt = 1; attempt <= NUDGES; attempt++) {
    const nudge = Array.from({ length: freedoms.count }, (_, column) =>
      group.columns.includes(column) ? NUDGE_SIZE * sin(attempt * square(column + 1)) : 0,
    );
    yield displace(freedoms, middle.coordinates, nudge);
  }
}

interface Search {
  readonly coordinates: JointCoordinates;
  readonly outcome: 'shut' | 'past a limit' | 'open';
}

function search(freedoms: Freedoms, group: LoopGroup, start: JointCoordinates): Search {
  const tooLarge = group.columns.length > MOST_TIED_FREEDOMS;
  if (isShut(freedoms, group, start)) {
    const polished = tooLarge ? start : closeGroup(freedoms, group, start, false).coordinates;
    return { coordinates: polished, outcome: 'shut' };
  }
  if (tooLarge) {
    throw new InputError(
      `open loops tie ${group.columns.length} freedoms together here, past the limit of ` +
        `${MOST_TIED_FREEDOMS}; give a pose in which they are shut`,
      group.closures[0].source,
    );
  }
  let best: Search | undefined;
  for (const guess of guesses(freedoms, group, start)) {
    const { coordinates, closed } = closeGroup(freedoms, group, guess, false);
    const allowed = closed && withinLimits(freedoms, group, coordinates);
    if (allowed) return { coordinates: allowed, outcome: 'shut' };
    if (!best || (closed && best.outcome === 'open')) {
      best = { coordinates, outcome: closed ? 'past a limit' : 'open' };
    }
  }
  return best ?? { coordinates: start, outcome: 'open' };
}

/** Shuts the loops of one extract, in place. Without `held` joints it must succeed. */
function closeExtract(extract: Extract, all: Coordinate[], held: ReadonlySet<number>): void {
  const freedoms = findFreedoms(extract.model);
  const heldColumns = extract.joints.flatMap((joint, i) =>
    held.has(joint) ? freedoms.column[i] : [],
  );
  let { coordinates } = extract.model.nominal;
  for (const group of groupLoops(freedoms, new Set(heldColumns))) {
    const found = search(freedoms, group, coordinates);
    if (held.size > 0 && found.outcome !== 'shut') return;
    if (found.outcome === 'open') {
      const { source, gap } = widestGap(freedoms, group, found.coordinates);
      throw new InputError(`the loop cannot close: its ends stay ${gap} apart`, source);
    }
    coordinates = found.coordinates;
  }
  extract.joints.forEach((joint, i) => (all[joint] = coordinates[i]));
}

/**
 * Coordinates near `start` that shut every loop, within the joints' limits if such are found. Each
 * set of connected loops is solved apart from the rest, so the work grows with their number.
 */
export function closeLoops(model: Model, start: JointCoordinates): JointCoordinates {
  const gears = gearings(model);
  const leadersOf = (closure: Closure): number[] => [
    ...new Set(loopJoints(model, closure).map((joint) => gears[joint].root)),
  ];
  const uses = model.joints.map(() => 0);
  for (const joint of model.closures.flatMap(leadersOf)) uses[joint]++;
  const isHub = (joint: number): boolean => {
    const [value, { lower, upper }] = [start[joint], model.joints[joint]];
    return uses[joint] > HUB_LOOPS && typeof value === 'number' && value >= lower && value <= upper;
  };
  const hubs = new Set([...uses.keys()].filter(isHub));

  const coordinates = [...start];
  for (const held of hubs.size > 0 ? [hubs, new Set<number>()] : [hubs]) {
    const free = (closure: Closure): number[] => leadersOf(closure).filter((j) => !held.has(j));
    for (const { closures } of connectLoops(model.closures, free)) {
      closeExtract(extractLoops(model, gears, closures, coordinates), coordinates, held);
    }
  }
  return coordinates;
}
