// The one material of all a car's plainly coloured parts. Colour and finish come with each vertex.
// It adds lacquer to what is glossy, dust to what is low, and shade to what is hemmed in.

import { MeshPhysicalMaterial, type BufferAttribute } from 'three';
import { glsl } from '../land/daylight.ts';
import { createGrain } from '../scenery/textures.ts';
import { extend, type ChunkAdditions } from '../shader-chunks.ts';
import { findOccupancy } from './occupancy.ts';

const VARYINGS = /* glsl */ `
  // Roughness, metalness, glow and dustiness.
  varying vec4 vFinish;
  // Of the car at rest; the place is in cubes of the occupancy grid.
  varying vec3 vRest, vRestNormal;
`;

const VERTEX: ChunkAdditions = {
  common: `${VARYINGS} attribute vec4 finish; uniform vec3 corner; uniform float cube;`,
  begin_vertex: 'vFinish = finish; vRest = (position - corner) / cube; vRestNormal = normal;',
};

const FRAGMENT: ChunkAdditions = {
  common: /* glsl */ `
    ${VARYINGS}
    uniform highp sampler3D occupancy, grain;

    // The share of the sky that is seen along a widening cone. A thin wall fills half as much of
    // each coarser cube, but hides as much.
    float openness() {
      vec3 outward = normalize(vRestNormal);
      vec3 cubes = vec3(textureSize(occupancy, 0));
      float open = 1.0;
      for (float level = 0.5; level < 3.0; level++) {
        float width = exp2(level);
        float filled = textureLod(occupancy, (vRest + 1.7 * width * outward) / cubes, level).r;
        open *= 1.0 - 0.4 * min(filled * sqrt(2.0 * width), 1.0);
      }
      return open;
    }`,
  color_fragment: /* glsl */ `
    float smears = texture(grain, vRest * vec3(0.004, 0.013, 0.013) + vRest.zxy * 0.002).r;
    float specks = texture(grain, vRest * vec3(0.04, 0.1, 0.1) + vRest.yzx * 0.025).r;
    float dust = vFinish.w * (0.12 + 0.5 * smears);
    dust += 0.55 * smoothstep(0.0, 0.12, specks + 0.3 * smears + 0.42 * vFinish.w - 1.17);
    dust = clamp(dust, 0.0, 0.85);
    totalEmissiveRadiance += vFinish.z * diffuseColor.rgb;
    diffuseColor.rgb = mix(diffuseColor.rgb, ${glsl('#927a5e')}, dust);`,
  metalnessmap_fragment: /* glsl */ `
    roughnessFactor = mix(vFinish.x, 1.0, dust);
    metalnessFactor = vFinish.y * (1.0 - dust);`,
  lights_physical_fragment: /* glsl */ `
    material.clearcoat = (1.0 - smoothstep(0.3, 0.45, roughnessFactor)) * (1.0 - metalnessFactor);`,
  aomap_fragment: /* glsl */ `
    float open = openness();
    reflectedLight.directDiffuse *= 0.55 + 0.45 * open;
    // Under lacquer, the paint itself has little shine.
    reflectedLight.directSpecular *= (1.0 - 0.7 * material.clearcoat) * open;
    reflectedLight.indirectDiffuse *= 0.25 + open;
    reflectedLight.indirectSpecular *= (0.2 + 0.8 * open) * (1.0 - 0.7 * material.clearcoat);
    clearcoatSpecularIndirect *= 1.3 * open;`,
};

/** For these triangles, as they lie on the car at rest. Disposing of it frees its textures too. */
export function createCoat(corners: BufferAttribute): MeshPhysicalMaterial {
  const { texture, corner, cube } = findOccupancy(corners);
  const grain = createGrain();
  const uniforms = {
    occupancy: { value: texture },
    grain: { value: grain },
    corner: { value: corner },
    cube: { value: cube },
  };
  const material = new MeshPhysicalMaterial({
    vertexColors: true,
    clearcoat: 1,
    clearcoatRoughness: 0.08,
  });
  material.addEventListener('dispose', () => {
    texture.dispose();
    grain.dispose();
  });
  return extend(material, { uniforms, vertex: VERTEX, fragment: FRAGMENT });
}
