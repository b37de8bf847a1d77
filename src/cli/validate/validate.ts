// `--validate`: spreads the groups of checks over threads, and prints the report.

import { availableParallelism } from 'node:os';
import type { Check } from '../../../validate/check.ts';
import { GROUP_NAMES, longestFirst, skipGroup, type GroupName } from '../../../validate/groups.ts';
import { countOf, outcomeOf } from '../../../validate/outcome.ts';
import { InputError, type EngineName, type Model } from '../../index.ts';
import { sum } from '../../math/scalar.ts';
import { engineFor } from '../../sim/engine-for.ts';
import { ThreadPool } from '../../threads/pool.ts';
import { freeBase } from '../../vehicle/describe/free-base.ts';
import { asVehicle } from '../../vehicle/describe/mechanism.ts';
import { DEFAULT_SEEDS, type WorldName } from '../../world/worlds.ts';
import { loadModel } from '../../disk/files.ts';
import { printEngineNote } from '../common/output.ts';
import { CheckProgress } from './progress.ts';
import { formatReport, groupOutcome, summaryOf } from './report.ts';
import type { ValidationJob } from './worker.ts';

interface ValidateOptions {
  readonly urdf?: string;
  readonly freeBase?: boolean;
  readonly engine?: EngineName;
  readonly world?: WorldName;
  readonly seed?: number;
  /** Group names, separated by commas. */
  readonly only?: string;
  readonly json: boolean;
}

/** Unless they are asked for, soil is checked only in the world that has it, and a lap needs a track. */
function chooseGroups({ only, world }: ValidateOptions): GroupName[] {
  if (only === undefined) {
    const applies = (group: GroupName): boolean =>
      (group !== 'soil' || world === 'sand') && (group !== 'lap' || world !== 'flat');
    return GROUP_NAMES.filter(applies);
  }
  const wanted = only.split(',').map((name) => name.trim());
  const unknown = wanted.find((name) => !GROUP_NAMES.some((group) => group === name));
  if (unknown !== undefined) {
    throw new InputError(`--only: "${unknown}" is not one of ${GROUP_NAMES.join(', ')}`);
  }
  if (world === 'flat' && wanted.includes('lap')) {
    throw new InputError('--only lap: the world "flat" has no track');
  }
  return GROUP_NAMES.filter((group) => wanted.includes(group));
}

/** True for the bundled buggy and for any copy of it, wherever the file lies. */
function isBundled(model: Model): boolean {
  const essence = (car: Model): string =>
    JSON.stringify(car, (key, value) => (key === 'source' || key === 'warnings' ? 0 : value));
  return essence(model) === essence(loadModel());
}

/** Each thread takes the longest group that is left, and keeps its compiled code for the next. */
async function runGroups(groups: GroupName[], job: Omit<ValidationJob, 'group'>): Promise<Check[]> {
  const results = new Map<GroupName, Check[]>();
  const progress = new CheckProgress(process.stderr, groups.length);
  const script = new URL('./worker.js', import.meta.url);
  const pool = new ThreadPool<ValidationJob, Check[]>(script, availableParallelism());

  const work = async (group: GroupName): Promise<void> => {
    const begin = (): ValidationJob => {
      progress.update(group, 'starting');
      return { ...job, group };
    };
    const checks = await pool.run(begin, (stage) => progress.update(group, stage));
    results.set(group, checks);
    progress.finish(group, groupOutcome(checks));
  };
  try {
    await Promise.all(longestFirst(groups).map(work));
  } finally {
    await pool.close();
    progress.clear();
  }
  return groups.flatMap((group) => results.get(group) ?? []);
}

/** Returns the exit status. Bad input throws an `InputError`. */
export async function validateCommand(options: ValidateOptions): Promise<number> {
  const { urdf, world = 'circuit', seed } = options;
  const groups = chooseGroups(options);
  const model = options.freeBase ? freeBase(loadModel(urdf)) : loadModel(urdf);
  const { vehicle, notVehicle } = asVehicle(model);
  for (const warning of [...model.warnings, ...(vehicle?.warnings ?? [])]) {
    process.stderr.write(`warning: ${warning}\n`);
  }

  const bundled = urdf === undefined || isBundled(model);
  const tied = model.floating ? undefined : 'it is tied to the world; --free-base releases it';
  const onSkid =
    vehicle?.wheels.length === 2 ? 'it rests on a skid, not on tyres alone' : undefined;
  const obstacle = notVehicle ?? tied ?? onSkid;
  // No engine needs choosing for a model that will not be run.
  const { engine, engineNote } = engineFor(
    model,
    options.engine ?? (obstacle ? 'rapier' : undefined),
  );
  printEngineNote({ engineNote });
  const elsewhere =
    world !== 'circuit' || (seed ?? DEFAULT_SEEDS.circuit) !== DEFAULT_SEEDS.circuit;
  const subject = { model, simulated: model, engine, bundled, elsewhere };
  const checks = obstacle
    ? groups.flatMap((group) => skipGroup(group, obstacle))
    : await runGroups(groups, { subject, world, seed });
  const mass = sum(model.links.map((link) => link.mass));
  const outcome = outcomeOf(checks);
  const passed = outcome === 'pass';
  const verdicts = ['pass', 'fail', 'reported', 'skipped'] as const;
  const counts = Object.fromEntries(verdicts.map((verdict) => [verdict, countOf(checks, verdict)]));
  const report = options.json
    ? JSON.stringify({ passed, outcome, counts, engine, model: model.name, checks }, null, 2)
    : formatReport(`${model.name}, ${mass.toPrecision(4)} kg, on ${engine}`, checks);
  process.stdout.write(`${report}\n`);
  // The table says so itself.
  if (options.json && outcome === 'unchecked') process.stderr.write(`${summaryOf(checks)}\n`);
  return passed ? 0 : 1;
}
