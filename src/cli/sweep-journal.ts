// The cases that a study has finished, one line of JSON each, from which it resumes.

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { Outcome } from '../study/sweep/evaluate.ts';
import type { Value } from '../study/sweep/study.ts';
import { userPath } from './files.ts';
import { causeOf } from './outputs/disk.ts';
import type { Outputs } from './outputs/outputs.ts';

/** These keys say where something was written, which differs from one machine to the next. */
const PLACES = new Set(['file', 'source', 'sources', 'warnings', 'notes']);

/** Equal only if all that decides a case's figures is equal. */
export function fingerprintOf(content: unknown): string {
  const text = JSON.stringify(content, (key, value) => (PLACES.has(key) ? undefined : value));
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

interface Line extends Outcome {
  readonly study: string;
  /** Absent where a run was not yet checked for strikes and for reaching its goal. */
  readonly checked?: true;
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

export class Journal {
  private readonly outputs: Outputs;
  private readonly file: string;
  private readonly fingerprint: string;
  private readonly known = new Map<string, Outcome>();
  private readonly earlier: ReadonlySet<Outcome>;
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
    for (const { study: _, checked, ...outcome } of earlier) {
      if (checked || !runs) this.known.set(JSON.stringify(outcome.values), outcome);
    }
    this.earlier = new Set(this.known.values());
    if (!outputs.append(file, '', earlier.length === 0)) outputs.close();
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
    const line = `\n${JSON.stringify({ study: this.fingerprint, ...outcome, checked: true })}`;
    if (this.writable) this.writable = this.outputs.append(this.file, line, false);
  }
}
