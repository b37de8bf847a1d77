// Newton's method on a mechanism's gaps, and its use on one group of connected loops at a time.

import { CholeskyDecomposition, Matrix, SingularValueDecomposition } from 'ml-matrix';
import { norm } from '../math/elementary.ts';
import { IDENTITY } from '../math/pose.ts';
import { fromRotationVector, multiply, normalizeQuat } from '../math/quat.ts';
import { readVec3 } from '../math/vec3.ts';
import type { Source } from '../model/errors.ts';
import type { Closure, Coordinate, Model } from '../model/model.ts';
import { closureGaps, closureRows, columnsOf, postureAt, RANK_TOLERANCE } from './freedoms.ts';
import type { Freedoms, Posture } from './freedoms.ts';
import { connectLoops, loopJoints } from './topology.ts';

// Gaps and steps are in the dimensionless units of `Freedoms`.
const CONVERGED_GAP = 1e-13;
/** What a file's rounded numbers may leave in a redundant row, which no motion can shut. */
export const ACCEPTED_GAP = 2e-5;
/** Newton is trusted this far from where it linearised. */
const LONGEST_STEP = 0.2;
const SHORTEST_FRACTION = 1e-3;
/** The weight of a joint that should move only when no other can do the job. */
const RELUCTANCE = 1e-9;

export type JointCoordinates = readonly Coordinate[];

/** Loops that share free columns, and so are solved together. */
export interface LoopGroup {
  readonly closures: readonly Closure[];
  readonly columns: readonly number[];
}

interface Solution {
  readonly coordinates: JointCoordinates;
  readonly closed: boolean;
}

export interface Trial {
  readonly coordinates: JointCoordinates;
  readonly posture: Posture;
  readonly gaps: number[];
  /** The size of the gaps, which each step must lessen. */
  readonly gap: number;
}

/** What Newton's method is to bring to zero. */
export interface Equations {
  evaluate(coordinates: JointCoordinates): Trial;
  /** For each column, the move that shuts the gaps to first order. Iterations count from 0. */
  stepFrom(trial: Trial, iteration: number): number[];
}

export function groupLoops(freedoms: Freedoms, heldColumns: ReadonlySet<number>): LoopGroup[] {
  const { model } = freedoms;
  const freeColumns = (closure: Closure): number[] =>
    loopJoints(model, closure)
      .flatMap((joint) => columnsOf(freedoms, joint))
      .filter((column) => !heldColumns.has(column));
  return connectLoops(model.closures, freeColumns).map(({ closures, keys }) => ({
    closures,
    columns: keys,
  }));
}

/** Loops do not depend on where the base is, and at the origin no digits are lost to it. */
export function postureAtOrigin(freedoms: Freedoms, coordinates: JointCoordinates): Posture {
  return postureAt(freedoms, { base: IDENTITY, coordinates });
}

function gapsOf(freedoms: Freedoms, group: LoopGroup, coordinates: JointCoordinates): number[] {
  const posture = postureAtOrigin(freedoms, coordinates);
  return group.closures.map((closure) => norm(closureGaps(posture, closure)));
}

export function isShut(
  freedoms: Freedoms,
  group: LoopGroup,
  coordinates: JointCoordinates,
): boolean {
  return norm(gapsOf(freedoms, group, coordinates)) <= ACCEPTED_GAP;
}

/** The closure to blame for a group that stays open, and its gap in words. */
export function widestGap(
  freedoms: Freedoms,
  group: LoopGroup,
  coordinates: JointCoordinates,
): { source: Source; gap: string } {
  const gaps = gapsOf(freedoms, group, coordinates);
  const widest = Math.max(...gaps);
  const closure = group.closures[Math.max(0, gaps.indexOf(widest))];
  const millimetres = Number((1000 * widest * freedoms.size).toPrecision(3));
  return { source: closure.source, gap: `${millimetres} mm` };
}

/** The coordinates after moving each column by its entry of `step`. */
export function displace(
  freedoms: Freedoms,
  coordinates: JointCoordinates,
  step: readonly number[],
): JointCoordinates {
  return coordinates.map((coordinate, joint) => {
    const column = freedoms.column[joint];
    if (column < 0) return coordinate;
    if (typeof coordinate === 'number') return coordinate + freedoms.rate[joint] * step[column];
    const turn = readVec3(step, column);
    if (turn.every((angle) => angle === 0)) return coordinate;
    return normalizeQuat(multiply(coordinate, fromRotationVector(turn)));
  });
}

