// The cases that a study has finished, one line of JSON each, from which it resumes.

import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { Outcome } from '../study/sweep/evaluate.ts';
import type { Value } from '../study/sweep/study.ts';
import { userPath } from './files.ts';
import { claimFiles, exists } from './study-files.ts';
import { writeWhole } from './write-file.ts';

/** These keys say where something was written, which differs from one machine to the next. */
const PLACES = new Set(['file', 'source', 'sources', 'warnings']);

/** Equal only if all that decides a case's figures is equal. */
export function fingerprintOf(content: unknown): string {
  const text = JSON.stringify(content, (key, value) => (PLACES.has(key) ? undefined : value));
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

interface Line extends Outcome {
  readonly study: string;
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

export class Journal {
  private readonly file: string;
  private readonly fingerprint: string;
  private readonly known = new Map<string, Outcome>();
  private readonly earlier: ReadonlySet<Outcome>;

  /**
   * Reads the journals of all shards in `folder`. `results` are the files that the study will
   * write: they are its own to replace only if its journal lies beside them.
   */
  constructor(
    folder: string,
    suffix: string,
    fingerprint: string,
    results: readonly string[],
    force: boolean,
  ) {
    this.file = join(folder, `cases${suffix}.jsonl`);
    this.fingerprint = fingerprint;
    const lines = this.inFolder(folder, (path) => {
      mkdirSync(path, { recursive: true });
      return readdirSync(path)
        .filter((name) => /^cases.*\.jsonl$/.test(name))
        .flatMap((name) => readFileSync(join(path, name), 'utf8').split('\n').flatMap(parseLine));
    });
    const own = force ? [] : lines.filter(({ study }) => study === fingerprint);
    if (!force && own.length === 0 && lines.length > 0) {
      const cause = 'its results are of another car or study; give another --out, or --force';
      throw new InputError(cause, { file: folder });
    }
    claimFiles(results, force || own.length > 0);
    for (const { values, figures, error } of own) {
      this.known.set(JSON.stringify(values), { values, figures, error });
    }
    this.earlier = new Set(this.known.values());
    if (force || !exists(this.file)) writeWhole('the journal', this.file, '');
  }

  find(values: readonly Value[]): Outcome | undefined {
    return this.known.get(JSON.stringify(values));
  }

  /** Whether it was read from the folder, and not found in this run. */
  isEarlier(outcome: Outcome): boolean {
    return this.earlier.has(outcome);
  }

  add(outcome: Outcome): void {
    this.known.set(JSON.stringify(outcome.values), outcome);
    // The line break goes first, to end a line that was cut short.
    const line = `\n${JSON.stringify({ study: this.fingerprint, ...outcome })}`;
    this.inFolder(this.file, (path) => appendFileSync(path, line));
  }

  private inFolder<T>(file: string, act: (path: string) => T): T {
    try {
      return act(userPath(file));
    } catch (error) {
      throw new InputError(`cannot keep the results here: ${(error as Error).message}`, { file });
    }
  }
}
