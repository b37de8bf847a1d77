// The stage in plan: its centre line, and what lies where along it.

import { below, between, type Random } from '../../math/random.ts';
import type { Feature } from '../circuit.ts';
import { ease } from '../generate/curves.ts';
import {
  drawLoop,
  evenlySpaced,
  keepsApart,
  outline,
  type Leg,
  type LoopRules,
  type RoadCorner,
} from '../generate/loop.ts';
import { bearing, offsetFrom, type Point } from '../generate/plane.ts';
import {
  bends,
  distanceToPad,
  measureLine,
  presenceOn,
  racingLine,
  spotAt,
  type CentreLine,
  type PadOutline,
  type Road,
  type Stretch,
} from '../generate/road.ts';

/** m, each side of the map. */
export const LAND_SIZE = 2048;
/** m */
export const STAGE_LENGTH = 3400;
export const ROAD_WIDTH = 7;

/** Anticlockwise, and long in x: up the hairpins, round the far end, and fast back down. */
const FIRST_SKETCH: readonly RoadCorner[] = [
  { x: -30, y: -170, radius: 28 },
  { x: 250, y: -190, radius: 55 },
  { x: 305, y: -130, radius: 40 },
  { x: 365, y: -200, radius: 45 },
  { x: 445, y: -200, radius: 30 },
  { x: 465, y: 20, radius: 12 },
  { x: 505, y: -240, radius: 12 },
  { x: 550, y: 20, radius: 12 },
  { x: 585, y: -190, radius: 28 },
  { x: 715, y: -150, radius: 60 },
  { x: 770, y: -215, radius: 40 },
  { x: 900, y: -190, radius: 32 },
  { x: 865, y: -100, radius: 35 },
  { x: 930, y: -30, radius: 22 },
  { x: 850, y: 10, radius: 30 },
  { x: 915, y: 90, radius: 45 },
  { x: 880, y: 185, radius: 55 },
  { x: 680, y: 150, radius: 240 },
  { x: 480, y: 205, radius: 240 },
  { x: 270, y: 165, radius: 45 },
  { x: 235, y: -50, radius: 13 },
  { x: 185, y: 130, radius: 35 },
  { x: 110, y: 190, radius: 40 },
  { x: -10, y: 140, radius: 20 },
  { x: 40, y: 50, radius: 45 },
  { x: -20, y: -10, radius: 60 },
  { x: 5, y: -90, radius: 50 },
];

/** Corners that keep their radius, and the least that they turn, rad. */
const HAIRPINS = { corners: [5, 6, 7, 20], leastTurn: 2.65 };
const SWEEPS = { corners: [17, 18], mostTurn: 0.65 };
/** Straights by number, and their least length in m. The start's is the yard's, and more. */
const START = { straights: [0], least: 215 };
const CLIMBS = { straights: [5, 6], least: 75 };
const FAST = { straights: [16, 17, 18], least: 85 };
const CRESTS = { straights: [8, 10, 17, 18, 22], least: 66 };
/** m, of other corners. */
const RADII = { least: 17, most: 100 };
/** rad, of any corner, and of one that is no hairpin. */
const TURNS = { least: 0.25, most: 2.2 };
/** m between parts of the stage that are `along` m or more apart on the road. */
const GAP = { least: 32, along: 110 };
/** m between the pads and any road but the start straight. */
const PAD_MARGIN = 40;
/** m: how far from the origin the stage reaches along a diagonal, and at most to each side of it. */
const REACH = { along: 1030, across: 270 };
/** m between the points that the rules look at. */
const RULE_SPACING = 10;

/** m. It lies against the outside of the start straight. */
export const YARD = { length: 190, width: 84, fromRoad: 5 };
/** m, from the start line and from the centre line. */
export const SKID_PAD = { ahead: -56, out: 49, radius: 34 };
/** m from the start line at which the tarmac begins. */
const TARMAC_FROM = -130;
/** m each side of the centre line, which leaves a car room to run wide. */
const LINE_FREEDOM = 1;
const LINE_ROUNDS = 300;
/** 1/m; a bend tighter than this all through is a hairpin. */
const HAIRPIN_CURVATURE = 1 / 15;
/** m, from foot to foot. */
const CREST_LENGTHS = { least: 46, most: 62 };

export interface Route extends Road {
  readonly pads: Readonly<Record<'yard' | 'skidPad' | 'pits', PadOutline>>;
  readonly startStraight: Feature;
  readonly tarmac: Feature;
  readonly fastSection: Feature;
  readonly hairpins: readonly Feature[];
  readonly crests: readonly Feature[];
}

