// Writes dist/embedded: the bundled files and the logs' schemas as modules, which
// src/formats/embedded.ts reads.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { foxgloveMessageSchemas } from '@foxglove/schemas/internal.js';
import { zipSync } from 'fflate';
import { descriptorsOf } from './foxglove.ts';

const BUGGY = 'rsc/offroad_buggy';
const OUT = 'dist/embedded';

/** Fixed, so that a build is repeatable. */
const FILE_DATE = '2000-01-01T12:00:00';

function read(folder: string, names: string[]): Record<string, Uint8Array> {
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
}

function embed(module: string, files: Record<string, Uint8Array>): void {
  const archive = Buffer.from(zipSync(files, { mtime: FILE_DATE })).toString('base64');
  writeFileSync(join(OUT, `${module}.js`), `export default '${archive}';\n`);
}

mkdirSync(OUT, { recursive: true });
const meshes = readdirSync(join(BUGGY, 'meshes')).map((name) => `meshes/${name}`);
embed('buggy', read(BUGGY, ['buggy.urdf']));
embed('buggy-meshes', read(BUGGY, meshes.toSorted()));
embed('circuit', read('rsc/circuit', ['circuit.bin']));
embed('foxglove', {
  'foxglove.PoseInFrame': descriptorsOf(foxgloveMessageSchemas.PoseInFrame),
  'foxglove.FrameTransforms': descriptorsOf(foxgloveMessageSchemas.FrameTransforms),
});
