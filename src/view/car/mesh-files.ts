// Reads mesh files. Each format's loader is fetched when a car first needs it.

import { LoadingManager, Mesh, type Object3D } from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { DEGREE } from '../../math/scalar.ts';
import { decodeBytes } from '../../model/text.ts';

/** STL has no smoothing of its own. Edges sharper than this stay sharp. */
const CREASE_ANGLE = 40 * DEGREE;

/** Gives the address of a file that a URDF names, or its content if that is at hand. */
export type MeshUrl = (filename: string) => string | Uint8Array | undefined;

export interface MeshFile {
  readonly object: Object3D;
  /** Whether the file colours itself; if not, the URDF's material applies. */
  readonly coloured: boolean;
}

type Parser = (response: Response, manager: LoadingManager) => Promise<MeshFile>;

const parseStl: Parser = async (response) => {
  const { STLLoader } = await import('three/addons/loaders/STLLoader.js');
  const geometry = new STLLoader().parse(await response.arrayBuffer());
  // The smoothing takes corners within 0.01 units for one, so it works in millimetres.
  const smooth = toCreasedNormals(geometry.scale(1000, 1000, 1000), CREASE_ANGLE);
  return { object: new Mesh(smooth.scale(0.001, 0.001, 0.001)), coloured: false };
};

async function textOf(response: Response): Promise<string> {
  return decodeBytes(new Uint8Array(await response.arrayBuffer()));
}

const parseObj: Parser = async (response) => {
  const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
  return { object: new OBJLoader().parse(await textOf(response)), coloured: false };
};

const parseDae: Parser = async (response, manager) => {
  const { ColladaLoader } = await import('three/addons/loaders/ColladaLoader.js');
  // As in ROS, a file's coordinates are the link's, whichever axis it calls up.
  const text = (await textOf(response)).replace(/<up_axis>[^<]*<\/up_axis>/, '');
  const collada = new ColladaLoader(manager).parse(text, '');
  if (!collada) throw new Error('it is not a COLLADA file');
  return { object: collada.scene, coloured: true };
};

const parseGltf: Parser = async (response, manager) => {
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const { scene } = await new GLTFLoader(manager).parseAsync(await response.arrayBuffer(), '');
  // glTF always has y up.
  return { object: scene.rotateX(Math.PI / 2), coloured: true };
};

const PARSERS = new Map([
  ['stl', parseStl],
  ['obj', parseObj],
  ['dae', parseDae],
  ['gltf', parseGltf],
  ['glb', parseGltf],
]);

/** One white pixel, in place of a texture that is not to be had. */
const BLANK_IMAGE = 'data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=';

/** Throws an error whose message says why the file cannot be drawn. */
export async function readMeshFile(filename: string, meshUrl: MeshUrl): Promise<MeshFile> {
  const parse = PARSERS.get(filename.split('.').at(-1)!.toLowerCase());
  if (!parse) throw new Error('only STL, OBJ, DAE and glTF are read');
  const found = meshUrl(filename);
  if (found === undefined) throw new Error('the file was not found');
  const response = typeof found === 'string' ? await fetch(found) : new Response(found as BodyInit);
  if (!response.ok) throw new Error(`the file was not found (HTTP ${response.status})`);

  // What a mesh names in turn goes through `meshUrl` too, so a file cannot send us elsewhere.
  const folder = filename.slice(0, filename.lastIndexOf('/') + 1);
  const made: string[] = [];
  const manager = new LoadingManager(() =>
    made.splice(0).forEach((url) => URL.revokeObjectURL(url)),
  );
  manager.setURLModifier((name) => {
    const companion = /^(data|blob):/.test(name) ? name : (meshUrl(folder + name) ?? BLANK_IMAGE);
    if (typeof companion === 'string') return companion;
    made.push(URL.createObjectURL(new Blob([companion as BlobPart])));
    return made.at(-1)!;
  });
  return parse(response, manager);
}
