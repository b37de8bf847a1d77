// Gives a model's meshes their hulls, and says which of them could not be read.

import { addScaled, type Vec3 } from '../math/vec3.ts';
import { InputError, located } from '../model/errors.ts';
import type { Link, Model, Shape } from '../model/model.ts';
import { decodeBytes } from '../model/text.ts';
import { daeVertices } from './dae.ts';
import type { Files } from './files.ts';
import { gltfVertices, type ReadCompanion } from './gltf.ts';
import { hullCorners, spreadOf } from './hull.ts';
import { MeshError, type Vertices } from './mesh.ts';
import { objVertices } from './obj.ts';
import { stlVertices } from './stl.ts';

const READERS = new Map<string, (bytes: Uint8Array, readCompanion: ReadCompanion) => Vertices>([
  ['stl', stlVertices],
  ['obj', objVertices],
  ['dae', daeVertices],
  ['gltf', gltfVertices],
  ['glb', gltfVertices],
]);

/** The least thickness of a hull, over its length. A sheet is made this thick, to have an inside. */
const THINNEST = 1e-3;
/** m. A longer part was most likely drawn in millimetres. */
const LONGEST_LIKELY = 30;
/** m. The engines look for the ground all over a collider, so its size must have a bound. */
const LONGEST = 200;

/** rad. Limits further apart than this stand for none. */
const FREE_RANGE = 100;

/** The vertices of a mesh file, in its own units. Throws a `MeshError`. */
export function readVertices(file: string, files: Files): Vertices {
  const reader = READERS.get(file.split('.').at(-1)!.toLowerCase());
  if (!reader) throw new MeshError('only STL, OBJ, DAE and glTF are read');
  const bytes = files.read(file);
  if (decodeBytes(bytes.subarray(0, 40)).startsWith('version https://git-lfs')) {
    throw new MeshError('it is a Git LFS pointer; run "git lfs pull"');
  }
  const vertices = reader(bytes, (name) => {
    const companion = files.find(name, file);
    return companion === undefined ? undefined : files.read(companion);
  });
  if (vertices.length === 0) throw new MeshError('it has no vertices');
  if (!vertices.every(Number.isFinite)) {
    throw new MeshError('some of its coordinates are missing, or are not numbers');
  }
  return vertices;
}

/** The links that spin freely, carry no other joint or loop, and have no collider to measure. */
function bareWheels({ links, joints, closures }: Model): Set<Link> {
  const bodies = links.map((link) => [link]);
  for (const { type, parent, child } of joints) {
    if (type !== 'fixed') continue;
    bodies[child] = bodies[parent];
    bodies[child].push(links[child]);
  }
  const carriers = new Set([
    ...joints.flatMap(({ type, parent }) => (type === 'fixed' ? [] : [bodies[parent]])),
    ...closures.flatMap(({ link1, link2 }) => [bodies[link1], bodies[link2]]),
  ]);
  const measurable = ({ geometry }: Shape): boolean =>
    geometry.type !== 'mesh' || geometry.hull !== undefined;
  return new Set(
    joints
      .filter(({ type, lower, upper }) => type === 'revolute' && upper - lower > FREE_RANGE)
      .map(({ child }) => bodies[child])
      .filter((body) => !carriers.has(body))
      .filter((body) => !body.some((link) => link.collisions.some(measurable)))
      .flat(),
  );
}

function scaledHull(corners: readonly Vec3[], [sx, sy, sz]: Vec3): { hull: Vec3[]; size: number } {
  const hull = corners.map(([x, y, z]): Vec3 => [x * sx, y * sy, z * sz]);
  const { extents, normal } = spreadOf(hull);
  const [size, width, thickness] = extents;
  if (size > LONGEST) throw new MeshError(lengthRemark(size));
  if (!(width > 1e-6 * size)) throw new MeshError('at this scale it is only a line or a point');
  if (thickness >= THINNEST * width) return { hull, size };
  const faces = [-0.5, 0.5].map((side) => side * THINNEST * width);
  return { hull: hull.flatMap((point) => faces.map((by) => addScaled(point, normal, by))), size };
}

function lengthRemark(size: number): string {
  return `it is ${Math.round(size)} m long; for millimetres, add scale="0.001 0.001 0.001"`;
}

/** Reads the collision meshes, and the visual ones of wheels that have no other shape. */
export function withHulls(model: Model, files: Files): Model {
  const warnings = new Map<string, string>();
  const paths = new Map<string, string | undefined>();
  const corners = new Map<string, Vec3[] | Error>();

  function warn(link: Link, text: string): void {
    if (!warnings.has(text)) warnings.set(text, located(link.source, text));
  }

  function cornersOf(file: string): Vec3[] {
    let known = corners.get(file);
    try {
      known ??= hullCorners(readVertices(file, files));
    } catch (error) {
      known = error as Error;
    }
    corners.set(file, known);
    if (known instanceof Error) throw known;
    return known;
  }

  function read(link: Link, shape: Shape, use: 'hit' | 'measured' | 'drawn'): Shape {
    const { geometry } = shape;
    if (geometry.type !== 'mesh') return shape;
    const { filename, scale } = geometry;
    const subject = `the ${use === 'hit' ? 'collision ' : ''}mesh "${filename}"`;
    const effect = use === 'hit' ? '; it hits nothing' : '';
    if (!paths.has(filename)) paths.set(filename, files.find(filename, model.source.file));
    const file = paths.get(filename);
    if (file === undefined) warn(link, `${subject} ${files.whyNotFound(filename)}${effect}`);
    if (file === undefined || use === 'drawn') return shape;
    try {
      const { hull, size } = scaledHull(cornersOf(file), scale);
      if (size > LONGEST_LIKELY) warn(link, `${subject} is used as it is: ${lengthRemark(size)}`);
      return { ...shape, geometry: { ...geometry, hull } };
    } catch (error) {
      if (!(error instanceof MeshError || error instanceof InputError)) throw error;
      const loss = use === 'hit' ? 'hits nothing' : 'cannot be measured';
      warn(link, `${subject} ${loss}: ${error.message}`);
      return shape;
    }
  }

  const solid = model.links.map((link) => ({
    ...link,
    collisions: link.collisions.map((shape) => read(link, shape, 'hit')),
  }));
  const wheels = bareWheels({ ...model, links: solid });
  const links = solid.map((link) => ({
    ...link,
    visuals: link.visuals.map((shape) =>
      read(link, shape, wheels.has(link) ? 'measured' : 'drawn'),
    ),
  }));
  // `parseUrdf` reads no files, and says so of every mesh collider. Each now has its own outcome.
  const earlier = model.warnings.filter((warning) => !warning.includes(': mesh colliders '));
  return { ...model, links, warnings: [...earlier, ...warnings.values()] };
}
