// The ground of a circuit and the hills round it, in one draw call.

import {
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  Vector3,
} from 'three';
import type { Look } from '../look.ts';
import { createChunkPicker } from './chunks.ts';
import { disposeMesh } from './dispose.ts';
import { MORE_COVER } from './maps.ts';
import { createOutdoorMaterial, type Uniforms } from './material.ts';
import type { LandPart } from './part.ts';
import { LAND_SIDE, type Relief } from './relief.ts';
import { TERRAIN_FRAGMENT, TERRAIN_VERTEX } from './terrain-shader.ts';

/** Along each side of a chunk; even, so that every other vertex makes the coarser mesh. */
const FIRM_QUADS = { full: 20, light: 8 } as const;
/** A rut is no wider than a tyre, so ground that takes them needs a finer mesh. */
const SOFT_QUADS = { full: 32, light: 14 } as const;
/** More than surround any one place. */
const MOST_CHUNKS = 1200;

function chunkGeometry(quads: number): InstancedBufferGeometry {
  const positions: number[] = [];
  const corners: number[] = [];
  for (let row = 0; row <= quads; row++) {
    for (let column = 0; column <= quads; column++) {
      positions.push(column, row, 0);
      const south = row * (quads + 1) + column;
      const north = south + quads + 1;
      if (row < quads && column < quads)
        corners.push(south, south + 1, north + 1, south, north + 1, north);
    }
  }
  const chunks = new InstancedBufferAttribute(new Float32Array(3 * MOST_CHUNKS), 3);
  const geometry = new InstancedBufferGeometry();
  geometry.setIndex(corners);
  geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.setAttribute('chunk', chunks.setUsage(DynamicDrawUsage));
  geometry.instanceCount = 0;
  return geometry;
}

/** Which parts of the shaders are compiled. */
function definesOf(look: Look): Record<string, boolean> {
  return {
    ...Object.fromEntries(look.layers.map((layer) => [`HAS_${layer}`, true])),
    MORE_COVER: MORE_COVER.some((layer) => look.layers.includes(layer)),
    DESERT: look.isDesert,
    SOFT: look.isSoft,
    ROAD: look.hasRoad,
    COARSE: look.hasRoad && look.isCoarse,
    FOREST: look.isForest,
    SKID_PAD: look.hasSkidPad,
  };
}

export function createTerrain(relief: Relief, look: Look, shared: Uniforms): LandPart {
  const quads = look.isSoft ? SOFT_QUADS : FIRM_QUADS;
  const pickChunks = createChunkPicker(LAND_SIDE, relief.height);
  const geometries = { full: chunkGeometry(quads.full), light: chunkGeometry(quads.light) };
  const uniforms = { ...shared, eye: { value: new Vector3() }, quads: { value: 0 } };
  const material = createOutdoorMaterial({
    vertex: TERRAIN_VERTEX,
    fragment: TERRAIN_FRAGMENT,
    uniforms,
  });
  material.defines = definesOf(look);
  const mesh = new Mesh(geometries.full, material);
  mesh.name = 'terrain';
  mesh.frustumCulled = false;
  // Its pixels cost the most, so whatever hides them goes first.
  mesh.renderOrder = 50;
  return {
    object: mesh,
    update({ eye, frustum, quality }) {
      mesh.geometry = geometries[quality];
      uniforms.quads.value = quads[quality];
      uniforms.eye.value.set(eye.x, eye.y, eye.altitude);
      const chunks = pickChunks(eye, frustum);
      const attribute = mesh.geometry.attributes.chunk;
      chunks.forEach(({ x, y, size }, i) => attribute.setXYZ(i, x, y, size));
      attribute.needsUpdate = true;
      mesh.geometry.instanceCount = chunks.length;
    },
    dispose() {
      disposeMesh(mesh);
      for (const geometry of Object.values(geometries)) geometry.dispose();
    },
  };
}
