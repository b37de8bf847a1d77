// A car as JSON, for a recording to carry. It keeps the URDF's own text, because writing a model out
// again rounds its rotations, and a replay needs every bit.

import { strFromU8, strToU8 } from 'fflate';
import { readAttachments } from '../../formats/attachments.ts';
import type { Files } from '../../formats/files.ts';
import type { Model } from '../../model/model.ts';
import { parseUrdf } from '../../urdf/parse.ts';

export interface PackedCar {
  /** The URDF's name, without its folder. */
  readonly file: string;
  /** Plain URDF: a xacro file is expanded. */
  readonly urdf: string;
  /** The file that each name stands for, where it is written in the file `from`. */
  readonly names: readonly { name: string; from: string; file: string }[];
  /** Of the files that bear on the physics, with one character for each byte. */
  readonly contents: Readonly<Record<string, string>>;
}

function build(urdf: string, file: string, files: Files): Model {
  return readAttachments(parseUrdf(urdf, file), files);
}

function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

/** `path` is the URDF's among `files`. The recording is not told the user's folders. */
export function packCar(urdf: string, path: string, files: Files): PackedCar {
  const aliases = new Map([[path, baseName(path)]]);
  const aliasOf = (file: string): string => {
    if (!aliases.has(file)) aliases.set(file, `${aliases.size}/${baseName(file)}`);
    return aliases.get(file)!;
  };
  const names: PackedCar['names'][number][] = [];
  const contents: Record<string, string> = {};
  build(urdf, path, {
    whyNotFound: files.whyNotFound,
    find(name, from) {
      const file = files.find(name, from);
      if (file !== undefined) names.push({ name, from: aliasOf(from), file: aliasOf(file) });
      return file;
    },
    read(file) {
      const bytes = files.read(file);
      contents[aliasOf(file)] = strFromU8(bytes, true);
      return bytes;
    },
  });
  return { file: aliasOf(path), urdf, names, contents };
}

/** It reads nothing but what the car carries. */
export function unpackCar({ file, urdf, names, contents }: PackedCar): Model {
  return build(urdf, file, {
    whyNotFound: () => 'is not in the recording',
    find: (name, from) => names.find((each) => each.name === name && each.from === from)?.file,
    read: (alias) => strToU8(contents[alias] ?? '', true),
  });
}
