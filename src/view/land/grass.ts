// Tufts of grass, instanced in tiles. With distance a tuft loses its blades one by one, and those
// that are left widen, so a far tile can be drawn with fewer of them and nothing pops.

import {
  Box3,
  BufferAttribute,
  DoubleSide,
  Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  Sphere,
  type ShaderMaterial,
} from 'three';
import { between, createRandom } from '../../math/random.ts';
import type { Circuit } from '../../world/circuit.ts';
import { halfExtent } from '../../world/grid.ts';
import { distanceTo, type Chunk, type Eye } from './chunks.ts';
import { glsl } from './daylight.ts';
import { MAPS_GLSL, PATCHES_GLSL } from './ground-glsl.ts';
import { createOutdoorMaterial, type Uniforms } from './material.ts';
import type { LandPart } from './part.ts';
import { plantTile, TILE } from './tufts.ts';

/** Of one triangle each, in a tuft at the camera. */
const BLADES = 44;
/** m at which the last blade goes. */
const RANGE = { full: 52, light: 16 } as const;
/** m beyond which a tile is forgotten. */
const KEPT = 200;
/** m that a blade can reach from its tuft's root. */
const TUFT_REACH = 0.8;

/** The blades left at a share of the range. The vertex shader has the same curve. */
function bladesAt(share: number): number {
  return (BLADES * (1 - share)) / (1 + 3 * share);
}

const VERTEX = /* glsl */ `
  ${PATCHES_GLSL}
  ${MAPS_GLSL}
  uniform float time, range;
  // 'position' is the blade's root in x and y, and its number in z.
  // Where its tip is from there, and which corner this is: -1 or 1 at the root, 0 at the tip.
  attribute vec4 blade;
  attribute vec4 tuft;
  centroid varying vec3 vColour;
  varying vec3 vNormal;
  varying vec3 vShade;

  vec3 place() {
    vec3 toEye = cameraPosition - tuft.xyz;
    float share = min(length(toEye) / range, 1.0);
    float blades = ${BLADES}.0 * (1.0 - share) / (1.0 + 3.0 * share);
    float grown = clamp(0.4 * (blades - position.z), 0.0, 1.0);

    vec4 patches = patchesAt(tuft.xy);
    vec2 slope = slopeOf(lookUp(nearShape, tuft.xy, nearEdge));
    float bare = dot(lookUp(coverMap, tuft.xy, nearEdge), vec4(1.0));
    float chance = fract(97.0 * tuft.w);
    float size = (0.7 + 0.75 * chance * chance + 1.2 * patches.b) * (1.0 - 0.6 * bare);
    float turn = 40.0 * tuft.w;
    mat2 spin = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec2 root = spin * position.xy;
    vec3 lean = vec3(spin * blade.xy, blade.z) * size * grown;
    float gust = sin(1.7 * time - dot(tuft.xy, vec2(0.35, 0.2)) + 9.0 * patches.r);
    lean.xy += lean.z * vec2(0.2, 0.12) * (0.5 + gust + 0.3 * sin(5.3 * time + position.z + turn));

    float tip = 1.0 - abs(blade.w);
    vec2 sideways = normalize(vec2(-toEye.y, toEye.x) + 1e-4);
    float halfWidth = (0.008 + 0.0016 * length(toEye)) * grown;
    root += blade.w * halfWidth * sideways;

    float dry = fract(0.618 * position.z + 7.0 * tuft.w);
    vec3 colour = meadowColour(patches, regionsAt(tuft.xy));
    colour = mix(colour, STRAW, tip * (0.7 * pow(dry, 4.0) + 0.6 * pow(chance, 8.0)));
    vColour = colour * mix(0.62 + 0.3 * share, 1.3 + 0.3 * dry - 0.3 * share, tip);
    bool flowers = position.z > 10.5 && position.z < 13.5 && patches.r + 0.3 * chance > 0.36;
    if (flowers) vColour = mix(vColour, ${glsl('#ffe27a')}, tip);
    // Lit nearly as the ground is, so that the two match from every side.
    vNormal = normalize(vec3(1.2 * spin * blade.xy - slope, 1.0));
    vShade = lookUp(shadeMap, tuft.xy, nearEdge).rgb;
    return tuft.xyz + vec3(root, dot(root, slope) - 0.015) + tip * lean;
  }
`;

