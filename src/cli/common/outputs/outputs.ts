// The one way in which a command writes files. docs/command-line.md has the rules.

import {
  accessSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  rmSync,
  statSync,
  writeFileSync,
  type BigIntStats,
} from 'node:fs';
import { dirname, sep } from 'node:path';
import { userPath } from '../../../disk/paths.ts';
import { InputError } from '../../../model/errors.ts';
import { wasRead } from '../../../disk/files.ts';
import { causeOf, DraftFile, readStart, realPath } from './disk.ts';
import type { FileKind } from './kinds.ts';

type Content = Uint8Array | string;

interface Output {
  readonly kind: FileKind;
  /** As the user named it, and where that leads. */
  readonly file: string;
  readonly path: string;
  /** If it is known from the start. A file that already holds it is in nobody's way. */
  readonly content?: Buffer;
  written: boolean;
  /** Earlier runs' content is part of it, so it is never stale. */
  grows?: boolean;
}

/** A file that is written as the run goes. */
export interface Stream {
  write(bytes: Uint8Array): void;
  /** Until this is called, an earlier file of its name is untouched. */
  publish(): void;
  /** One that was never published is dropped. */
  close(): void;
}

/** Bytes, more than any output that is known by a checksum. */
const MOST_READ = 1 << 24;

const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

function statsOf(path: string): BigIntStats | undefined {
  return statSync(path, { throwIfNoEntry: false, bigint: true });
}

function isSameFile(one?: BigIntStats, other?: BigIntStats): boolean {
  // Some file systems number no files.
  return Boolean(one?.ino) && one?.ino === other?.ino && one?.dev === other?.dev;
}

/** Whether two real paths are one file, or one would have to be a folder of the other. */
function overlap(...paths: [string, string]): boolean {
  const [one, other] = paths.map(
    (path) => (IGNORES_CASE ? path.normalize().toLowerCase() : path) + sep,
  );
  return (
    one.startsWith(other) ||
    other.startsWith(one) ||
    isSameFile(statsOf(paths[0]), statsOf(paths[1]))
  );
}

function holdsNothingToLose({
  kind,
  path,
  content,
}: Pick<Output, 'kind' | 'path' | 'content'>): boolean {
  const old = readStart(path, Math.min(statSync(path).size, MOST_READ));
  return old.length === 0 || kind.isOwn(old) || content?.equals(kind.unmark?.(old) ?? old) === true;
}

function refusal({ kind, file }: Pick<Output, 'kind' | 'file'>, error: unknown): InputError {
  return new InputError(`cannot write ${kind.name}: ${causeOf(error)}`, { file });
}

/**
 * Claim every file once the inputs are read and before the work starts, write each when it is ready,
 * and then call `close`. A write that fails does not throw, so that the others are still made.
 */
export class Outputs {
  private readonly force: boolean;
  private readonly makesFolders: boolean;
  private readonly claimed = new Map<string, Output>();
  private readonly superseded: Pick<Output, 'kind' | 'file'>[] = [];
  private readonly failures: unknown[] = [];

  constructor({ force = false }: { readonly force?: boolean }, makesFolders = false) {
    this.force = force;
    this.makesFolders = makesFolders;
  }

  /** Throws an `InputError` unless the file may be written, and can be. It changes nothing. */
  claim(kind: FileKind, file: string | undefined, content?: Content): this {
    if (file === undefined) return this;
    if (file === '') throw new InputError(`the name given for ${kind.name} is empty`);
    try {
      const path = realPath(userPath(file));
      const rival = [...this.claimed.values()].find((other) => overlap(path, other.path));
      if (rival)
        throw new Error(`it is named for two results: ${rival.kind.name} goes to ${rival.file}`);
      const known = content === undefined ? undefined : Buffer.from(content);
      const output = { kind, file, path, content: known, written: false };
      this.checkReplaceable(output);
      if (!this.makesFolders || existsSync(dirname(path))) new DraftFile(path).remove();
      this.claimed.set(file, output);
    } catch (error) {
      throw refusal({ kind, file }, error);
    }
    return this;
  }

  /** Writes a file whole, and says so on standard error. */
  save(file: string | undefined, content: () => Content): void {
    if (file === undefined || !this.write([file], content)) return;
    console.error(`wrote ${this.claimed.get(file)!.kind.name} to ${file}`);
  }

