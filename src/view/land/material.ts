// What the shaders of ground, grass and dust have in common: matt, shadowed and hazy.

import { ShaderMaterial, UniformsLib, UniformsUtils, type IUniform } from 'three';
import { DAYLIGHT_GLSL } from './daylight.ts';

export type Uniforms = Record<string, IUniform>;

export interface OutdoorShader {
  /** Defines `vec3 place()`, the vertex in the world frame. */
  readonly vertex: string;
  /** Defines `vec4 paint()`, the light that leaves `vWorld`, and its opacity. */
  readonly fragment: string;
  readonly uniforms: Uniforms;
}

const vertexShader = (body: string): string => /* glsl */ `
  #include <common>
  #include <fog_pars_vertex>
  #include <shadowmap_pars_vertex>
  varying vec3 vWorld;
  ${DAYLIGHT_GLSL}
  ${body}
  void main() {
    vWorld = place();
    vec4 mvPosition = viewMatrix * vec4(vWorld, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
      vDirectionalShadowCoord[0] = directionalShadowMatrix[0] * vec4(vWorld, 1.0);
    #endif
    #include <fog_vertex>
  }
`;

const fragmentShader = (body: string): string => /* glsl */ `
  #include <common>
  #include <fog_pars_fragment>
  #include <shadowmap_pars_fragment>
  varying vec3 vWorld;
  ${DAYLIGHT_GLSL}

  // The share of the sun that gets past all solids: from the shadow map, and outside it 'beyond'.
  float sunPastSolids(float beyond) {
    #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
      vec4 at = vDirectionalShadowCoord[0];
      vec3 out3 = abs(2.0 * at.xyz - 1.0);
      float inside = 1.0 - smoothstep(0.8, 1.0, max(out3.x, max(out3.y, out3.z)));
      if (inside == 0.0) return beyond;
      DirectionalLightShadow sun = directionalLightShadows[0];
      float lit = getShadow(
        directionalShadowMap[0], sun.shadowMapSize, 1.0, sun.shadowBias, sun.shadowRadius, at);
      return mix(beyond, lit, inside);
    #else
      return beyond;
    #endif
  }
  ${body}
  void main() {
    gl_FragColor = paint();
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
  }
`;

export function createOutdoorMaterial({
  vertex,
  fragment,
  uniforms,
}: OutdoorShader): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...UniformsUtils.merge([UniformsLib.lights, UniformsLib.fog]), ...uniforms },
    vertexShader: vertexShader(vertex),
    fragmentShader: fragmentShader(fragment),
    lights: true,
    fog: true,
  });
}
