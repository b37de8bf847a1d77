import {
  DoubleSide,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type Material,
  type MeshLambertMaterialParameters,
} from 'three';
import { extend, type ChunkAdditions } from '../shader-chunks.ts';
import type { Finish } from './model.ts';
import { createFoliageAtlas, createGrain, createNetting } from './textures.ts';

/** Blotches and speckles that stay on a model as it moves. The speckles fade before they alias. */
function grained(strength: number): [ChunkAdditions, ChunkAdditions] {
  const vertex = { common: 'varying vec3 vGrain;', begin_vertex: 'vGrain = position;' };
  const fragment = {
    common: 'varying vec3 vGrain; uniform highp sampler3D grain;',
    color_fragment: `
      float blotch = texture(grain, vGrain * 0.11 + vGrain.yzx * 0.05).r - 0.5;
      float speckle = texture(grain, vGrain * 0.7 - vGrain.zxy * 0.4).r - 0.5;
      speckle *= clamp(1.3 - length(vViewPosition) / 30.0, 0.0, 1.0);
      diffuseColor.rgb *= 1.0 + ${strength.toFixed(2)} * (blotch + speckle);`,
    normal_fragment_maps: `
      float dents = texture(grain, vGrain.zxy * 0.23).r - 0.5;
      vec3 tilt = mat3(viewMatrix) * vec3(dents, speckle, blotch);
      normal = normalize(normal + ${strength.toFixed(2)} * tilt);`,
  };
  return [vertex, fragment];
}

/** Leaves are lit as parts of a round crown, from whichever side they are seen. */
const FOLIAGE: ChunkAdditions = {
  // Sprays next to the lens would hide the car. Wood, which is solid, stays.
  alphatest_fragment: 'if (vMapUv.x > 0.2 && length(vViewPosition) < 3.5) discard;',
  normal_fragment_begin: 'normal = normalize(vNormal);',
  // A leaf's wax reflects a little of every colour, and some sun comes through it.
  color_fragment: 'diffuseColor.rgb = 0.85 * diffuseColor.rgb + 0.012;',
  emissivemap_fragment: 'totalEmissiveRadiance += 0.1 * diffuseColor.rgb + 0.006;',
};

/** Ripples run from the pole (u = 0) to the free end. v carries each flag's own phase. */
const FLUTTER: ChunkAdditions = {
  common: 'uniform float time;',
  begin_vertex: `
    float phase = 7.0 * uv.x - 6.0 * time + uv.y;
    transformed += normal * uv.x * (0.2 * sin(phase) + 0.06 * sin(2.3 * phase + 1.0));
    transformed.z -= uv.x * uv.x * (0.2 + 0.08 * sin(0.4 * phase));`,
};

export interface Materials {
  readonly of: Readonly<Record<Finish, Material>>;
  /** s, simulated. */
  setTime(time: number): void;
  dispose(): void;
}

export function createMaterials(): Materials {
  const [grain, atlas, netting] = [createGrain(), createFoliageAtlas(), createNetting()];
  const uniforms = { grain: { value: grain }, time: { value: 0 } };

  const extended = (
    material: Material,
    vertex: ChunkAdditions,
    fragment: ChunkAdditions = {},
  ): Material => extend(material, { uniforms, vertex, fragment });
  // Matt things skip the reflections, which in a wood cost more than all the rest.
  const matt = (parameters: MeshLambertMaterialParameters): Material =>
    new MeshLambertMaterial({ vertexColors: true, ...parameters });

  const gloss = new MeshStandardMaterial({ vertexColors: true, roughness: 0.55 });
  const of = {
    paint: extended(gloss, ...grained(0.1)),
    rough: extended(matt({}), ...grained(0.6)),
    foliage: extended(matt({ map: atlas, alphaTest: 0.4, side: DoubleSide }), {}, FOLIAGE),
    netting: matt({ map: netting, transparent: true, depthWrite: false }),
    cloth: extended(matt({ side: DoubleSide, flatShading: true }), FLUTTER),
    lamp: new MeshBasicMaterial({ vertexColors: true }),
  };
  return {
    of,
    setTime(time) {
      uniforms.time.value = time;
    },
    dispose() {
      for (const part of [...Object.values(of), grain, atlas, netting]) part.dispose();
    },
  };
}
