// Where a tyre touches uneven ground. The ground is measured at stations on three lines, which stay
// put as the wheel rolls, and each slice of the tread is pressed into the profile in its own plane. A
// wheel that leans far over, or is buried, has no such profile and meets a tangent plane instead.

import { add, dot, scale, sub, type Vector } from '../../trace/algebra.ts';
import { abs, and, clamp, floor, inverse, isPositive, lerp, less } from '../../trace/arithmetic.ts';
import { max, min, minus, negate, not, or, over, plus, product } from '../../trace/arithmetic.ts';
import { select, square, sum, times, within } from '../../trace/arithmetic.ts';
import { hypot, TINY } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Condition, Value } from '../../trace/trace.ts';
import type { Routine } from '../../trace/wasm/emit.ts';
import { NEAR_STATIONS, PATCH, QUERY, SLICES, STATIONS } from '../state.ts';
import type { Corner, Step } from '../step.ts';
import { EXACT_DEPTH, press, type Envelope, type ProfilePoint } from './envelope.ts';
import { deflectionOf, discOf, patchOf, touchPlane } from './patch.ts';
import type { Disc, Patch, Touch, Tread } from './patch.ts';
import { heightInWindow } from './terrain-window.ts';

/** Cosines of the lean from the vertical, 37° and 50°, between which the tangent plane takes over. */
const UPRIGHT = 0.8;
const LEANING = 0.64;
/** The depth under the hub, over the radius, from which it takes over too. */
const BURIED = 0.4;

/** Bounds that keep a cliff beside the tyre from turning the profile inside out. */
const STEEPEST_CROSS_SLOPE = 2;
const LEAST_INCIDENCE = 0.2;
/** m, the deepest that a hole counts as. */
export const ABYSS = 1e6;

/** How much of the ground is looked at. Each adds to the last, and is made if that one asks for it. */
export const SEARCHES = {
  near: { stations: NEAR_STATIONS, planes: false, isAsked: true },
  wide: { stations: STATIONS, planes: false, isAsked: true },
  tilted: { stations: STATIONS, planes: true, isAsked: true },
  // These two ask nobody for heights, since they read a terrain's nodes themselves.
  nearOnTerrain: { stations: NEAR_STATIONS, planes: false, isAsked: false },
  wideOnTerrain: { stations: STATIONS, planes: false, isAsked: false },
};
type Search = (typeof SEARCHES)['near'];

/** The station that is always nearest to the hub. */
const MIDDLE = (STATIONS - 1) / 2;
/** The stations as they are stored: those of the near search, and then the others. */
const STORED = [2, 3, 4, 5, 6, 0, 1, 7, 8];

const SIDES = [-1, 0, 1];

interface Stations {
  /** m between them, and rolled since the last. */
  readonly spacing: Value;
  readonly phase: Value;
  /** m ahead of the hub, of those that are used. */
  readonly xs: readonly Value[];
  /** The lowest point of the middle slice. */
  readonly foot: Vector;
}

/** Whatever their phase, all the stations together span the diameter. */
function stationsOf(
  { tyre, state }: Corner,
  disc: Disc,
  count: number,
  timeStep: number,
): Stations {
  const spacing = times(2 / (STATIONS - 2), tyre.radius);
  // They move back by as much as the wheel has moved on.
  const speed = dot(sub(disc.velocity, [...state.groundDrift, 0]), disc.forward);
  const rolled = plus(state.stationPhase, times(speed, timeStep));
  const phase = minus(rolled, times(floor(over(rolled, spacing)), spacing));
  const first = MIDDLE - (count - 1) / 2;
  const xs = Array.from({ length: count }, (_, i) =>
    minus(minus(times(first + i, spacing), tyre.radius), phase),
  );
  return { spacing, phase, xs, foot: sub(disc.centre, scale(disc.up, tyre.radius)) };
}

