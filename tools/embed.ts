// Writes dist/embedded: the bundled files as modules, which src/formats/embedded.ts reads.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';

const BUGGY = 'rsc/offroad_buggy';
const OUT = 'dist/embedded';

/** Fixed, so that a build is repeatable. */
const FILE_DATE = '2000-01-01T12:00:00';

function embed(module: string, folder: string, names: string[]): void {
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
  const archive = Buffer.from(zipSync(files, { mtime: FILE_DATE })).toString('base64');
  writeFileSync(join(OUT, `${module}.js`), `export default '${archive}';\n`);
}

mkdirSync(OUT, { recursive: true });
const meshes = readdirSync(join(BUGGY, 'meshes')).map((name) => `meshes/${name}`);
embed('buggy', BUGGY, ['buggy.urdf']);
embed('buggy-meshes', BUGGY, meshes.toSorted());
embed('circuit', 'rsc/circuit', ['circuit.bin']);
