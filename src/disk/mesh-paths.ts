// Finds the meshes and includes of a URDF on this machine's disk.

import { accessSync, constants, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, extname, join, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { findPath, type Disk } from '../formats/paths.ts';
import { decodeBytes } from '../model/text.ts';

/** A device or a pipe is no file, and reading one might never end. */
function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function list(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

const DISK: Disk = { isFile: isReadable, list, read: (path) => readFileSync(path) };

function withSlashes(path: string): string {
  return resolve(path).replaceAll(sep, '/');
}

/** Where ROS 1 and ROS 2 keep their packages, if either is set up. */
function rosFolders(): string[] {
  const [first, second] = [process.env.ROS_PACKAGE_PATH, process.env.AMENT_PREFIX_PATH].map(
    (paths = '') => paths.split(delimiter).filter((path) => path !== ''),
  );
  return [...first, ...second.map((prefix) => join(prefix, 'share'))];
}

/** The folders given with `--package`. */
let named = new Map<string, string>();

export function setPackages(folders: ReadonlyMap<string, string>): void {
  named = new Map([...folders].map(([name, folder]) => [name, withSlashes(folder)]));
}

/** The absolute path of the mesh or include that `name` means in the file at the path `from`. */
export function findMesh(name: string, from: string): string | undefined {
  const roots = rosFolders().map(withSlashes);
  const path = findPath(name, withSlashes(from), DISK, { named, roots });
  return path && resolve(path);
}

const COMPANION_PATTERNS = new Map([
  ['.gltf', /"uri"\s*:\s*"([^"]+\.(?:bin|png|jpe?g|webp))"/gi],
  ['.dae', /<init_from>\s*([^<]+\.(?:png|jpe?g))\s*</gi],
]);

/** The buffers and textures that a mesh file names in turn: each name as written, and its file. */
export function findCompanions(mesh: string): [name: string, path: string][] {
  const pattern = COMPANION_PATTERNS.get(extname(mesh).toLowerCase());
  if (!pattern) return [];
  return [...decodeBytes(readFileSync(mesh)).matchAll(pattern)].flatMap(([, name]) => {
    const path = join(dirname(mesh), unescape(name));
    return isReadable(path) ? [[name, path]] : [];
  });
}
