import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { urdfPath, userPath } from '../../disk/paths.ts';
import { InputError } from '../../model/errors.ts';
import { decodeBytes } from '../../model/text.ts';
import type { SheetOptions } from '../../sheets/read-sheet.ts';
import { MANOEUVRES } from '../../study/manoeuvres/manoeuvres.ts';
import { reportHtml } from '../../study/report/page.ts';
import { toCsv } from '../../study/report/text.ts';
import type { CaseOutcome } from '../../study/sweep/evaluate.ts';
import { bestOf, gridOf, optimise, type Evaluate } from '../../study/sweep/search.ts';
import { parseStudy, type Study, type SweptValue } from '../../study/sweep/study.ts';
import { resultRows, type Results } from '../../study/sweep/sweep-report.ts';
import { variedDesign, variedUrdf } from '../../study/sweep/vary.ts';
import { parseXml } from '../../urdf/xml.ts';
import { ThreadPool } from '../../threads/pool.ts';
import { loadRobot, readBytes, type FileOptions } from '../../disk/files.ts';
import { EXIT, printWarnings } from '../common/output.ts';
import { loadSheetUnlessXml } from '../common/study-files.ts';
import { fingerprintsOf, type Fingerprints, type RobotInput } from './fingerprint.ts';
import { openFolder, sheetOfCase } from './folder.ts';
import type { CaseJournal } from './journal.ts';
import { ProgressBar } from './progress.ts';
import { printResults, reportOf } from './results.ts';
import type { SweepAssignment } from './worker.ts';
import type { WorldOptions } from '../common/world-options.ts';

/** Counted from 1. */
export interface Shard {
  readonly part: number;
  readonly parts: number;
}

export interface SweepOptions extends SheetOptions, FileOptions, WorldOptions {
  readonly out?: string;
  readonly jobs?: number;
  readonly shard?: Shard;
  readonly force?: boolean;
  readonly json: boolean;
}

function worldOptionsFor({ run, file }: Study, { world, seed }: WorldOptions): WorldOptions {
  if (!run && (world ?? seed) !== undefined) {
    throw new InputError('--world and --seed need a study with "run"', { file });
  }
  if (run && MANOEUVRES[run.scenario].ground && (world ?? 'flat') !== 'flat') {
    throw new InputError(`${run.scenario} builds its own road; omit --world`, { file });
  }
  return { world, seed };
}

function robotInput(file: string): RobotInput {
  const read = new Set<string>();
  const robot = loadRobot(file, read);
  // What xacro includes is in the text already.
  const attachments = [...read].filter(
    (path) =>
      path !== userPath(file) && !/\.(urdf|xacro|xml|ya?ml)$/i.test(path) && existsSync(path),
  );
  return { ...robot, attachments };
}

function assign(
  studyFile: string,
  options: SweepOptions,
): SweepAssignment & { fingerprints: Fingerprints } {
  const study = parseStudy(decodeBytes(readBytes(studyFile)), studyFile);
  const worldOptions = worldOptionsFor(study, options);
  const given = study.car ?? urdfPath();
  const file = isAbsolute(given) ? given : join(dirname(studyFile), given);
  const source = loadSheetUnlessXml(file, options) ?? robotInput(file);
  const [car, content] = 'model' in source ? [source.urdfText, source.model] : [source, source];
  printWarnings(content.warnings);
  // A name that the car does not have is the study's fault, and not that of each case.
  const first = study.parameters.map(({ values, bounds }) => (values ?? bounds)![0]);
  if (typeof car === 'string') variedUrdf(study, parseXml(car, file), first);
  else variedDesign(study, car, first);

  const fingerprints = fingerprintsOf(study, source, worldOptions);
  return {
    study,
    car,
    file,
    fileOptions: { package: options.package },
    worldOptions,
    fingerprints,
  };
}

