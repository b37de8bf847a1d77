// Gathers the files of a drop or of a file dialog, and finds the robots among them.

import { InputError } from '../../model/errors.ts';
import { decodeBytes } from '../../model/text.ts';
import { decodeXml } from '../../urdf/decode.ts';

/** By path. */
export type Contents = ReadonlyMap<string, Uint8Array>;

/** What a URDF may lead to. The rest of a folder is not read. */
const USEFUL =
  /\.(urdf|xacro|xml|gazebo|trans|ya?ml|stl|obj|dae|gltf|glb|bin|png|jpe?g|webp|tir|[ct]sv|txt|xlsx|json)$/i;
const PASSED_OVER = /^(\.|node_modules$)/;
const MOST_FILES = 20_000;
const MOST_BYTES = 500e6;

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A browser gives a folder's entries a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

async function walk(entry: FileSystemEntry, found: Map<string, File>): Promise<void> {
  if (PASSED_OVER.test(entry.name) || found.size > MOST_FILES) return;
  if (entry.isDirectory) {
    for (const inner of await entriesIn(entry as FileSystemDirectoryEntry)) {
      await walk(inner, found);
    }
  } else if (USEFUL.test(entry.name)) {
    const file = await new Promise<File>((ok, fail) =>
      (entry as FileSystemFileEntry).file(ok, fail),
    );
    found.set(entry.fullPath.slice(1), file);
  }
}

/** `entries` are what a drop tells of its folders. A dialog tells paths with its `files`. */
export async function readContents(
  files: readonly File[],
  entries: readonly FileSystemEntry[] = [],
): Promise<Contents> {
  const found = new Map<string, File>();
  for (const entry of entries) await walk(entry, found);
  for (const file of entries.length > 0 ? [] : files) {
    if (USEFUL.test(file.name)) found.set(file.webkitRelativePath || file.name, file);
  }
  const size = [...found.values()].reduce((total, file) => total + file.size, 0);
  if (found.size > MOST_FILES || size > MOST_BYTES) {
    throw new InputError(
      `that is more than ${MOST_FILES} files or ${MOST_BYTES / 1e6} MB; give only the car's folder`,
    );
  }
  const reads = [...found].map(
    async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const,
  );
  return new Map(await Promise.all(reads));
}

/** The paths of the files that may be whole robots: those that no other one includes. */
export function robotsIn(contents: Contents): string[] {
  const paths = [...contents.keys()].filter((path) => /\.(urdf|xacro)$/i.test(path)).toSorted();
  const included = new Set<string>();
  for (const path of paths.length > 1 ? paths : []) {
    const text = decodeBytes(contents.get(path)!);
    for (const [, name] of text.matchAll(/<xacro:include\s[^>]*?([^/"'<>]+)["']\s*\/?>/g)) {
      if (!path.endsWith(`/${name}`)) included.add(name);
    }
  }
  const tops = paths.filter((path) => !included.has(path.slice(path.lastIndexOf('/') + 1)));
  return tops.length > 0 ? tops : paths;
}

/** The text of a file that is plain URDF of the robot `name`, and so another version of it. */
export function versionOf(name: string, file: string, bytes: Uint8Array): string | undefined {
  const text = decodeXml(bytes, file);
  const [, own] = /<robot\s[^>]*?\bname\s*=\s*["']([^"']*)/.exec(text) ?? [];
  return own === name && !text.includes('<xacro:') ? text : undefined;
}
