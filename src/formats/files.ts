import { InputError } from '../model/errors.ts';
import { findPath, isRemote, normalizePath, packageIn, type Disk } from './paths.ts';

/** The files that a URDF may name: includes and meshes. Each goes by its name in messages. */
export interface Files {
  /** The file that `name` means where it is written in the file `from`, if there is one. */
  find(name: string, from: string): string | undefined;
  whyNotFound(name: string): string;
  /** May throw an `InputError`. */
  read(file: string): Uint8Array;
}

/** Says why `find` gave nothing, to follow the name. */
export function whyNotFound(name: string): string {
  if (isRemote(name)) return 'is on the network, which is never reached';
  const inPackage = packageIn(name);
  return inPackage ? `was not found (try --package ${inPackage}=DIR)` : 'was not found';
}

/** Files by relative path, such as those of a folder that was dropped on the page. */
export function filesInMemory(contents: ReadonlyMap<string, Uint8Array>): Files {
  const names = new Map([...contents.keys()].map((name) => [normalizePath(name), name]));
  const read = (path: string): Uint8Array => {
    const bytes = contents.get(names.get(normalizePath(path)) ?? path);
    if (!bytes) throw new InputError('no such file', { file: path });
    return bytes;
  };
  const disk: Disk = {
    read,
    isFile: (path) => names.has(path),
    list: (folder) =>
      [...names.keys()].flatMap((path) =>
        path.startsWith(folder) ? path.slice(folder.length).split('/', 1) : [],
      ),
  };
  return {
    read,
    whyNotFound,
    find: (name, from) => names.get(findPath(name, normalizePath(from), disk) ?? ''),
  };
}
