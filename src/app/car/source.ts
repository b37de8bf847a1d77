// A car's files, wherever they came from: the server, a drop on the page, or the workshop.

import { filesInMemory, type Files } from '../../formats/files.ts';

export interface CarSource {
  /** The URDF's name, for messages. */
  readonly file: string;
  /** Plain URDF. Without it, `file` is read from among `files`, and may be xacro. */
  readonly urdfText?: string;
  /** Meshes, tyre files and the like. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** Whether `files` go by their paths in a folder, or by the names that the URDF gives them. */
  readonly inFolder: boolean;
  /** True if the workshop built it. */
  readonly designed?: boolean;
  /** True if it came from the user's disk, which the page cannot read again by itself. */
  readonly opened?: boolean;
}

export function filesOf({ file, files, inFolder }: CarSource): Files {
  const whyNotFound = (): string => 'was not found';
  if (inFolder) return { ...filesInMemory(files), whyNotFound };
  return {
    whyNotFound,
    read: (name) => files.get(name)!,
    find(name, from) {
      const folder = from === file ? '' : from.slice(0, from.lastIndexOf('/') + 1);
      return files.has(folder + name) ? folder + name : undefined;
    },
  };
}
