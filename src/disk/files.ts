// Reads files, cars and worlds from this machine's disk.

import { existsSync, readFileSync, statSync, type BigIntStats } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { readAttachments } from '../formats/attachments.ts';
import { whyNotFound, type Files } from '../formats/files.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { decodeXml } from '../urdf/decode.ts';
import { isXacro } from '../urdf/xacro/expand.ts';
import { readRobot, type Robot } from '../urdf/xacro/read.ts';
import { decodeCircuit } from '../world/circuit-file.ts';
import { flatWorld } from '../world/flat.ts';
import type { World } from '../world/world.ts';
import { DEFAULT_SEEDS, generateWorld, type WorldName } from '../world/worlds.ts';
import { findMesh, setPackages } from './mesh-paths.ts';
import { circuitPath, packageRoot, urdfPath, userFolder, userPath } from './paths.ts';

/** `--arg` and `--package`. */
export interface FileOptions {
  readonly arg?: ReadonlyMap<string, string>;
  readonly package?: ReadonlyMap<string, string>;
}

/** Bytes. Checked before reading, so that a wrong file cannot fill the memory. */
const LARGEST_FILE = 200_000_000;

const READ_FAILURES = new Map([
  ['ENOENT', 'no such file'],
  ['ENOTDIR', 'no such file'],
  ['EISDIR', 'this is a folder, not a file'],
  ['EACCES', 'permission to read it was denied'],
]);

/** Every file that this command has read. */
const inputs = new Set<string>();

/** The same for all names and links of one file. A new file may get the number of a deleted one. */
function keyOf({ dev, ino, birthtimeNs }: BigIntStats): string {
  return `${dev} ${ino} ${birthtimeNs}`;
}

export function wasRead(stats: BigIntStats): boolean {
  // Some file systems number no files.
  return stats.ino !== 0n && inputs.has(keyOf(stats));
}

/** Messages name the file as the user typed it. */
export function readBytes(file: string): Uint8Array {
  const path = userPath(file);
  try {
    const stats = statSync(path, { bigint: true });
    inputs.add(keyOf(stats));
    if (stats.size <= LARGEST_FILE) return readFileSync(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    const cause = READ_FAILURES.get(code) ?? message;
    throw new InputError(path === file ? cause : `${cause} (${path})`, { file });
  }
  throw new InputError(`it is larger than ${LARGEST_FILE / 1e6} MB, the limit`, { file });
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8')).version;
}

let xacroArgs: FileOptions['arg'];

/** Like the working folder, these then hold for every file that the command reads. */
export function setFileOptions(options: FileOptions): void {
  const folders = [...(options.package ?? [])].map(([name, folder]): [string, string] => {
    const path = userPath(folder);
    if (existsSync(path) && statSync(path).isDirectory()) return [name, path];
    throw new InputError(`--package ${name}: there is no folder ${path}`);
  });
  setPackages(new Map(folders));
  xacroArgs = options.arg;
}

/** If the user typed a relative path, messages name the files that it leads to in the same way. */
export const FILES_ON_DISK: Files = {
  read: readBytes,
  whyNotFound,
  find(name, from) {
    const path = findMesh(name, userPath(from));
    return path && (isAbsolute(from) ? path : relative(userFolder(), path));
  },
};

/**
 * Reads a URDF or xacro file with its meshes, by default the bundled buggy. The absolute path of each
 * file that it tries to read is added to `read`.
 */
export function loadRobot(path?: string, read?: Set<string>): Robot {
  const files: Files = {
    ...FILES_ON_DISK,
    read(file) {
      read?.add(userPath(file));
      return readBytes(file);
    },
  };
  if (path === '') throw new InputError('the name of the URDF is empty');
  const env = new Map(Object.entries(process.env).map(([name, value = '']) => [name, value]));
  const { model, urdfText } = readRobot(path ?? urdfPath(), files, { args: xacroArgs, env });
  return { model: readAttachments(model, files), urdfText };
}

/** A URDF or xacro file's model, by default the bundled buggy's. */
export function loadModel(path?: string): Model {
  return loadRobot(path).model;
}

/** The page is given plain URDF: the file itself, or the expansion of a xacro file. */
export function plainUrdf(path: string): { path: string } | { text: string } {
  const xacro = isXacro(decodeXml(readBytes(path), path), path);
  return xacro ? { text: loadRobot(path).urdfText } : { path };
}

/** The usual circuit is read from its file. The flat world has no use for a seed. */
export function loadWorld(name: WorldName, seed?: number): World {
  if (name === 'flat') return flatWorld();
  const isBundled = name === 'circuit' && (seed ?? DEFAULT_SEEDS.circuit) === DEFAULT_SEEDS.circuit;
  return isBundled ? decodeCircuit(readBytes(circuitPath())) : generateWorld(name, seed);
}