/** Springs, racks and the steering stay where they are if the other joints can shut the loops. */
export function isReluctant({ joints, settings }: Model, index: number): boolean {
  const { stiffness, type, mimic } = joints[index];
  const steers = index === settings.steering.joint || mimic !== undefined;
  return stiffness > 0 || type === 'prismatic' || steers;
}

function columnWeights(freedoms: Freedoms): number[] {
  const weights = Array.from({ length: freedoms.count }, () => 1);
  for (const index of freedoms.model.joints.keys()) {
    if (!isReluctant(freedoms.model, index)) continue;
    for (const column of columnsOf(freedoms, index)) weights[column] = RELUCTANCE;
  }
  return weights;
}

function decompose(posture: Posture, group: LoopGroup): SingularValueDecomposition {
  const rows = group.closures
    .flatMap((closure) => closureRows(posture, closure))
    .map((row) => group.columns.map((column) => row[column]));
  return new SingularValueDecomposition(rows, { autoTranspose: true });
}

function rankOf(svd: SingularValueDecomposition): number {
  return svd.diagonal.filter((value) => value > RANK_TOLERANCE).length;
}

/** How many independent gaps the groups' free columns can shut. */
export function loopRank(posture: Posture, groups: readonly LoopGroup[]): number {
  return groups
    .filter((group) => group.columns.length > 0)
    .reduce((total, group) => total + rankOf(decompose(posture, group)), 0);
}

/** The step of least weighted length that shuts, to first order, all that can be shut. */
function shortestStep({ posture, gaps }: Trial, group: LoopGroup): number[] {
  const step = Array.from({ length: posture.freedoms.count }, () => 0);
  if (group.columns.length === 0) return step;
  const svd = decompose(posture, group);
  const rank = rankOf(svd);
  if (rank === 0) return step;

  // Without its redundant rows, J·step = -gaps is Vᵀ·step = -Σ⁻¹Uᵀ·gaps.
  const left = svd.leftSingularVectors.subMatrix(0, gaps.length - 1, 0, rank - 1);
  const right = svd.rightSingularVectors.subMatrix(0, group.columns.length - 1, 0, rank - 1);
  const wanted = left.transpose().mmul(Matrix.columnVector(gaps));
  wanted.divColumnVector(svd.diagonal.slice(0, rank).map((value) => -value));

  const weights = columnWeights(posture.freedoms);
  const roots = group.columns.map((column) => Math.sqrt(weights[column]));
  const weighted = right.mulColumnVector(roots);
  const multipliers = new CholeskyDecomposition(weighted.gram()).solve(wanted);
  const moves = weighted.mmul(multipliers).mulColumnVector(roots);
  group.columns.forEach((column, i) => (step[column] = moves.get(i, 0)));
  return step;
}

/**
 * Shuts the gaps as far as it can. When `tracking`, the start is close to an assembly that must not
 * be left, so it gives up at the first long step instead of searching on.
 */
export function newton(
  { evaluate, stepFrom }: Equations,
  start: JointCoordinates,
  tracking: boolean,
): Trial {
  let best = evaluate(start);
  const iterations = tracking ? 12 : 200;
  for (let i = 0; i < iterations && best.gap > CONVERGED_GAP; i++) {
    const step = stepFrom(best, i);
    const longest = Math.max(...step.map(Math.abs));
    if (longest < CONVERGED_GAP || (tracking && longest > LONGEST_STEP)) break;

    const from = best;
    const reach = Math.min(1, LONGEST_STEP / longest);
    for (let fraction = 1; best === from && fraction > SHORTEST_FRACTION; fraction /= 2) {
      const shortened = step.map((move) => move * reach * fraction);
      const trial = evaluate(displace(from.posture.freedoms, from.coordinates, shortened));
      if (trial.gap < from.gap) best = trial;
    }
    if (best === from) break;
  }
  return best;
}

/** Shuts a group's loops as far as it can. `tracking` is as for `newton`. */
export function closeGroup(
  freedoms: Freedoms,
  group: LoopGroup,
  start: JointCoordinates,
  tracking: boolean,
): Solution {
  const evaluate = (coordinates: JointCoordinates): Trial => {
    const posture = postureAtOrigin(freedoms, coordinates);
    const gaps = group.closures.flatMap((closure) => closureGaps(posture, closure));
    return { coordinates, posture, gaps, gap: norm(gaps) };
  };
  const stepFrom = (trial: Trial): number[] => shortestStep(trial, group);
  const best = newton({ evaluate, stepFrom }, start, tracking);
  return { coordinates: best.coordinates, closed: best.gap <= ACCEPTED_GAP };
}
