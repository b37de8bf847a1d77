// The sky as a light, for three.js's own materials: a cube whose smaller levels are ever more
// blurred. `PMREMGenerator` makes such a cube from any scene, but takes seconds without a GPU;
// this sky is simple enough to be drawn blurred.

import {
  CubeCamera,
  HalfFloatType,
  LinearMipmapLinearFilter,
  PMREMGenerator,
  Scene,
  WebGLCubeRenderTarget,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { disposeMesh } from './dispose.ts';
import { createSky } from './sky.ts';

/** Texels along an edge, at each level. */
const SIZES = [128, 64, 32, 16, 8];

export function captureSky(renderer: WebGLRenderer, noise: Texture): WebGLCubeRenderTarget {
  const target = new WebGLCubeRenderTarget(SIZES[0], {
    type: HalfFloatType,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: false,
    depthBuffer: false,
  });
  const mipmaps = SIZES.map((size) => ({ width: size, height: size }));
  Object.assign(target.texture, { mipmaps, isPMREMTexture: true });
  const sky = createSky(noise, true);
  const scene = new Scene().add(sky);
  const camera = new CubeCamera(0.1, 10, target);
  for (const [level, size] of SIZES.entries()) {
    sky.material.uniforms.roughness.value = PMREMGenerator.lodToRoughness(level, SIZES.length - 1);
    target.viewport.set(0, 0, size, size);
    camera.activeMipmapLevel = level;
    camera.update(renderer, scene);
  }
  disposeMesh(sky);
  return target;
}
