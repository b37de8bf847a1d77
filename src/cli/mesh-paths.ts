// Finds the file behind the name that a URDF gives a mesh.

import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

/** A ROS package is a folder of that name, round the URDF or beside a folder that is. */
function inPackage(name: string, rest: string, urdf: string): string[] {
  const folders = foldersAbove(urdf);
  const named = folders.map((folder) => (basename(folder) === name ? folder : join(folder, name)));
  // A package that was unpacked under another name still has its URDF at or near its top.
  return [...named, ...folders.slice(0, 2)].map((folder) => join(folder, rest));
}

function candidates(filename: string, urdf: string): string[] {
  const [, name, rest] = /^package:\/\/([^/]+)\/(.+)$/.exec(filename) ?? [];
  if (name) return inPackage(name, rest, urdf);
  if (filename.startsWith('file:///')) {
    try {
      return [fileURLToPath(filename)];
    } catch {
      return [];
    }
  }
  return [resolve(dirname(urdf), filename.replace(/^file:\/\//, ''))];
}

/** `filename` is relative to the URDF, absolute, `file://` or `package://`. `urdf` is absolute. */
export function findMesh(filename: string, urdf: string): string | undefined {
  return candidates(filename, urdf).find(isReadable);
}

const COMPANION_PATTERNS = new Map([
  ['.gltf', /"uri"\s*:\s*"([^"]+\.(?:bin|png|jpe?g|webp))"/gi],
  ['.dae', /<init_from>\s*([^<]+\.(?:png|jpe?g))\s*</gi],
]);

/** The buffers and textures that a mesh file names in turn: each name as written, and its file. */
export function findCompanions(mesh: string): [name: string, path: string][] {
  const pattern = COMPANION_PATTERNS.get(extname(mesh).toLowerCase());
  if (!pattern) return [];
  return [...readFileSync(mesh, 'utf8').matchAll(pattern)].flatMap(([, name]) => {
    const path = join(dirname(mesh), unescape(name));
    return isReadable(path) ? [[name, path]] : [];
  });
}