  /** Writes all of `files` or none, by default with the content that each was claimed with. */
  write(files: readonly string[], content?: () => Content): boolean {
    const outputs = files.map((file) => this.claimed.get(file)!);
    const drafts: DraftFile[] = [];
    let current = outputs[0];
    try {
      for (current of outputs) {
        const bytes = current.content ?? Buffer.from(content!());
        // The user may have edited it while the command ran.
        this.checkReplaceable(current);
        if (this.makesFolders) mkdirSync(dirname(current.path), { recursive: true });
        const draft = new DraftFile(current.path);
        drafts.push(draft);
        draft.append(current.kind.mark?.(bytes) ?? bytes);
        draft.close();
      }
      for (const draft of drafts) draft.putInPlace();
    } catch (error) {
      for (const draft of drafts) if (!draft.isInPlace) draft.remove();
      this.fail(current.file, error);
      return false;
    }
    for (const output of outputs) output.written = true;
    return true;
  }

  /** If a write to it fails, the part that was written is removed, which frees the disk for others. */
  stream(file: string): Stream {
    const output = this.claimed.get(file)!;
    let draft: DraftFile | undefined = new DraftFile(output.path);
    const attempt = (act: (open: DraftFile) => void): void => {
      try {
        if (draft) act(draft);
      } catch (error) {
        draft?.remove();
        draft = undefined;
        output.written = false;
        this.fail(file, error);
      }
    };
    return {
      write: (bytes) => attempt((open) => open.append(bytes)),
      publish: () =>
        attempt((open) => {
          if (!open.isInPlace) open.putInPlace();
          output.written = true;
        }),
      close: () => attempt((open) => (open.isInPlace ? open.close() : open.remove())),
    };
  }

  /** Adds to the end of a file, or with `afresh` empties it first. */
  append(file: string, text: string, afresh: boolean): boolean {
    const output = this.claimed.get(file)!;
    output.grows = true;
    try {
      mkdirSync(dirname(output.path), { recursive: true });
      writeFileSync(output.path, text, { flag: afresh ? 'w' : 'a' });
      return true;
    } catch (error) {
      this.fail(file, error);
      return false;
    }
  }

  private fail(file: string, error: unknown): void {
    const isFaultOfOurs = error instanceof TypeError || error instanceof RangeError;
    this.failures.push(isFaultOfOurs ? error : refusal(this.claimed.get(file)!, error));
  }

  /** Names an earlier output that is stale as soon as one of the claimed files has been written. */
  supersede(kind: FileKind, file: string): void {
    this.superseded.push({ kind, file });
  }

  /** Removes an earlier output that would pass for a new one. Any other file stays, unless `forced`. */
  removeStale(kind: FileKind, file: string, forced = false): void {
    try {
      const path = realPath(userPath(file));
      const stats = statsOf(path);
      if (!stats?.isFile() || wasRead(stats)) return;
      if (!forced && (stats.size === 0n || !holdsNothingToLose({ kind, path }))) return;
      rmSync(path);
      console.error(`removed ${file}, which was of an earlier run`);
    } catch (error) {
      const cause = `it is of an earlier run, and cannot be removed: ${causeOf(error)}`;
      this.failures.push(new InputError(cause, { file }));
    }
  }

  /** Throws if anything could not be written. */
  close(): void {
    this.removeUnwritten();
    const last = this.failures.pop();
    this.reportFailures();
    if (last) throw last;
  }

  /** In place of `close`, when the work has failed and its own error is on the way. */
  abandon(): void {
    this.removeUnwritten();
    this.reportFailures();
  }

  private reportFailures(): void {
    for (const failure of this.failures) console.error(`error: ${(failure as Error).message}`);
  }

  /** Once one file is new, the earlier run's others would pass for this run's. */
  private removeUnwritten(): void {
    const outputs = [...this.claimed.values()].filter(({ grows }) => !grows);
    if (!outputs.some(({ written }) => written)) return;
    const stale = [...outputs.filter(({ written }) => !written), ...this.superseded];
    for (const { kind, file } of stale) this.removeStale(kind, file);
  }

  private checkReplaceable(output: Output): void {
    const stats = statsOf(output.path);
    if (!stats) return;
    if (!stats.isFile()) throw new Error('something that is not a file is there');
    if (wasRead(stats)) throw new Error('that would overwrite a file that was read');
    if ([1, 2].some((stream) => isSameFile(stats, fstatSync(stream, { bigint: true })))) {
      throw new Error('what the command prints goes there too');
    }
    accessSync(output.path, constants.W_OK);
    if (this.force || holdsNothingToLose(output)) return;
    const cause = output.kind.otherwise ?? 'it is not an earlier output of the same kind';
    throw new Error(`${cause}, and would be overwritten; give --force, or another name`);
  }
}