const FRAGMENT = /* glsl */ `
  // Sampled inside the blade: a sliver's colour must not be carried on past its tip.
  centroid varying vec3 vColour;
  varying vec3 vNormal;
  varying vec3 vShade;
  vec4 paint() {
    float sun = vShade.r * sunPastSolids(vShade.g) * (0.6 + 0.4 * vShade.b);
    return vec4(vColour * daylight(vNormal, sun, vShade.b), 1.0);
  }
`;

/** One tuft: blades that lean outwards from a loose clump. In m. */
function tuftAttributes(): Record<'position' | 'blade', BufferAttribute> {
  const random = createRandom(1, 'blades');
  const [roots, blades]: number[][] = [[], []];
  for (let blade = 0; blade < BLADES; blade++) {
    const bearing = between(random, 0, 2 * Math.PI);
    const out = 0.32 * random() ** 1.5;
    const leaning = bearing + between(random, -1, 1);
    const lean = between(random, 0.03, 0.17);
    const height = between(random, 0.17, 0.36) - 0.35 * out;
    for (const corner of [-1, 1, 0]) {
      roots.push(out * Math.cos(bearing), out * Math.sin(bearing), blade);
      blades.push(lean * Math.cos(leaning), lean * Math.sin(leaning), height, corner);
    }
  }
  return {
    position: new BufferAttribute(new Float32Array(roots), 3),
    blade: new BufferAttribute(new Float32Array(blades), 4),
  };
}

function tileMesh(planted: Float32Array, material: ShaderMaterial): Mesh<InstancedBufferGeometry> {
  const tufts = new InstancedBufferAttribute(planted, 4);
  const geometry = new InstancedBufferGeometry();
  geometry.attributes = { ...tuftAttributes(), tuft: tufts };
  geometry.instanceCount = tufts.count;
  geometry.boundingBox = new Box3().setFromBufferAttribute(tufts).expandByScalar(TUFT_REACH);
  geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
  return new Mesh(geometry, material);
}

/** Those within `range` m of the eye, on a land that ends `edge` m from the origin. */
function tilesNear(eye: Eye, range: number, edge: number): Chunk[] {
  const first = (metres: number): number =>
    TILE * Math.max(0, Math.floor((metres - range + edge) / TILE)) - edge;
  const tiles: Chunk[] = [];
  for (let y = first(eye.y); y <= Math.min(eye.y + range, edge - TILE); y += TILE) {
    for (let x = first(eye.x); x <= Math.min(eye.x + range, edge - TILE); x += TILE) {
      tiles.push({ x, y, size: TILE });
    }
  }
  return tiles.filter((tile) => distanceTo(tile, eye) < range);
}

export function createGrass(circuit: Circuit, scale: number, shared: Uniforms): LandPart {
  const uniforms = { ...shared, range: { value: 0 } };
  const material = createOutdoorMaterial({ vertex: VERTEX, fragment: FRAGMENT, uniforms });
  material.side = DoubleSide;
  const edge = halfExtent(circuit.heights);
  // A tile is planted when the camera first comes near it.
  const planted = new Map<string, { tile: Chunk; mesh: Mesh<InstancedBufferGeometry> }>();
  const object = new Group();
  object.name = 'grass';
  return {
    object,
    update({ position, eye, frustum, quality }) {
      uniforms.range.value = RANGE[quality];
      const level = { ...eye, altitude: 0 };
      for (const [key, { tile, mesh }] of planted) {
        mesh.visible = false;
        if (distanceTo(tile, level) < KEPT) continue;
        mesh.removeFromParent().geometry.dispose();
        planted.delete(key);
      }
      for (const tile of tilesNear(level, RANGE[quality], edge)) {
        const key = `${tile.x} ${tile.y}`;
        let mesh = planted.get(key)?.mesh;
        if (!mesh) {
          mesh = tileMesh(plantTile(circuit, tile.x, tile.y, scale), material);
          planted.set(key, { tile, mesh });
          object.add(mesh);
        }
        if (mesh.geometry.instanceCount === 0) continue;
        const bounds = mesh.geometry.boundingBox!;
        const share = bounds.distanceToPoint(position) / RANGE[quality];
        mesh.visible = share < 1 && frustum.intersectsBox(bounds);
        if (mesh.visible) mesh.geometry.setDrawRange(0, 3 * Math.ceil(bladesAt(share)));
      }
    },
    dispose() {
      material.dispose();
      for (const { mesh } of planted.values()) mesh.geometry.dispose();
    },
  };
}
