// Writes the buggy's URDF and meshes from its design table. Run it from the project's root.

import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateCar } from '../src/design/generate.ts';
import { parseTable } from '../src/design/table.ts';
import { InputError } from '../src/model/errors.ts';

const FOLDER = join('rsc', 'offroad_buggy');

/** Through a second file, so that a reader never finds half of it. */
function replaceFile(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, content);
  renameSync(`${path}.part`, path);
}

function generate(): void {
  const table = join(FOLDER, 'design.json');
  const { urdf, meshes } = generateCar(parseTable(readFileSync(table, 'utf8'), table));
  for (const [path, bytes] of meshes) replaceFile(join(FOLDER, path), bytes);
  replaceFile(join(FOLDER, 'buggy.urdf'), urdf);
  for (const file of readdirSync(join(FOLDER, 'meshes'))) {
    const stale = file.endsWith('.stl') && !meshes.has(`meshes/${file}`);
    if (stale) rmSync(join(FOLDER, 'meshes', file));
  }
  console.log(`Wrote buggy.urdf and ${meshes.size} meshes in ${FOLDER}`);
}

try {
  generate();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
