import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, extname, relative, sep } from 'node:path';
import { userPath } from '../../disk/paths.ts';
import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { writeMjcf } from '../../urdf/export/mjcf/mjcf.ts';
import type { MeshFinder } from '../../urdf/export/mjcf/shapes.ts';
import type { MeshNamer } from '../../urdf/export/urdf/links.ts';
import { writeUrdf } from '../../urdf/export/urdf/urdf.ts';
import { asVehicle } from '../../vehicle/describe/mechanism.ts';
import { loadModel } from '../../disk/files.ts';
import { findMesh } from '../../disk/mesh-paths.ts';
import { printJson, printWarnings } from '../common/output.ts';
import { KINDS } from '../common/outputs/kinds.ts';
import { Outputs } from '../common/outputs/outputs.ts';

export interface ExportOptions {
  readonly to: 'mjcf' | 'urdf';
  readonly out: string;
  readonly force?: boolean;
  readonly json: boolean;
}

/** Bytes of a binary STL: before its count of triangles, before the first one, and for each. */
const STL = { count: 80, header: 84, triangle: 50 };
const MOST_STL_TRIANGLES = 200_000;

/** Why MuJoCo would refuse this file, and with it the whole model. */
function meshFault(path: string): string | undefined {
  const extension = extname(path).toLowerCase();
  if (extension === '.obj') return undefined;
  if (extension !== '.stl') return 'is neither STL nor OBJ, which are what MuJoCo reads';
  const bytes = readFileSync(path);
  const triangles = bytes.length < STL.header ? 0 : bytes.readUInt32LE(STL.count);
  if (triangles === 0 || bytes.length !== STL.header + STL.triangle * triangles) {
    return 'is not a binary STL, and MuJoCo reads no other kind';
  }
  if (triangles <= MOST_STL_TRIANGLES) return undefined;
  return `has more than the ${MOST_STL_TRIANGLES} triangles that MuJoCo reads from an STL`;
}

/** Meshes stay where they are, and are named from the real `folder` of the new file. */
function meshFinder(urdf: string, folder: string): MeshFinder {
  return (filename) => {
    const path = findMesh(filename, urdf);
    if (path === undefined) return { fault: `the mesh "${filename}" was not found` };
    const fault = meshFault(path);
    if (fault) return { fault: `the mesh "${filename}" ${fault}` };
    return { path: relative(folder, path).replaceAll(sep, '/') };
  };
}

/** A `package://` name holds anywhere. Any other is led to its file from the new file's `folder`. */
function meshNamer(urdf: string, folder: string): MeshNamer {
  return (filename) => {
    const path = filename.startsWith('package://') ? undefined : findMesh(filename, urdf);
    return path === undefined ? filename : relative(folder, path).replaceAll(sep, '/');
  };
}

interface Written {
  readonly text: string;
  readonly warnings: readonly string[];
}

function write(model: Model, to: ExportOptions['to'], urdf: string, folder: string): Written {
  if (to === 'urdf') return { text: writeUrdf(model, meshNamer(urdf, folder)), warnings: [] };
  const { vehicle } = asVehicle(model);
  const { text, warnings } = writeMjcf(model, { vehicle, findMesh: meshFinder(urdf, folder) });
  return { text, warnings: [...(vehicle?.warnings ?? []), ...warnings] };
}

export function exportCommand(file: string, options: ExportOptions): void {
  const { to, out, json } = options;
  if (out === '') throw new InputError('the name given to --out is empty');
  const model = loadModel(file);
  const [source, target] = [userPath(file), userPath(out)];
  const folder = dirname(target);
  const written = write(model, to, source, existsSync(folder) ? realpathSync(folder) : folder);
  const warnings = [...model.warnings, ...written.warnings];
  const outputs = new Outputs(options).claim(KINDS[to], out, written.text);
  outputs.write([out]);
  outputs.close();
  printWarnings(warnings);
  if (json) printJson({ file: target, format: to, warnings });
  else console.log(`Saved ${out}`);
}
