// The rock garden's stones. Tyres feel smooth domes; what is drawn is a broken stone whose corners
// lie on its dome or just over it, with chips of rubble round it.

import { BufferGeometry, Float32BufferAttribute, Mesh } from 'three';
import { between, createRandom, type Random } from '../../math/random.ts';
import type { Circuit } from '../../world/circuit.ts';
import type { Ground } from '../../world/ground.ts';
import type { Stone } from '../../world/stones.ts';
import type { Quality } from '../frame.ts';
import { glsl } from './daylight.ts';
import { disposeMesh } from './dispose.ts';
import { DETAIL_GLSL, MAPS_GLSL, PATCHES_GLSL } from './ground-glsl.ts';
import { createOutdoorMaterial, type Uniforms } from './material.ts';
import type { LandPart } from './part.ts';

type Range = readonly [number, number];

/** The least and most radius of each ring of corners, as shares of the outline's. */
const MESHES = {
  full: {
    spokes: 7,
    chips: 12,
    rings: [
      [0.36, 0.62],
      [0.68, 0.82],
      [0.86, 0.98],
    ],
  },
  light: {
    spokes: 6,
    chips: 0,
    rings: [
      [0.5, 0.68],
      [0.86, 0.98],
    ],
  },
} as const;
/** m that the foot is sunk, so that no gap shows under it, and that a corner may stand proud. */
const BEDDING = 0.015;
export const PROUD = 0.03;
/** m: a chip's radius, and how far beyond its stone it may lie. It is no higher than `PROUD`. */
const CHIP_RADIUS: Range = [0.03, 0.1];
const CHIP_SCATTER = 0.9;

const VERTEX = /* glsl */ `
  // A random number for the stone, and 1 at its foot.
  attribute vec2 stone;
  varying vec2 vStone;
  varying vec3 vNormal;
  vec3 place() {
    vStone = stone;
    vNormal = normal;
    return position;
  }
`;

const FRAGMENT = /* glsl */ `
  ${PATCHES_GLSL}
  ${MAPS_GLSL}
  ${DETAIL_GLSL}
  varying vec2 vStone;
  varying vec3 vNormal;
  vec4 paint() {
    vec2 at = vWorld.xy - vWorld.z * vNormal.xy + 40.0 * vStone.x;
    vec4 specks = texture(noise, at / 3.0) - 0.5;
    vec4 grain = swatch(rockLayer, footprint(at), mat2(0.4));
    vec3 colour = mix(${glsl('#8e8d8a')}, ${glsl('#b5aa98')}, fract(7.0 * vStone.x));
    colour *= grain.z * (0.7 + 0.4 * vStone.x + 0.6 * specks.g);
    float foot = smoothstep(0.2, 0.9, vStone.y + specks.r);
    colour = mix(colour, ${glsl('#4f4336')} * grain.z, 0.7 * foot);
    vec3 normal = normalize(vNormal * vec3(1.5, 1.5, 1.0) - 0.35 * vec3(grain.xy + specks.rg, 0.0));
    vec3 shade = lookUp(shadeMap, vWorld.xy, nearEdge).rgb;
    return vec4(colour * daylight(normal, shade.r * sunPastSolids(shade.g), shade.b), 1.0);
  }
`;

/** x, y and z in m, and 1 if it is at a stone's foot. */
type Corner = readonly [x: number, y: number, z: number, foot: number];

/** Rings of corners from the top down. The first is a single point. */
function breakStone(
  stone: Stone,
  shape: { readonly spokes: number; readonly rings: readonly Range[] },
  ground: Ground,
  random: Random,
): Corner[][] {
  const [cos, sin] = [Math.cos(stone.heading), Math.sin(stone.heading)];
  const corner = (radius: number, angle: number, isFoot: boolean): Corner => {
    const along = radius * stone.halfLength * Math.cos(angle);
    const across = radius * stone.halfWidth * Math.sin(angle);
    const x = stone.x + along * cos - across * sin;
    const y = stone.y + along * sin + across * cos;
    const lift = isFoot ? -BEDDING - 0.2 * stone.height : PROUD * between(random, 0.2, 1);
    return [x, y, ground.height(x, y, 0) + lift, Number(isFoot)];
  };
  const twist = random();
  const angles = Array.from(
    { length: shape.spokes },
    (_, spoke) => (2 * Math.PI * (spoke + twist + 0.7 * random())) / shape.spokes,
  );
  const rings = shape.rings.map((radii, ring) =>
    angles.map((angle) =>
      corner(between(random, ...radii), angle, ring === shape.rings.length - 1),
    ),
  );
  return [[corner(0.3 * random(), 2 * Math.PI * random(), false)], ...rings];
}

function chipNear(stone: Stone, random: Random): Stone {
  const bearing = 2 * Math.PI * random();
  const reach = stone.halfLength + CHIP_SCATTER * random();
  const halfLength = between(random, ...CHIP_RADIUS);
  return {
    x: stone.x + reach * Math.cos(bearing),
    y: stone.y + reach * Math.sin(bearing),
    heading: 2 * Math.PI * random(),
    halfLength,
    halfWidth: 0.7 * halfLength,
    height: 0,
  };
}

export function stoneGeometry({ seed, stones, ground }: Circuit, quality: Quality): BufferGeometry {
  const shape = MESHES[quality];
  const chipShape = { spokes: 4, rings: shape.rings.slice(-2) };
  const [positions, marks]: number[][] = [[], []];

  function addFacets([[top], ...rings]: Corner[][], chance: number): void {
    const corners = rings.flatMap((ring, level) =>
      ring.flatMap((here, spoke) => {
        const next = (spoke + 1) % ring.length;
        if (level === 0) return [top, here, ring[next]];
        const above = rings[level - 1];
        return [above[spoke], here, ring[next], above[spoke], ring[next], above[next]];
      }),
    );
    for (const [x, y, z, foot] of corners) {
      positions.push(x, y, z);
      marks.push(chance, foot);
    }
  }

  for (const [index, stone] of stones.entries()) {
    const random = createRandom(seed, `stone ${index}`);
    const chance = random();
    addFacets(breakStone(stone, shape, ground, random), chance);
    for (let chip = 0; chip < shape.chips; chip++) {
      addFacets(breakStone(chipNear(stone, random), chipShape, ground, random), random());
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('stone', new Float32BufferAttribute(marks, 2));
  geometry.computeVertexNormals();
  return geometry;
}

export function createStones(circuit: Circuit, uniforms: Uniforms): LandPart {
  const geometries = {
    full: stoneGeometry(circuit, 'full'),
    light: stoneGeometry(circuit, 'light'),
  };
  const material = createOutdoorMaterial({ vertex: VERTEX, fragment: FRAGMENT, uniforms });
  const mesh = new Mesh(geometries.full, material);
  mesh.name = 'stones';
  return {
    object: mesh,
    update({ quality }) {
      mesh.geometry = geometries[quality];
      mesh.castShadow = quality === 'full';
    },
    dispose() {
      disposeMesh(mesh);
      for (const geometry of Object.values(geometries)) geometry.dispose();
    },
  };
}
