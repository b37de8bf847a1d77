// The circuit in plan: what lies where along the lap.

import type { Random } from '../../math/random.ts';
import type { Feature, FeatureKind } from '../circuit.ts';
import { ease } from './curves.ts';
import { LAP_LENGTH, planLayout, type CircuitLayout, type StraightName } from './layout.ts';
import {
  bends,
  measureLine,
  presenceOn,
  racingLine,
  spotAt,
  type CentreLine,
  type PadOutline,
  type Road,
} from './road.ts';

/** m */
export const TRACK_WIDTH = 9;

/** m from the middle of its straight; short of it, where a car needs room to settle and brake. */
const SPANS: Readonly<Record<StraightName, readonly [from: number, to: number]>> = {
  startStraight: [-44, 44],
  tabletop: [-26, 10],
  whoops: [-19, 11],
  washboard: [-11, 11],
  rockGarden: [-11, 11],
};

/** 1/m; a corner tighter than this gets a berm. */
const BERM_CURVATURE = 1 / 31;
/** m each side of the centre line, which keeps a car's outer wheels a metre inside the edge. */
const LINE_FREEDOM = 2.2;
const LINE_ROUNDS = 1500;

export interface Course extends Road {
  readonly spans: Readonly<Record<StraightName, Feature>>;
  readonly berms: readonly Feature[];
  readonly pads: Readonly<Record<'pits' | 'paddock' | 'stands', PadOutline>>;
}

/** As `presenceOn`, for the circuit's lap. */
export function presence(feature: Feature, station: number, fade: number): number {
  return presenceOn(LAP_LENGTH, feature, station, fade);
}

/** m that the racing line may stray. Cars start in the middle of the track, and jump near it. */
function lineFreedom(spans: Course['spans'], station: number): number {
  const atStart = ease(24, 0, Math.min(station, LAP_LENGTH - station));
  const held = Math.max(atStart, 0.6 * presence(spans.tabletop, station, 15));
  return LINE_FREEDOM * (1 - held);
}

function placeSpans({ middles }: CircuitLayout): Course['spans'] {
  const place = (kind: StraightName & FeatureKind): Feature => {
    const [from, to] = SPANS[kind];
    return { kind, from: middles[kind] + from, to: middles[kind] + to };
  };
  return {
    startStraight: place('startStraight'),
    tabletop: place('tabletop'),
    whoops: place('whoops'),
    washboard: place('washboard'),
    rockGarden: place('rockGarden'),
  };
}

function placePads(line: CentreLine, infield: number): Course['pads'] {
  return {
    pits: { kind: 'pits', ...spotAt(line, 0, 15 * infield), length: 76, width: 18 },
    paddock: { kind: 'paddock', ...spotAt(line, 0, 33 * infield), length: 48, width: 18 },
    stands: { kind: 'stands', ...spotAt(line, 0, -15 * infield), length: 60, width: 16 },
  };
}

export function planCourse(random: Random): Course {
  const layout = planLayout(random);
  const line = measureLine(layout.points);
  const spans = placeSpans(layout);
  return {
    ...line,
    lineOffset: racingLine(line, (station) => lineFreedom(spans, station), LINE_ROUNDS),
    spans,
    berms: bends(line.curvature, BERM_CURVATURE).map((bend) => ({ kind: 'berm', ...bend })),
    pads: placePads(line, layout.infield),
    infield: layout.infield,
  };
}
