// The vertices of a glTF 2.0 file, text or binary. `loadUrdf` and `readAttachments` are synchronous,
// and so cannot use the loader of three.js, which draws the file, or that of glTF Transform.

import type { Quat } from '../math/quat.ts';
import { readVec3, UNIT_X, UNIT_Z, ZERO, type Vec3 } from '../math/vec3.ts';
import { decodeBytes } from '../model/text.ts';
import { MeshError, viewOf, type Vertices } from './mesh.ts';
import { affine, checkVertexCount, sceneVertices, type Affine, type SceneNode } from './scene.ts';

interface Accessor {
  readonly bufferView?: number;
  readonly byteOffset?: number;
  readonly componentType: number;
  readonly normalized?: boolean;
  readonly count: number;
  readonly sparse?: unknown;
}

interface GltfNode {
  readonly mesh?: number;
  readonly children?: number[];
  readonly matrix?: number[];
  readonly translation?: Vec3;
  readonly rotation?: Quat;
  readonly scale?: Vec3;
}

interface Gltf {
  readonly extensionsRequired?: string[];
  readonly scene?: number;
  readonly scenes: { nodes?: number[] }[];
  readonly nodes: GltfNode[];
  readonly meshes: { primitives: { attributes: { POSITION?: number } }[] }[];
  readonly accessors: Accessor[];
  readonly bufferViews: { buffer: number; byteOffset?: number; byteStride?: number }[];
  readonly buffers: { uri?: string }[];
}

/** Reads a file that the mesh names in turn; undefined if there is none. */
export type ReadCompanion = (name: string) => Uint8Array | undefined;

/** By glTF's code: the size in bytes, the getter, and what stands for 1 when it is normalised. */
const COMPONENTS = new Map([
  [5120, { size: 1, getter: 'getInt8', one: 127 } as const],
  [5121, { size: 1, getter: 'getUint8', one: 255 } as const],
  [5122, { size: 2, getter: 'getInt16', one: 32_767 } as const],
  [5123, { size: 2, getter: 'getUint16', one: 65_535 } as const],
  [5126, { size: 4, getter: 'getFloat32', one: 1 } as const],
]);

/** glTF has y up, and a link has z up. */
const Y_UP_TO_Z_UP: Affine = [UNIT_X, UNIT_Z, [0, -1, 0], ZERO];

/** A GLB file is a header of 12 bytes and then chunks, each after its length and its kind. */
function split(bytes: Uint8Array): { gltf: Gltf; binary?: Uint8Array } {
  if (decodeBytes(bytes.subarray(0, 4)) !== 'glTF') return { gltf: JSON.parse(decodeBytes(bytes)) };
  const end = 20 + viewOf(bytes).getUint32(12, true);
  return {
    gltf: JSON.parse(decodeBytes(bytes.subarray(20, end))),
    binary: bytes.subarray(end + 8),
  };
}

function readBuffer(uri: string, readCompanion: ReadCompanion): Uint8Array {
  if (uri.startsWith('data:')) {
    return Uint8Array.from(atob(uri.slice(uri.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
  }
  const bytes = readCompanion(uri);
  if (!bytes) throw new MeshError(`its buffer "${uri}" was not found`);
  return bytes;
}

function placementOf({ matrix, translation, rotation, scale }: GltfNode): Affine {
  if (!matrix) return affine(translation, rotation, scale);
  return [readVec3(matrix, 0), readVec3(matrix, 4), readVec3(matrix, 8), readVec3(matrix, 12)];
}

function readScene(bytes: Uint8Array, readCompanion: ReadCompanion): Vertices {
  const { gltf, binary } = split(bytes);
  const packing = gltf.extensionsRequired?.find((name) => /compression|instancing/.test(name));
  if (packing) throw new MeshError(`it needs ${packing}; export it without that`);
  const buffers: Uint8Array[] = [];
  const known: Vertices[] = [];
  let total = 0;

  function positions(accessor: Accessor): Vertices {
    if (accessor.sparse) throw new MeshError('its positions are sparse; export it without that');
    total += accessor.count;
    checkVertexCount(total);
    const { size, getter, one } = COMPONENTS.get(accessor.componentType)!;
    const {
      buffer,
      byteOffset = 0,
      byteStride = 3 * size,
    } = gltf.bufferViews[accessor.bufferView!];
    const { uri } = gltf.buffers[buffer];
    buffers[buffer] ??= uri === undefined ? binary! : readBuffer(uri, readCompanion);
    const view = viewOf(buffers[buffer]);
    const start = byteOffset + (accessor.byteOffset ?? 0);
    return new Float64Array(3 * accessor.count).map((_, i) => {
      const value = view[getter](start + byteStride * Math.floor(i / 3) + size * (i % 3), true);
      return accessor.normalized ? value / one : value;
    });
  }

  function nodeOf(node: GltfNode): SceneNode {
    const primitives = node.mesh === undefined ? [] : gltf.meshes[node.mesh].primitives;
    const accessors = primitives.flatMap(({ attributes }) => attributes.POSITION ?? []);
    return {
      placement: placementOf(node),
      meshes: accessors.map((index) => (known[index] ??= positions(gltf.accessors[index]))),
      children: () => (node.children ?? []).map((index) => nodeOf(gltf.nodes[index])),
    };
  }

  const top = nodeOf({ children: gltf.scenes[gltf.scene ?? 0].nodes });
  return sceneVertices({ ...top, placement: Y_UP_TO_Z_UP });
}

/** In metres, with z up. */
export function gltfVertices(bytes: Uint8Array, readCompanion: ReadCompanion): Vertices {
  try {
    return readScene(bytes, readCompanion);
  } catch (error) {
    if (error instanceof MeshError) throw error;
    // Broken JSON, an index that leads nowhere, or a read past the end of a buffer.
    throw new MeshError('it is damaged, or is not glTF 2.0');
  }
}
