// Draws many rigid parts in few calls: one bone for each part, and one skinned mesh for all the plain
// colours and for each other material.

import {
  BufferAttribute,
  BufferGeometry,
  Matrix4,
  Vector3,
  Mesh,
  Skeleton,
  SkinnedMesh,
  Sphere,
  type Bone,
  type Material,
  type Object3D,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { createCoat } from './coat.ts';
import { PlainMaterial } from './materials.ts';

export interface Rider {
  /** Placed in the frame of its bone. */
  readonly object: Object3D;
  /** Index of that bone. */
  readonly bone: number;
}

/** A bone, and what is known of it on the car at rest, in the vehicle frame. */
export interface BoneMount {
  readonly bone: Bone;
  readonly rest: Matrix4;
  /** How dusty a point on it is, from 0 to 1. */
  readonly dustAt: (point: Vector3) => number;
}

/** Numbers for each vertex, of the attributes that survive merging. */
const ATTRIBUTES = { position: 3, normal: 3, uv: 2, color: 3 };

function attributesFor(material: Material): (keyof typeof ATTRIBUTES)[] {
  const textured = Object.values(material).some((value) => value?.isTexture);
  return [
    'position',
    'normal',
    ...(textured ? (['uv'] as const) : []),
    ...(material.vertexColors ? (['color'] as const) : []),
  ];
}

/** Some of a mesh's triangles as plain floats, in the frame of their bone. */
function bake(mesh: Mesh, material: Material, start: number, count: number): BufferGeometry {
  const { geometry, matrixWorld } = mesh;
  if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
  // A mirror turns triangles inside out, unless their corners are taken backwards.
  const mirrored = matrixWorld.determinant() < 0;
  const baked = new BufferGeometry();
  for (const name of attributesFor(material)) {
    const size = ATTRIBUTES[name];
    const from = geometry.getAttribute(name);
    const values = new Float32Array(count * size).fill(1);
    if (from) {
      for (let i = 0; i < count; i++) {
        const corner = start + (mirrored ? count - 1 - i : i);
        const vertex = geometry.index ? geometry.index.getX(corner) : corner;
        for (let k = 0; k < size; k++) values[i * size + k] = from.getComponent(vertex, k);
      }
    }
    baked.setAttribute(name, new BufferAttribute(values, size));
  }
  return baked.applyMatrix4(matrixWorld);
}

function tieToBone(geometry: BufferGeometry, bone: number): BufferGeometry {
  const { count } = geometry.getAttribute('position');
  const weights = new Uint8Array(4 * count);
  for (let i = 0; i < count; i++) weights[4 * i] = 255;
  geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(4 * count).fill(bone), 4));
  return geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4, true));
}

/** The runs of a mesh's corners that share a material. */
function runsOf(mesh: Mesh): { material: Material; start: number; count: number }[] {
  const { geometry, material } = mesh;
  const corners = (geometry.index ?? geometry.getAttribute('position'))?.count ?? 0;
  if (!Array.isArray(material)) return [{ material, start: 0, count: corners }];
  return geometry.groups.map(({ start, count, materialIndex }) => ({
    material: material[materialIndex ?? 0],
    start,
    count: Math.min(count, corners - start),
  }));
}

/** Gives each vertex what the coat needs to know of its material. */
function withFinish(
  geometry: BufferGeometry,
  material: PlainMaterial,
  mount: BoneMount,
): BufferGeometry {
  const { position } = geometry.attributes;
  const { color, roughness, metalness, emissiveIntensity: glow } = material;
  const colours = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const finishes = new BufferAttribute(new Float32Array(4 * position.count), 4);
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    colours.setXYZ(i, color.r, color.g, color.b);
    const dust = mount.dustAt(point.fromBufferAttribute(position, i));
    finishes.setXYZW(i, roughness, metalness, glow, dust);
  }
  return geometry.setAttribute('color', colours).setAttribute('finish', finishes);
}

/** Meshes that draw `riders` wherever the mounts' bones are. Add both to the same parent. */
export function batch(riders: readonly Rider[], mounts: readonly BoneMount[]): SkinnedMesh[] {
  const byMaterial = new Map<Material | 'coat', BufferGeometry[]>();
  for (const { object, bone } of riders) {
    object.removeFromParent().updateMatrixWorld(true);
    object.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      for (const { material, start, count } of runsOf(mesh)) {
        const piece = bake(mesh, material, start, count).applyMatrix4(mounts[bone].rest);
        const coated = material instanceof PlainMaterial && !material.transparent;
        const key = coated ? 'coat' : material;
        const pieces = byMaterial.get(key) ?? [];
        pieces.push(tieToBone(coated ? withFinish(piece, material, mounts[bone]) : piece, bone));
        byMaterial.set(key, pieces);
      }
    });
  }

  const skeleton = new Skeleton(
    mounts.map(({ bone }) => bone),
    mounts.map(({ rest }) => rest.clone().invert()),
  );
  return [...byMaterial].map(([key, pieces]) => {
    const geometry = mergeGeometries(pieces);
    const corners = geometry.attributes.position as BufferAttribute;
    const mesh = new SkinnedMesh(geometry, key === 'coat' ? createCoat(corners) : key);
    mesh.bind(skeleton, new Matrix4());
    // Its bounds would have to be found again for every frame.
    mesh.frustumCulled = false;
    mesh.boundingSphere = new Sphere();
    mesh.castShadow = !mesh.material.transparent;
    mesh.receiveShadow = true;
    return mesh;
  });
}