function refuseUnknownFigures({ named, file }: Study, { figures }: CaseOutcome): void {
  const unknown = figures && named.find((key) => !Object.hasOwn(figures, key));
  if (!unknown) return;
  const cause = `there is no figure "${unknown}"; there are ${Object.keys(figures).join(', ')}`;
  throw new InputError(cause, { file });
}

async function runCases(
  assignment: SweepAssignment,
  journal: CaseJournal,
  { jobs = availableParallelism(), shard = { part: 1, parts: 1 } }: SweepOptions,
): Promise<Results & { reused: number }> {
  const { study } = assignment;
  const grid = gridOf(study).filter((_, i) => i % shard.parts === shard.part - 1);
  const bar = new ProgressBar(study.optimises ? study.cases : grid.length);
  const pool = new ThreadPool<readonly SweptValue[], CaseOutcome>(
    new URL('./worker.js', import.meta.url),
    jobs,
    // Building a car makes much short-lived garbage, which a larger nursery collects less often.
    { workerData: assignment, resourceLimits: { maxYoungGenerationSizeMb: 128 } },
  );
  let isOver = false;
  const evaluate: Evaluate = async (batch) => {
    const note = (outcome: CaseOutcome, reused: boolean): void => {
      refuseUnknownFigures(study, outcome);
      if (!reused) journal.add(outcome);
      if (outcome.values.length > 0) bar.count(outcome, reused);
    };
    for (const outcome of batch.flatMap((values) => journal.find(values) ?? []))
      note(outcome, true);
    const cases = batch.filter((values) => !journal.find(values));
    const work = async (values: readonly SweptValue[]): Promise<void> => {
      const outcome = await pool
        .run(() => values)
        .catch((error) => ({ values, error: `internal error: ${String(error)}` }));
      // A case that is cut off as the pool closes has not failed.
      if (!isOver) note(outcome, false);
    };
    await Promise.all(cases.map(work));
    return batch.map((values) => journal.find(values)!);
  };
  try {
    if (journal.hasOtherRelease) journal.compareBaseline(await pool.run(() => []));
    const [baseline, ...ofGrid] = await evaluate([[], ...grid]);
    const outcomes = study.optimises ? await optimise(study, evaluate) : ofGrid;
    return {
      study,
      baseline,
      outcomes,
      reused: outcomes.filter((own) => journal.isEarlier(own)).length,
    };
  } finally {
    isOver = true;
    bar.close();
    await pool.close();
  }
}

/** Returns the exit status, which is a failure if no case worked or none met the goal's limits. */
export async function sweepCommand(studyFile: string, options: SweepOptions): Promise<number> {
  const started = performance.now();
  const { fingerprints, ...assignment } = assign(studyFile, options);
  const { study, car, file } = assignment;
  const { shard, force = false } = options;
  if (shard && study.optimises) {
    throw new InputError(
      '--shard splits a grid; each step of an optimisation needs the one before',
    );
  }
  const folder = options.out ?? `${basename(studyFile).replace(/\.json$/i, '')}-results`;
  const suffix = shard ? `-${shard.part}-of-${shard.parts}` : '';
  const { files, outputs, journal } = openFolder(
    { study, car, fingerprints },
    folder,
    suffix,
    force,
  );

  const { reused, ...results } = await runCases(assignment, journal, options);
  const best = bestOf(study, results.outcomes);
  outputs.save(files.table, () => toCsv(resultRows(results)));
  outputs.save(files.page, () => reportHtml(reportOf(results, car, file)));
  if (best && typeof car !== 'string') {
    outputs.save(files.sheet, () => sheetOfCase(study, car, best, files.sheet));
  }
  printResults(results, reused, (performance.now() - started) / 1000, options.json);
  outputs.close();
  const { outcomes } = results;
  const worked = study.goal ? best : outcomes.some(({ figures }) => figures);
  return worked || outcomes.length === 0 ? EXIT.success : EXIT.failure;
}
