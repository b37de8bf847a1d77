// Which cases a study runs: all of a grid, or those that an optimisation asks for.

import { below, between, createRandom, type Random } from '../../math/random.ts';
import { sum } from '../../math/scalar.ts';
import type { CaseOutcome } from './evaluate.ts';
import type { Study, SweptValue } from './study.ts';

/** Runs a batch, in any order and at once, and answers in the order asked. */
export type Evaluate = (batch: readonly (readonly SweptValue[])[]) => Promise<CaseOutcome[]>;

const LEAST_POPULATION = 8;
const MEMBERS_A_PARAMETER = 4;
/** The chance that a coordinate of a trial is a new one. */
const CROSSOVER = 0.9;

/** The last parameter changes fastest. */
export function gridOf({ parameters }: Study): SweptValue[][] {
  return parameters.reduce<SweptValue[][]>(
    (cases, { values = [] }) => cases.flatMap((start) => values.map((value) => [...start, value])),
    [[]],
  );
}

/** How far an outcome is outside the study's limits: 0 within them, and infinite if it failed. */
export function excessOf({ limits }: Study, { figures }: CaseOutcome): number {
  if (!figures) return Infinity;
  const excesses = limits.map(([key, { min = -Infinity, max = Infinity }]) => {
    const value = figures[key] ?? undefined;
    return value === undefined ? Infinity : Math.max(0, min - value, value - max);
  });
  return sum(excesses);
}

/** Keeping to the limits comes before the goal. */
function isBetter(study: Study, a: CaseOutcome, b: CaseOutcome): boolean {
  const [excessA, excessB] = [a, b].map((outcome) => excessOf(study, outcome));
  if (excessA !== excessB) return excessA < excessB;
  const [costA, costB] = [a, b].map(({ figures }) => {
    const value = study.goal && figures?.[study.goal.figure];
    return typeof value === 'number' ? study.goal!.sign * value : Infinity;
  });
  return costA < costB;
}

function leaderOf(study: Study, outcomes: readonly CaseOutcome[]): CaseOutcome {
  return outcomes.reduce((best, outcome) => (isBetter(study, outcome, best) ? outcome : best));
}

/** Undefined if there is no goal, or no case that shows it and keeps to the limits. */
export function bestOf(study: Study, outcomes: readonly CaseOutcome[]): CaseOutcome | undefined {
  if (!study.goal || outcomes.length === 0) return undefined;
  const best = leaderOf(study, outcomes);
  const scored = typeof best.figures?.[study.goal.figure] === 'number';
  return scored && excessOf(study, best) === 0 ? best : undefined;
}

/** A Latin hypercube: each member has a slice of each range to itself. */
function scatter(random: Random, bounds: readonly (readonly number[])[], size: number): number[][] {
  const slices = bounds.map(() => Array.from({ length: size }, (_, i) => i));
  return Array.from({ length: size }, () =>
    bounds.map(([low, high], i) => {
      const [slice] = slices[i].splice(below(random, slices[i].length), 1);
      return low + ((slice + random()) / size) * (high - low);
    }),
  );
}

/**
 * Differential evolution (Storn and Price; "current to best"). It needs no gradient, steps round
 * failed cases and runs a generation at once. Its cases depend on the seed alone, so a search that
 * is started again asks for the same ones.
 */
export async function optimise(study: Study, evaluate: Evaluate): Promise<CaseOutcome[]> {
  const random = createRandom(study.seed, 'search');
  const bounds = study.parameters.map((parameter) => parameter.bounds!);
  const size = Math.min(
    study.cases,
    Math.max(LEAST_POPULATION, MEMBERS_A_PARAMETER * bounds.length),
  );
  const members = await evaluate(scatter(random, bounds, size));
  const all = [...members];
  while (all.length < study.cases) {
    const points = members.map(({ values }) => values as number[]);
    const leader = leaderOf(study, members).values as number[];
    const trials = points.slice(0, study.cases - all.length).map((point) => {
      const first = below(random, size);
      const [a, b] = [points[first], points[(first + 1 + below(random, size - 1)) % size]];
      const stride = between(random, 0.4, 0.9);
      const certain = below(random, point.length);
      return point.map((own, i) => {
        if (i !== certain && random() > CROSSOVER) return own;
        const moved = own + stride * (leader[i] - own + a[i] - b[i]);
        const [low, high] = bounds[i];
        // Half way to a bound that is passed, so that members do not pile up on it.
        return moved < low ? (own + low) / 2 : moved > high ? (own + high) / 2 : moved;
      });
    });
    (await evaluate(trials)).forEach((outcome, i) => {
      all.push(outcome);
      if (!isBetter(study, members[i], outcome)) members[i] = outcome;
    });
  }
  return all;
}
