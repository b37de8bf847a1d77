// Finds the file behind a name in a URDF, on a disk or in a folder that was dropped on the page.
// Paths here are absolute, with forward slashes.

import { decodeBytes } from '../model/text.ts';

/** Nothing else is ever read, so no name leads to the network. */
export interface Disk {
  isFile(path: string): boolean;
  /** The names in a folder; none if there is no such folder. */
  list(folder: string): string[];
  read(path: string): Uint8Array;
}

export interface Packages {
  /** The folder of each package that the user named. */
  readonly named?: ReadonlyMap<string, string>;
  /** Folders that hold packages, as in ROS_PACKAGE_PATH. */
  readonly roots?: readonly string[];
}

const IN_PACKAGE = /^(?:file:\/*)?(?:(?:package|model):\/\/|\$\(find\s+)([^/)]+)\)?\/(.+)$/;
/** The most folders and names at the end of a foreign path that are looked for here. */
const LONGEST_ENDING = 6;
const DRIVE = /^[a-z]:\//i;

/** Without `.`, `..` or doubled slashes, and so never the name of a Windows network share. */
export function normalizePath(path: string): string {
  const kept: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') kept.pop();
    else if (part !== '' && part !== '.') kept.push(part);
  }
  return (DRIVE.test(path) ? '' : '/') + kept.join('/');
}

/** The root of the disk is '', so that a slash may always be added. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/'));
}

function foldersAbove(path: string): string[] {
  return path.includes('/') ? [folderOf(path), ...foldersAbove(folderOf(path))] : [];
}

/** The package in a `package://`, `model://` or `$(find)` name. */
export function packageIn(name: string): string | undefined {
  return IN_PACKAGE.exec(name.replaceAll('\\', '/'))?.[1];
}

export function isRemote(name: string): boolean {
  return /^(?!file:|package:|model:)[a-z][a-z\d+.-]+:\/\//i.test(name);
}

function declaredPackage(folder: string, disk: Disk): string | undefined {
  const manifest = `${folder}/package.xml`;
  if (!disk.isFile(manifest)) return undefined;
  return /<name>\s*([^<\s]+)/.exec(decodeBytes(disk.read(manifest)))?.[1];
}

function packageFolders(name: string, from: string, disk: Disk, packages: Packages): string[] {
  const given = packages.named?.get(name);
  if (given !== undefined) return [given];
  const above = foldersAbove(from);
  const declared = above.map((folder) => declaredPackage(folder, disk));
  return [
    ...above.filter((folder, i) => declared[i] === name || folder.endsWith(`/${name}`)),
    ...[...above, ...(packages.roots ?? [])].map((folder) => `${folder}/${name}`),
    // A package that lost its name and its package.xml still has its URDF near its top.
    ...(declared.some(Boolean) ? [] : above.slice(0, 2)),
  ];
}

function candidates(name: string, from: string, disk: Disk, packages: Packages): string[] {
  const [, inPackage, rest] = IN_PACKAGE.exec(name) ?? [];
  if (inPackage) {
    return packageFolders(inPackage, from, disk, packages).map((folder) => `${folder}/${rest}`);
  }
  // Some exporters write `package://` before a path with no package in it.
  const path = name
    .replace(/^package:\/+|^file:\/\/(localhost(?=\/))?/i, '')
    .replace(/^\/(?=[a-z]:\/)/i, '');
  const near = foldersAbove(from).slice(0, 2);
  if (!path.startsWith('/') && !DRIVE.test(path)) return near.map((folder) => `${folder}/${path}`);
  // A path on its author's machine: its longest ending that lies beside the URDF, or one folder up.
  const parts = path.split('/').slice(-LONGEST_ENDING - 1);
  const endings = parts.slice(1).map((_, i) => parts.slice(i + 1).join('/'));
  return [path, ...endings.flatMap((ending) => near.map((folder) => `${folder}/${ending}`))];
}

/** The path as the disk spells it, since Windows lets an author write `Wheel.STL` for `wheel.stl`. */
function respell(path: string, disk: Disk): string {
  const [top, ...parts] = path.split('/');
  let found = top;
  for (const part of parts) {
    const names = disk.list(`${found}/`);
    const match = names.find((name) => name.toLowerCase() === part.toLowerCase());
    if (match === undefined) return path;
    found += `/${names.includes(part) ? part : match}`;
  }
  return found;
}

function unescaped(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** No file system takes a longer path. */
const LONGEST_NAME = 4096;

/** The file that `name` means, where it is written in the file `from`. */
export function findPath(
  name: string,
  from: string,
  disk: Disk,
  packages: Packages = {},
): string | undefined {
  if (isRemote(name) || name.length > LONGEST_NAME) return undefined;
  const spellings = new Set([name, unescaped(name)].map((text) => text.replaceAll('\\', '/')));
  const paths = [...spellings]
    .flatMap((spelling) => candidates(spelling.trim(), from, disk, packages))
    .map(normalizePath);
  const isFile = (path: string): boolean => disk.isFile(path);
  return paths.find(isFile) ?? paths.map((path) => respell(path, disk)).find(isFile);
}
