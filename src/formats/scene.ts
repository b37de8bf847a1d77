// What COLLADA and glTF share: a tree of nodes, each of which moves the vertices below it.

import { rotate, type Quat } from '../math/quat.ts';
import { add, addScaled, readVec3, scale, UNIT_AXES, ZERO, type Vec3 } from '../math/vec3.ts';
import { MeshError, type Vertices } from './mesh.ts';

/** Nodes may be used many times over, so a small file can describe an endless scene. */
const MOST_NODES = 20_000;
const DEEPEST_NODE = 200;
const MOST_VERTICES = 10_000_000;

/** Where the three unit axes go, and where the origin goes. */
export type Affine = readonly [x: Vec3, y: Vec3, z: Vec3, origin: Vec3];

/** Scales, then turns, then shifts. */
export function affine(
  shift: Vec3 = ZERO,
  turn: Quat = [0, 0, 0, 1],
  factors: Vec3 = [1, 1, 1],
): Affine {
  const [x, y, z] = UNIT_AXES.map((axis, i) => scale(rotate(turn, axis), factors[i]));
  return [x, y, z, shift];
}

function turned([x, y, z]: Affine, vector: Vec3): Vec3 {
  return addScaled(addScaled(scale(x, vector[0]), y, vector[1]), z, vector[2]);
}

export function within(outer: Affine, inner: Affine): Affine {
  const [x, y, z, origin] = inner.map((column) => turned(outer, column));
  return [x, y, z, add(outer[3], origin)];
}

export interface SceneNode {
  readonly placement: Affine;
  readonly meshes: readonly Vertices[];
  children(): readonly SceneNode[];
}

/** Every vertex of the scene, in the frame that `root` is placed in. */
export function sceneVertices(root: SceneNode): Vertices {
  const placed: [Affine, Vertices][] = [];
  let nodes = 0;
  let numbers = 0;
  function visit(node: SceneNode, outer: Affine, depth: number): void {
    if (++nodes > MOST_NODES || depth > DEEPEST_NODE) {
      throw new MeshError(
        `its scene has over ${MOST_NODES} nodes, or is over ${DEEPEST_NODE} deep`,
      );
    }
    const placement = within(outer, node.placement);
    for (const mesh of node.meshes) {
      if (mesh.length % 3 !== 0) throw new MeshError('some of its coordinates are missing');
      placed.push([placement, mesh]);
      numbers += mesh.length;
      checkVertexCount(numbers / 3);
    }
    for (const child of node.children()) visit(child, placement, depth + 1);
  }
  visit(root, affine(), 0);

  const all = new Float64Array(numbers);
  let at = 0;
  for (const [placement, mesh] of placed) {
    for (let i = 0; i < mesh.length; i += 3, at += 3) {
      all.set(add(placement[3], turned(placement, readVec3(mesh, i))), at);
    }
  }
  return all;
}

export function checkVertexCount(count: number): void {
  if (count > MOST_VERTICES) throw new MeshError(`it has over ${MOST_VERTICES} vertices`);
}
