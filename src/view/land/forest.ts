// Simple conifers on the hills beyond the circuit's edge, where no car goes.

import {
  ConeGeometry,
  Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Box3,
  Mesh,
  Sphere,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { between, createRandom, type Random } from '../../math/random.ts';
import { halfExtent } from '../../world/grid.ts';
import type { Circuit } from '../../world/circuit.ts';
import { glsl } from './daylight.ts';
import { createOutdoorMaterial } from './material.ts';
import type { LandPart } from './part.ts';
import type { Relief } from './relief.ts';

/** Slices of the ring, so that those behind the camera are not drawn. */
const SECTORS = 16;
const TRIES_PER_SECTOR = 1100;
/** m from the circuit's edge to the farthest tree. */
const DEPTH = 480;
/** m */
const TALLEST = 14;
/** The share of the trees that is drawn. */
const SHARE = { full: 1, light: 0.2 } as const;
/** Cones, as shares of a tree's height. */
const TIERS = [
  { foot: 0.03, top: 0.72, radius: 0.27 },
  { foot: 0.42, top: 1, radius: 0.18 },
];

const VERTEX = /* glsl */ `
  // The foot, and the height.
  attribute vec4 tree;
  centroid varying vec3 vLight;
  // How squarely it faces the camera, and its place up the tree and round it, in boughs.
  varying vec3 vBough;
  vec3 place() {
    float chance = fract(31.0 * tree.w);
    float turn = 50.0 * tree.w;
    mat2 spin = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec3 colour = mix(${glsl('#41593f')}, ${glsl('#6f8248')}, chance * chance);
    float open = 0.3 + 0.5 * position.z + 0.5 * uv.y;
    vLight = colour * daylight(vec3(spin * normal.xy, normal.z), open, open);
    float facing = dot(normalize(spin * normal.xy), normalize(cameraPosition.xy - tree.xy));
    vBough = vec3(facing, 10.0 * position.z + chance, 13.0 * uv.x);
    return tree.xyz + tree.w * vec3(spin * position.xy * (1.0 + 0.35 * chance), position.z);
  }
`;

const FRAGMENT = /* glsl */ `
  centroid varying vec3 vLight;
  varying vec3 vBough;
  vec4 paint() {
    // From 0 at the tips of a whorl to 1 under the next. It fades before it would shimmer.
    float tucked = fract(vBough.y + 1.2 * abs(fract(vBough.z) - 0.5));
    float sharp = 1.0 - smoothstep(0.25, 0.6, fwidth(vBough.y));
    if (sharp * 0.75 * tucked > abs(vBough.x) + 0.05) discard;
    return vec4(vLight * (1.0 + sharp * (0.4 - 0.8 * tucked)), 1.0);
  }
`;

/** x, y, z and height of each tree in a sector, in random order. */
function plantSector(relief: Relief, edge: number, sector: number, random: Random): Float32Array {
  const { count, cell } = relief.hills;
  const node = (metres: number): number => Math.round(metres / cell + (count - 1) / 2);
  const trees: number[] = [];
  for (let i = 0; i < TRIES_PER_SECTOR; i++) {
    const bearing = (2 * Math.PI * (sector + random())) / SECTORS;
    const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
    const out = random() ** 1.5;
    const radius = edge / Math.max(Math.abs(cos), Math.abs(sin)) + 3 + DEPTH * out;
    const [x, y] = [radius * cos, radius * sin];
    if (255 * random() > 20 + relief.forest[node(y) * count + node(x)]) continue;
    const height = TALLEST * between(random, 0.6, 1) * (0.7 + 0.3 * Math.sqrt(out));
    trees.push(x, y, relief.height(x, y) - 0.3, height);
  }
  return new Float32Array(trees);
}

export function createForest(circuit: Circuit, relief: Relief): LandPart {
  const random = createRandom(circuit.seed, 'distant forest');
  const material = createOutdoorMaterial({ vertex: VERTEX, fragment: FRAGMENT, uniforms: {} });
  const conifer = mergeGeometries(
    TIERS.map(({ foot, top, radius }) =>
      new ConeGeometry(radius, top - foot, 5, 1, true)
        .rotateX(Math.PI / 2)
        .translate(0, 0, (foot + top) / 2),
    ),
  );
  const geometries = Array.from({ length: SECTORS }, (_, sector) => {
    const planted = plantSector(relief, halfExtent(circuit.heights), sector, random);
    const tree = new InstancedBufferAttribute(planted, 4);
    const geometry = new InstancedBufferGeometry().setIndex(conifer.index);
    geometry.attributes = { ...conifer.attributes, tree };
    geometry.boundingBox = new Box3().setFromBufferAttribute(tree).expandByScalar(TALLEST);
    geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
    return geometry;
  });
  const meshes = geometries.map((geometry) => new Mesh(geometry, material));
  const object = new Group().add(...meshes);
  object.name = 'distant forest';
  return {
    object,
    update({ frustum, quality }) {
      for (const mesh of meshes) {
        const { geometry } = mesh;
        mesh.visible = frustum.intersectsBox(geometry.boundingBox!);
        geometry.instanceCount = Math.floor(SHARE[quality] * geometry.attributes.tree.count);
      }
    },
    dispose() {
      material.dispose();
      for (const geometry of geometries) geometry.dispose();
    },
  };
}
