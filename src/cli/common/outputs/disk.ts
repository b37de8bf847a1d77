// Where a name leads, and drafts: a file is written beside its place and then renamed into it.

import {
  closeSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

const FAILURES = new Map([
  ['ENOENT', 'its folder does not exist'],
  ['ENOTDIR', 'a file is in the way of its folder'],
  ['EEXIST', 'a file is in the way of its folder'],
  ['EACCES', 'permission was denied'],
  ['EPERM', 'permission was denied'],
  ['EROFS', 'the file system is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
  ['EFBIG', 'it is larger than a file may be here'],
  ['ELOOP', 'its links go round in a circle'],
  ['ENAMETOOLONG', 'its name is too long'],
]);

export function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return FAILURES.get(code) ?? message;
}

/** An absolute path with every link followed, even if what it leads to is not there yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
  }
  const folder = realPath(dirname(path));
  let target: string;
  try {
    target = readlinkSync(path);
  } catch {
    return join(folder, basename(path));
  }
  return realPath(resolve(folder, target));
}

/** The first `length` bytes of a file. */
export function readStart(path: string, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const descriptor = openSync(path, 'r');
  try {
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

let drafts = 0;

export class DraftFile {
  private readonly target: string;
  private readonly descriptor: number;
  private path: string;
  private isOpen = true;

  /** It has the permissions of the file that it will replace. */
  constructor(target: string) {
    this.target = target;
    this.path = join(dirname(target), `.wishbone-${process.pid}-${drafts++}.tmp`);
    this.descriptor = openSync(this.path, 'w', statSync(target, { throwIfNoEntry: false })?.mode);
  }

  get isInPlace(): boolean {
    return this.path === this.target;
  }

  append(bytes: Uint8Array): void {
    writeFileSync(this.descriptor, bytes);
  }

  /** More may be appended afterwards. */
  putInPlace(): void {
    renameSync(this.path, this.target);
    this.path = this.target;
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    closeSync(this.descriptor);
  }

  remove(): void {
    rmSync(this.path, { force: true });
    this.close();
  }
}