/** Each slice's profile, and at each station the most that the ground stands above a slice's lowest point. */
function profilesOf(
  { radius, gauge, offsets }: Given<Tread>,
  { axis, up }: Disc,
  { xs, foot }: Stations,
  heights: Vector,
): { profiles: ProfilePoint[][]; rises: Value[] } {
  const perRun = inverse(max(product(2, gauge, up[2]), TINY));
  const rows = xs.map((x, i) => {
    const station = STORED.indexOf(MIDDLE - (xs.length - 1) / 2 + i);
    const [right, middle, left] = [0, 1, 2].map((slice) =>
      max(minus(heights[SLICES * station + slice], foot[2]), -ABYSS),
    );
    // The slope between the outer lines is continuous, which the normal of a facet is not.
    const crossSlope = within(times(minus(left, right), perRun), STEEPEST_CROSS_SLOPE);
    const rises = [plus(right, times(gauge, axis[2])), middle, minus(left, times(gauge, axis[2]))];
    // Each height is carried along the cross slope into its slice's plane.
    const incidence = max(plus(up[2], times(crossSlope, axis[2])), LEAST_INCIDENCE);
    const own = offsets.length === 1 ? [over(sum(rises), SLICES)] : rises;
    const points = own.map((rise) => ({ x, y: minus(over(rise, incidence), radius), crossSlope }));
    return { points, rise: max(...rises) };
  });
  const profiles = offsets.map((_, slice) => rows.map(({ points }) => points[slice]));
  return { profiles, rises: rows.map(({ rise }) => rise) };
}

/**
 * The circle lies above the parabola x² / 2R. Ground that is under that parabola at a station, and is
 * nowhere as steep as it is there, stays under it.
 */
function isClearBeyond(
  radius: Value,
  { axis, up }: Disc,
  steepest: Value,
  x: Value,
  rise: Value,
): Condition {
  const crossSlope = min(steepest, STEEPEST_CROSS_SLOPE);
  const size = over(radius, max(minus(up[2], times(crossSlope, abs(axis[2]))), LEAST_INCIDENCE));
  return and(less(times(steepest, size), abs(x)), less(product(2, size, rise), square(x)));
}

/** The fraction of a slice that its profile carries; a tangent plane has the rest. */
function profileShare(
  radius: Value,
  { up }: Disc,
  profile: readonly ProfilePoint[],
  spacing: Value,
): Value {
  const [behind, nearest, ahead] = profile.slice((profile.length - 3) / 2);
  const toward = select(less(nearest.x, 0), ahead.y, behind.y);
  const buried = plus(1, over(lerp(nearest.y, toward, over(abs(nearest.x), spacing)), radius));
  const upright = clamp(over(minus(up[2], LEANING), UPRIGHT - LEANING), 0, 1);
  const shallow = clamp(over(minus(EXACT_DEPTH, buried), EXACT_DEPTH - BURIED), 0, 1);
  return times(upright, shallow);
}

function touchProfile(
  radius: Value,
  { axis, forward, up }: Disc,
  offset: Value,
  { depth: inPlane, gain, pushX, pushY, crossSlope }: Envelope,
): Omit<Touch, 'share'> {
  // The normal leans out of the wheel's plane until it is square to the cross slope.
  const incidence = max(plus(up[2], times(crossSlope, axis[2])), LEAST_INCIDENCE);
  const lean = times(pushY, minus(axis[2], times(crossSlope, up[2])));
  const [cosCamber, sinCamber] = scale([incidence, lean], inverse(hypot(incidence, lean)));
  const depth = times(inPlane, cosCamber);
  const push = add(scale(forward, pushX), scale(up, pushY));
  const normal = add(scale(push, cosCamber), scale(axis, sinCamber));
  const arm = add(scale(axis, offset), scale(push, negate(radius)), scale(normal, depth));
  return { depth, gain, normal, arm };
}

/** Where the ground's tangent plane is asked for, for the slice at `offset`. */
function planePoint(
  { radius, rounding }: Given<Tread>,
  { centre, axis, up }: Disc,
  offset: Value,
): Vector {
  const reach = times(radius, min(over(up[2], rounding), 1));
  return add(centre, scale(axis, offset), scale(up, negate(reach))).with(2, centre[2]);
}

/** Where each slice crosses each station of a search, as they are stored, at the height of the hub. */
function pointsOf(step: Step, corner: Corner, disc: Disc, search: Search): Vector[] {
  const { centre, forward, axis } = disc;
  const { xs, foot } = stationsOf(corner, disc, STATIONS, step.timeStep);
  return STORED.slice(0, search.stations).flatMap((station) =>
    SIDES.map((side) => {
      const across = scale(axis, times(side, corner.tyre.gauge));
      return add(foot, scale(forward, xs[station]), across).with(2, centre[2]);
    }),
  );
}

