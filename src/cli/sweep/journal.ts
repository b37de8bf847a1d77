// The cases that a study has finished, one line of JSON each, from which it resumes.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { userPath } from '../../disk/paths.ts';
import { InputError } from '../../model/errors.ts';
import type { CaseOutcome } from '../../study/sweep/evaluate.ts';
import type { SweptValue } from '../../study/sweep/study.ts';
import { packageVersion } from '../../disk/files.ts';
import { causeOf } from '../common/outputs/disk.ts';
import type { Outputs } from '../common/outputs/outputs.ts';

/** Figures that differ by less than this share, or this amount, are the same. */
const SAME = 1e-6;

interface Line extends CaseOutcome {
  readonly study: string;
  /** The release that ran it. It is absent from 0.1.0's, whose runs were not checked for strikes. */
  readonly release?: string;
}

/** A line that an interruption cut short is passed over. */
function parseLine(text: string): Line[] {
  try {
    const line: Line = JSON.parse(text);
    return Array.isArray(line.values) && (line.figures ?? line.error) ? [line] : [];
  } catch {
    return [];
  }
}

/** The cases of every shard in a folder, by the suffix of its files' names. */
export function readJournals(folder: string): Map<string, Line[]> {
  const path = userPath(folder);
  try {
    const names = existsSync(path) ? readdirSync(path) : [];
    return new Map(
      names.flatMap((name): [string, Line[]][] => {
        const [, suffix] = /^cases(.*)\.jsonl$/.exec(name) ?? [];
        if (suffix === undefined) return [];
        return [[suffix, readFileSync(join(path, name), 'utf8').split('\n').flatMap(parseLine)]];
      }),
    );
  } catch (error) {
    throw new InputError(`cannot keep the results here: ${causeOf(error)}`, { file: folder });
  }
}

export class CaseJournal {
  private readonly outputs: Outputs;
  private readonly file: string;
  private readonly fingerprint: string;
  private readonly known = new Map<string, CaseOutcome>();
  private readonly earlier: ReadonlySet<CaseOutcome>;
  private readonly release = packageVersion();
  /** The keys of the known cases that another release ran. */
  private readonly foreign = new Set<string>();
  /** What that release gave for the car as it is. */
  private foreignBaseline?: CaseOutcome;
  /** False once a write has failed. The study goes on, since its results may still be written. */
  private writable = true;

  /**
   * `file` has been claimed. It is emptied unless there are `earlier` cases to resume from.
   * Of a study that `runs` a manoeuvre, those that were not checked are kept, but are run again.
   */
  constructor(
    outputs: Outputs,
    file: string,
    fingerprint: string,
    earlier: readonly Line[],
    runs: boolean,
  ) {
    this.outputs = outputs;
    this.file = file;
    this.fingerprint = fingerprint;
    for (const { study: _, release, ...outcome } of earlier) {
      const key = JSON.stringify(outcome.values);
      const isOurs = release === this.release;
      if (runs && !release) continue;
      if (!isOurs && outcome.values.length === 0) this.foreignBaseline = outcome;
      if (!isOurs && this.known.has(key) && !this.foreign.has(key)) continue;
      this.known.set(key, outcome);
      this.foreign[isOurs ? 'delete' : 'add'](key);
    }
    this.earlier = new Set(this.known.values());
    if (!outputs.append(file, '', earlier.length === 0)) outputs.close();
  }

  /** Whether some cases were run by another release, which may have given other figures. */
  get hasOtherRelease(): boolean {
    return this.foreign.size > 0 && this.foreignBaseline !== undefined;
  }

  /** Forgets the other release's cases, unless the car as it is still gives the same figures. */
  compareBaseline(now: CaseOutcome): void {
    const { figures } = this.foreignBaseline!;
    const agrees =
      figures &&
      Object.entries(figures).every(([name, then]) => {
        const value = now.figures?.[name];
        if (typeof then !== 'number' || typeof value !== 'number')
          return (then ?? null) === (value ?? null);
        return Math.abs(value - then) <= SAME * Math.max(1, Math.abs(then));
      });
    if (agrees) return;
    console.error('the stored cases are run again, since this release gives other figures');
    for (const key of this.foreign) this.known.delete(key);
  }

  find(values: readonly SweptValue[]): CaseOutcome | undefined {
    return this.known.get(JSON.stringify(values));
  }

  /** Whether it was read from the folder, and not found in this run. */
  isEarlier(outcome: CaseOutcome): boolean {
    return this.earlier.has(outcome);
  }

  add(outcome: CaseOutcome): void {
    this.known.set(JSON.stringify(outcome.values), outcome);
    // The line break goes first, to end a line that was cut short.
    const line = `\n${JSON.stringify({ study: this.fingerprint, release: this.release, ...outcome })}`;
    if (this.writable) this.writable = this.outputs.append(this.file, line, false);
  }
}
