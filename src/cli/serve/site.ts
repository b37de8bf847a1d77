// The files that the page asks for besides its own code. The server gives them out, and the
// page's build copies those of the bundled buggy.

import { dirname, extname, join } from 'node:path';
import { circuitPath, urdfPath, userPath } from '../../disk/paths.ts';
import { attachmentNames } from '../../formats/attachments.ts';
import { located } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { plainUrdf } from '../../disk/files.ts';
import { findCompanions, findMesh } from '../../disk/mesh-paths.ts';

/** A file on disk, or the text itself. */
export type SiteFile = { readonly path: string } | { readonly text: string };
/** By address, relative to the page. */
export type SiteFiles = Map<string, SiteFile>;

/** No other kind of file is given out, whatever a URDF calls a mesh. */
const MESH_TYPES = ['.stl', '.obj', '.dae', '.glb', '.gltf'];

/** `defaults` are settings of the page, named as in its address. */
export function carSite(
  model: Model,
  urdf: string | undefined,
  defaults: Record<string, string> = {},
  revision?: number,
  recording?: string,
): { files: SiteFiles; warnings: string[] } {
  const path = urdfPath(urdf);
  const files: SiteFiles = new Map();
  const meshes = new Map<string, string>();
  const warnings = new Map<string, string>();
  const publish = (name: string, file: string): void => {
    const address = `car/${files.size}${extname(file).toLowerCase()}`;
    meshes.set(name, address);
    files.set(address, { path: file });
  };
  for (const { visuals, collisions, source } of model.links) {
    for (const shape of [...visuals, ...collisions]) {
      const { geometry } = shape;
      if (geometry.type !== 'mesh' || meshes.has(geometry.filename)) continue;
      const { filename } = geometry;
      const found = findMesh(filename, path);
      // The model's own warnings tell of missing meshes, and of colliders that cannot be read.
      if (found && MESH_TYPES.includes(extname(filename).toLowerCase())) {
        publish(filename, found);
        const folder = filename.slice(0, filename.lastIndexOf('/') + 1);
        for (const [name, companion] of findCompanions(found)) publish(folder + name, companion);
      } else if (found && visuals.includes(shape) && !warnings.has(filename)) {
        const text = `the mesh "${filename}" is none of ${MESH_TYPES.join(' ')}`;
        warnings.set(filename, located(source, text));
      }
    }
  }
  // These were read when the model was, so each is a tyre's or a damper's file.
  const attachments = attachmentNames(model).map((name, i) => {
    const address = `car/attachment-${i}.txt`;
    files.set(address, { path: findMesh(name, path)! });
    return [name, address];
  });
  const launch = {
    file: urdf ?? 'buggy.urdf',
    urdf: 'car/car.urdf',
    meshes: Object.fromEntries(meshes),
    attachments: Object.fromEntries(attachments),
    defaults,
    revision,
    recording: recording && 'run.rec',
  };
  if (recording) files.set('run.rec', { path: userPath(recording) });
  files.set(launch.urdf, plainUrdf(path));
  files.set('circuit.bin', { path: circuitPath() });
  files.set('design.json', { path: join(dirname(urdfPath()), 'design.json') });
  files.set('launch.json', { text: JSON.stringify(launch, null, 2) });
  return { files, warnings: [...warnings.values()] };
}