/** Writes the points at which the ground is to be measured, besides those of the last search. */
function ask(step: Step, corner: Corner, search: Search): void {
  const { tyre } = corner;
  const { radius, gauge } = tyre;
  const query = step.at(QUERY, corner.lanes);
  const disc = discOf(tyre, corner.motion);
  const { centre, forward } = disc;
  const { foot, spacing } = stationsOf(corner, disc, STATIONS, step.timeStep);
  const points = pointsOf(step, corner, disc, search).flat();
  query.area = [foot[0], foot[1], sum([radius, spacing, gauge])];
  if (!search.isAsked) return;
  if (search.planes) {
    query.planePoints = [0, 1, 2].flatMap((i) => planePoint(tyre, disc, tyre.offsets[i] ?? 0));
  } else if (search === SEARCHES.wide) {
    query.outerStations = points.slice(QUERY.nearStations);
  } else {
    const probes = SIDES.flatMap((side) => add(centre, scale(forward, times(side, radius))));
    query.probes = [...probes, minus(centre[2], times(2, plus(radius, gauge)))];
    query.nearStations = points;
  }
}

function touch(step: Step, corner: Corner, search: Search): Touch[] {
  const { tyre } = corner;
  const { radius, offsets } = tyre;
  const query = step.at(QUERY, corner.lanes);
  const disc = discOf(tyre, corner.motion);
  const stations = stationsOf(corner, disc, search.stations, step.timeStep);
  const { xs, spacing } = stations;
  const heights = search.isAsked
    ? [...query.nearStations, ...query.outerStations].filter((_, i) => i % 3 === 2)
    : pointsOf(step, corner, disc, search).map((point) => heightInWindow(step, corner, point));
  const { profiles, rises } = profilesOf(tyre, disc, stations, heights);
  const shares = profiles.map((profile) => profileShare(radius, disc, profile, spacing));
  const ends = [0, xs.length - 1].map((i) =>
    isClearBeyond(radius, disc, query.steepest, xs[i], rises[i]),
  );
  query.needsStations = select(and(xs.length < STATIONS, not(and(...ends))), 1);
  query.needsPlanes = select(or(...shares.map((share) => less(share, 1))), 1);

  const envelopes = press(radius, profiles, spacing);
  const touches = offsets.flatMap((offset, i): Touch[] => {
    const own = touchProfile(radius, disc, offset, envelopes[i]);
    if (!search.planes) return [{ ...own, share: 1 / offsets.length }];
    const [height, ...normal] = query.planes.slice(4 * i, 4 * i + 4);
    const plane = { point: planePoint(tyre, disc, offset).with(2, height), normal };
    return [
      { ...own, share: over(shares[i], offsets.length) },
      {
        ...touchPlane(tyre, disc, offset, plane),
        gain: 1,
        share: over(minus(1, shares[i]), offsets.length),
      },
    ];
  });
  // The surface and its velocity are asked for amid the touches.
  const deflection = deflectionOf(touches);
  const weighted = add(...touches.map(({ share, depth, arm }) => scale(arm, times(share, depth))));
  const middle = add(disc.centre, scale(weighted, inverse(max(deflection, TINY))));
  query.touchPoint = middle.with(2, disc.centre[2]);
  step.at(PATCH, corner.lanes).patchDeflection = deflection;
  return touches;
}

export function storePatch(step: Step, { lanes }: Corner, patch: Patch): void {
  const stored = step.at(PATCH, lanes);
  stored.patchLoad = patch.load;
  stored.patchNormal = patch.normal;
  stored.patchArm = patch.arm;
  stored.patchMoment = patch.moment;
  stored.patchDeflection = patch.deflection;
}

function bear(step: Step, corner: Corner, touches: readonly Touch[]): void {
  const { tyre, state } = corner;
  const { groundVelocity } = step.at(PATCH, corner.lanes);
  const disc = discOf(tyre, corner.motion);
  const patch = patchOf(tyre, disc, touches, groundVelocity);
  storePatch(step, corner, patch);
  state.stationPhase = stationsOf(corner, disc, 1, step.timeStep).phase;
  const touching = isPositive(patch.deflection);
  state.groundDrift = state.groundDrift.map((last, i) => select(touching, groundVelocity[i], last));
}

export type ContactRoutine = 'ask' | 'touch' | 'bear';

/** The ground is measured after `ask`, and its surface is looked up after `touch`. */
export function contactRoutines(step: Step, search: Search): Routine[] {
  for (const corner of step.corners) ask(step, corner, search);
  const asking = { name: 'ask', stores: step.takeStores() };
  const touches = step.corners.map((corner) => touch(step, corner, search));
  const touching = { name: 'touch', stores: step.takeStores(), follows: [asking] };
  step.corners.forEach((corner, i) => bear(step, corner, touches[i]));
  return [
    asking,
    touching,
    { name: 'bear', stores: step.takeStores(), follows: [asking, touching] },
  ];
}
