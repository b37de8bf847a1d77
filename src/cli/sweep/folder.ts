// A study's folder: which of the files there it may replace, and which earlier ones must go.

import { join } from 'node:path';
import { usualName, type Design } from '../../design/design.ts';
import { InputError } from '../../model/errors.ts';
import type { CaseOutcome } from '../../study/sweep/evaluate.ts';
import type { Study } from '../../study/sweep/study.ts';
import { variedDesign, type SweptCar } from '../../study/sweep/vary.ts';
import { sheetSavedAt } from '../common/design-sheet.ts';
import { KINDS, type FileKind } from '../common/outputs/kinds.ts';
import { Outputs } from '../common/outputs/outputs.ts';
import type { Fingerprints } from './fingerprint.ts';
import { CaseJournal, readJournals } from './journal.ts';

export interface SweepFiles {
  readonly cases: string;
  readonly table: string;
  readonly page: string;
  readonly sheet: string;
}

interface Subject {
  readonly study: Study;
  readonly car: SweptCar;
  readonly fingerprints: Fingerprints;
}

/** `suffix` is a shard's, such as `-1-of-3`, or empty. */
function filesIn(folder: string, suffix: string): SweepFiles {
  return {
    cases: join(folder, `cases${suffix}.jsonl`),
    table: join(folder, `results${suffix}.csv`),
    page: join(folder, `report${suffix}.html`),
    sheet: join(folder, `best${suffix}.csv`),
  };
}

/** The design of one case, as a sheet to be saved at `file`. */
export function sheetOfCase(
  study: Study,
  car: Design,
  { values }: CaseOutcome,
  file: string,
): string {
  const design = variedDesign(study, car as Design, values);
  // Without a name of its own the car would be called "best".
  return sheetSavedAt(file, { ...design, values: { name: usualName(design), ...design.values } });
}

/** The best design needs no checksum: unless it was edited, it is that of a case that has been run. */
function bestKind(
  { study, car }: Subject,
  earlier: readonly CaseOutcome[],
  file: string,
): FileKind {
  return {
    name: 'the best design',
    otherwise: 'it has been edited, or is not of this study',
    isOwn(old) {
      if (typeof car === 'string') return false;
      const text = old.toString();
      return earlier.some((own) => own.figures && sheetOfCase(study, car, own, file) === text);
    },
  };
}

/** Claims the files and opens the journal. With `force`, the study starts afresh. */
export function openFolder(
  subject: Subject,
  folder: string,
  suffix: string,
  force: boolean,
): { files: SweepFiles; outputs: Outputs; journal: CaseJournal } {
  const { fingerprints } = subject;
  const journals = readJournals(folder);
  const lines = [...journals.values()].flat();
  const earlier = lines.filter(({ study }) => fingerprints.includes(study));
  if (!force && earlier.length === 0 && lines.length > 0) {
    const cause = 'its results are of another car or study; give another --out, or --force';
    throw new InputError(cause, { file: folder });
  }

  const files = filesIn(folder, suffix);
  // Any table may have a column "status", so it is ours only with our cases beside it.
  const tableKind =
    lines.length > 0 ? KINDS.sweepResults : { name: 'the results', isOwn: () => false };
  const outputs = new Outputs({ force }, true)
    .claim(KINDS.sweepCases, files.cases)
    .claim(tableKind, files.table)
    .claim(KINDS.sweepReport, files.page)
    .claim(bestKind(subject, earlier, files.sheet), files.sheet);

  const removeResults = ({ table, page, sheet }: SweepFiles, forced: boolean): void => {
    outputs.removeStale(KINDS.sweepResults, table);
    outputs.removeStale(KINDS.sweepReport, page);
    outputs.removeStale(bestKind(subject, earlier, sheet), sheet, forced);
  };
  if (force) {
    // At once, so that none is left beside the new cases if the study is interrupted.
    removeResults(files, true);
    for (const [other, cases] of journals) {
      if (other === suffix || cases.some(({ study }) => fingerprints.includes(study))) continue;
      removeResults(filesIn(folder, other), cases.length > 0);
      outputs.removeStale(KINDS.sweepCases, filesIn(folder, other).cases);
    }
  }
  // The whole study's best design takes the place of its shards'.
  for (const other of suffix === '' ? journals.keys() : []) {
    const { sheet } = filesIn(folder, other);
    if (other !== '') outputs.supersede(bestKind(subject, earlier, sheet), sheet);
  }
  const journal = new CaseJournal(
    outputs,
    files.cases,
    fingerprints[0],
    force ? [] : earlier,
    subject.study.run !== undefined,
  );
  return { files, outputs, journal };
}
