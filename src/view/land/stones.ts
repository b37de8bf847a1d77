// The rock garden's stones. Each vertex lies on the ground that the tyres feel.

import { BufferGeometry, Float32BufferAttribute, Mesh } from 'three';
import { createRandom } from '../../math/random.ts';
import type { Circuit } from '../../world/circuit.ts';
import { createGroundSample } from '../../world/ground.ts';
import type { Quality } from '../frame.ts';
import { glsl } from './daylight.ts';
import { disposeMesh } from './dispose.ts';
import { DETAIL_GLSL, MAPS_GLSL, PATCHES_GLSL } from './ground-glsl.ts';
import { createOutdoorMaterial, type Uniforms } from './material.ts';
import type { Part } from './part.ts';

/** The rings' radii are shares of the outline's, and crowd where the dome bends most. */
const MESHES = {
  full: { spokes: 16, rings: [0, 0.35, 0.52, 0.66, 0.86, 0.94, 1] },
  light: { spokes: 9, rings: [0, 0.52, 0.93, 1] },
} as const;
/** m that the rim is sunk, so that no gap shows under it. */
const BEDDING = 0.01;

const VERTEX = /* glsl */ `
  // A random number for the stone, and the share of its radius at the vertex.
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
    vec2 at = vWorld.xy + vWorld.z + 40.0 * vStone.x;
    vec4 specks = texture(noise, at / 3.0) - 0.5;
    vec4 grain = swatch(rockLayer, footprint(at), mat2(0.4));
    vec3 colour = rockColour(grain, specks) * (0.95 + 0.6 * vStone.x + 0.5 * specks.g);
    float foot = smoothstep(0.7, 0.92, vStone.y + 0.25 * specks.r);
    colour = mix(colour, ${glsl('#574636')} * grain.z, 0.8 * foot);
    // Part of each facet's own normal makes the stone look broken rather than moulded.
    vec3 facet = normalize(cross(dFdx(vWorld), dFdy(vWorld)));
    vec3 normal = normalize(mix(vNormal, facet, 0.4) - 0.7 * vec3(grain.xy + specks.rg, 0.0));
    vec3 shade = lookUp(shadeMap, vWorld.xy, nearEdge).rgb;
    return vec4(colour * daylight(normal, shade.r * sunPastSolids(shade.g), shade.b), 1.0);
  }
`;

export function stoneGeometry(circuit: Circuit, quality: Quality): BufferGeometry {
  const { spokes, rings } = MESHES[quality];
  const random = createRandom(circuit.seed, 'stone colours');
  const sample = createGroundSample();
  const [positions, normals, marks, corners]: number[][] = [[], [], [], []];
  for (const stone of circuit.stones) {
    const [cos, sin] = [Math.cos(stone.heading), Math.sin(stone.heading)];
    const chance = random();
    for (const [ring, radius] of rings.entries()) {
      const first = positions.length / 3;
      for (let spoke = 0; spoke < spokes; spoke++) {
        const angle = (2 * Math.PI * spoke) / spokes;
        const along = radius * stone.halfLength * Math.cos(angle);
        const across = radius * stone.halfWidth * Math.sin(angle);
        const x = stone.x + along * cos - across * sin;
        const y = stone.y + along * sin + across * cos;
        circuit.ground.sample(x, y, 0, sample);
        positions.push(x, y, sample.height - (radius === 1 ? BEDDING : 0));
        normals.push(sample.normalX, sample.normalY, sample.normalZ);
        marks.push(chance, radius);
        const [here, next] = [first + spoke, first + ((spoke + 1) % spokes)];
        if (ring > 0) corners.push(here - spokes, here, next);
        if (ring > 1) corners.push(here - spokes, next, next - spokes);
      }
    }
  }
  return new BufferGeometry()
    .setIndex(corners)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('stone', new Float32BufferAttribute(marks, 2));
}

export function createStones(circuit: Circuit, uniforms: Uniforms): Part {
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