/** As `presenceOn`, for the stage's lap. */
export function presence(stretch: Stretch, station: number, fade: number): number {
  return presenceOn(STAGE_LENGTH, stretch, station, fade);
}

function placePads(start: Point, heading: number, infield: number): Route['pads'] {
  const at = (ahead: number, out: number): Point =>
    offsetFrom(start, heading, ahead, -infield * out);
  const { length, width, fromRoad } = YARD;
  const diameter = 2 * SKID_PAD.radius;
  const skidPad = at(SKID_PAD.ahead, SKID_PAD.out);
  return {
    yard: { kind: 'yard', ...at(0, fromRoad + width / 2), heading, length, width },
    skidPad: { kind: 'skidPad', ...skidPad, heading, length: diameter, width: diameter },
    pits: { kind: 'pits', ...at(0, -15), heading, length: 76, width: 18 },
  };
}

function turnsWell({ turn }: Leg, corner: number): boolean {
  const angle = Math.abs(turn);
  if (HAIRPINS.corners.includes(corner)) return angle >= HAIRPINS.leastTurn;
  const most = SWEEPS.corners.includes(corner) ? SWEEPS.mostTurn : TURNS.most;
  return angle >= TURNS.least && angle <= most;
}

function leavesRoomForPads(points: readonly Point[]): boolean {
  const { yard, pits } = placePads(points[0], bearing(points[0], points[1]), 1);
  const beside = Math.ceil((YARD.length / 2 + PAD_MARGIN + 10) / RULE_SPACING);
  return points
    .slice(beside, -beside)
    .every(({ x, y }) => [yard, pits].every((pad) => distanceToPad(pad, x, y) > PAD_MARGIN));
}

function obeysRules(legs: readonly Leg[]): boolean {
  const longEnough = [START, CLIMBS, FAST, CRESTS].every(({ straights, least }) =>
    straights.every((index) => legs[index].straight >= least),
  );
  if (!longEnough || !legs.every((leg, i) => leg.straight >= 0 && turnsWell(leg, i))) return false;
  const points = evenlySpaced(outline(legs), STAGE_LENGTH / RULE_SPACING);
  return (
    points.every(({ y }) => Math.abs(y) <= REACH.across) &&
    leavesRoomForPads(points) &&
    keepsApart(points, GAP.least, GAP.along / RULE_SPACING)
  );
}

const RULES: LoopRules = {
  sketch: FIRST_SKETCH,
  length: STAGE_LENGTH,
  arcStep: 1.5,
  moves: 360,
  stride: 40,
  allowsRadius: (corner, radius) =>
    !HAIRPINS.corners.includes(corner) && radius >= RADII.least && radius <= RADII.most,
  allows: obeysRules,
};

/** Lays the line along one of the map's diagonals, either way round. */
function layOnMap(line: readonly Point[], infield: number, random: Random): CentreLine {
  const shift = REACH.along - Math.max(...line.map(({ x }) => x));
  const diagonal = ((below(random, 4) + 0.5) * Math.PI) / 2;
  const origin = { x: 0, y: 0 };
  return measureLine(line.map(({ x, y }) => offsetFrom(origin, diagonal, x + shift, y * infield)));
}

export function planRoute(random: Random): Route {
  const loop = drawLoop(RULES, random);
  const infield = random() < 0.5 ? 1 : -1;
  const line = layOnMap(loop.line, infield, random);
  const start = spotAt(line, 0, 0);
  const freedomAt = (station: number): number =>
    LINE_FREEDOM * ease(0, 24, Math.min(station, STAGE_LENGTH - station));
  const crests = CRESTS.straights.map((straight): Feature => {
    const half = Math.round(between(random, CREST_LENGTHS.least, CREST_LENGTHS.most) / 2);
    return {
      kind: 'crest',
      from: loop.middles[straight] - half,
      to: loop.middles[straight] + half,
    };
  });
  const fastMiddles = FAST.straights.map((straight) => loop.middles[straight]);
  return {
    ...line,
    lineOffset: racingLine(line, freedomAt, LINE_ROUNDS),
    infield,
    pads: placePads(start, start.heading, infield),
    startStraight: { kind: 'startStraight', from: -YARD.length / 2, to: YARD.length / 2 },
    tarmac: { kind: 'tarmac', from: TARMAC_FROM, to: TARMAC_FROM + Math.round(STAGE_LENGTH / 3) },
    fastSection: {
      kind: 'fastSection',
      from: Math.min(...fastMiddles) - FAST.least / 2,
      to: Math.max(...fastMiddles) + FAST.least / 2,
    },
    hairpins: bends(line.curvature, HAIRPIN_CURVATURE).map((bend) => ({
      kind: 'hairpin',
      ...bend,
    })),
    crests,
  };
}
