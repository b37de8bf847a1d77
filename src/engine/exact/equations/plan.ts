// Chooses which speeds depend on which, for the pose that the mechanism is in now. A plan holds
// until one of its pivots has shrunk; then a new one is made.

import { RANK_TOLERANCE, type Freedoms } from '../../../kinematics/freedoms.ts';
import { sum } from '../../../math/scalar.ts';
import { actualLanes, type Value } from '../../../trace/trace.ts';
import { Elimination, type Pivot, type Row } from './elimination.ts';
import { Kinematics } from './kinematics.ts';
import { Tree, type Speed, type Subject } from './tree.ts';
import { pairTwins, unpaired, type Pairing } from './twins.ts';

export interface Plan {
  readonly pairing: Pairing;
  readonly pivots: readonly Pivot[];
  /** For each closure its smallest pivot, scaled: near zero in a singular pose. */
  readonly firmness: readonly number[];
  /** For each closure, the number of its rows that are solved. */
  readonly ranks: readonly number[];
  /** The layout's `pivotScales`. */
  readonly scales: Float64Array;
}

/** A pivot may be this small beside its row's largest entry, and beside the largest of all. */
const SHARE_OF_ROW = 0.4;
const SHARE_OF_ALL = 0.05;

/** A loop whose smallest pivot has less than this share of its nominal size is singular. */
const SINGULAR = 0.02;

interface Candidate {
  readonly row: Row;
  readonly speed: Speed;
  /** Scaled, in the weaker lane. */
  readonly size: number;
}

function scaledLanes(freedoms: Freedoms, speed: Speed, entry: Value): number[] {
  const unit = speed.part.type === 'spherical' ? 1 : freedoms.rate[speed.part.joints[0]];
  return actualLanes(entry).map((lane) => Math.abs(lane * unit) / freedoms.size);
}

function largest(candidates: readonly Candidate[]): number {
  return candidates.reduce((size, candidate) => Math.max(size, candidate.size), 0);
}

/** Of the pivots that are large enough, the one that fills in the fewest entries (Markowitz). */
function nextPivot(freedoms: Freedoms, open: readonly Row[]): Candidate | undefined {
  const byRow = open.map((row) =>
    [...row.entries]
      // Two lanes cannot both solve for one lone speed.
      .filter(([speed]) => speed.twin === (row.loop.closures.length === 2))
      .map(([speed, entry]) => {
        return { row, speed, size: Math.min(...scaledLanes(freedoms, speed, entry)) };
      }),
  );
  const floor = Math.max(RANK_TOLERANCE, SHARE_OF_ALL * largest(byRow.flat()));
  const fill = ({ row, speed }: Candidate): number =>
    (row.entries.size - 1) * (open.filter(({ entries }) => entries.has(speed)).length - 1);
  return byRow
    .flatMap((row) =>
      row.filter(({ size }) => size >= Math.max(floor, SHARE_OF_ROW * largest(row))),
    )
    .toSorted((a, b) => fill(a) - fill(b) || b.size - a.size)[0];
}

/** Nothing if twins leave a row unsolved that is not redundant. */
function planWith(freedoms: Freedoms, tree: Tree, pairing: Pairing): Plan | undefined {
  const elimination = new Elimination(new Kinematics(tree));
  const pivots: Pivot[] = [];
  const firmness = tree.model.closures.map(() => Infinity);
  const ranks = firmness.map(() => 0);
  const scales = new Float64Array(tree.layout.size.pivotScales);
  for (;;) {
    const next = nextPivot(freedoms, elimination.open);
    if (!next) break;
    const pivot: Pivot = [next.row.index, tree.speeds.indexOf(next.speed)];
    pivots.push(pivot);
    const lanes = actualLanes(next.row.entries.get(next.speed)!);
    // Rounded, so that the state does not depend on where the root's centre of mass was then.
    next.speed.index.forEach((index, lane) => (scales[index] = Math.fround(1 / lanes[lane])));
    elimination.eliminate(pivot);
    for (const closure of next.row.loop.closures) {
      firmness[closure] = Math.min(firmness[closure], next.size);
      ranks[closure]++;
    }
  }
  const left = elimination.open.flatMap(({ entries }) =>
    [...entries].flatMap(([speed, entry]) => scaledLanes(freedoms, speed, entry)),
  );
  if (left.some((size) => size >= RANK_TOLERANCE)) return undefined;
  return { pairing, pivots, firmness, ranks, scales };
}

/**
 * The plan for the state in `memory`. Twins share their pivots, which may not suit both; `paired`
 * false does without them.
 */
export function makePlan(
  freedoms: Freedoms,
  subject: Subject,
  memory: Float64Array,
  paired: boolean,
): Plan {
  const { model } = freedoms;
  const pairing = paired ? pairTwins(model) : unpaired(model);
  const plan = planWith(freedoms, new Tree(subject, pairing, memory), pairing);
  if (plan) return plan;
  if (!paired) throw new Error('a loop row was left unsolved');
  return makePlan(freedoms, subject, memory, false);
}

/** The closure that is singular in the pose that `plan` was made for, if one is. */
export function singularClosure(plan: Plan, nominal: Plan): number | undefined {
  const lostRow = sum(plan.ranks) < sum(nominal.ranks);
  const closure = plan.ranks.findIndex((rank, i) => {
    if (rank !== nominal.ranks[i]) return lostRow && rank < nominal.ranks[i];
    return plan.firmness[i] < SINGULAR * nominal.firmness[i];
  });
  return closure < 0 ? undefined : closure;
}
