// The renderer, and the sky, sun and haze under which everything else is drawn.

import {
  FogExp2,
  NeutralToneMapping,
  Scene,
  WebGLRenderer,
  type Camera,
  type WebGLRenderTarget,
} from 'three';
import type { Vec3 } from '../math/vec3.ts';
import type { Quality } from './frame.ts';
import { HAZE_COLOUR, HAZE_DENSITY } from './land/daylight.ts';
import { disposeMesh } from './land/dispose.ts';
import { captureSky } from './land/environment.ts';
import { createNoiseTexture } from './land/noise.ts';
import { createSky } from './land/sky.ts';
import { createSun } from './land/sun.ts';

export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  /** In CSS pixels. The canvas's style is left alone. */
  setSize(width: number, height: number, pixelRatio: number): void;
  setQuality(quality: Quality): void;
  /** Shadows are sharp round `focus`, which is usually the car. */
  render(camera: Camera, focus: Vec3): void;
  dispose(): void;
}

/** Throws if the browser has no WebGL 2. */
export function createStage(canvas: HTMLCanvasElement, quality: Quality): Stage {
  const renderer = new WebGLRenderer({
    canvas,
    antialias: true,
    powerPreference: 'high-performance',
  });
  renderer.toneMapping = NeutralToneMapping;
  renderer.shadowMap.enabled = true;

  const noise = createNoiseTexture();
  const sky = createSky(noise, false);
  const sun = createSun(quality);
  const scene = new Scene().add(sky, sun.light, sun.light.target);
  scene.fog = new FogExp2(HAZE_COLOUR, HAZE_DENSITY);
  let environment: WebGLRenderTarget | undefined;
  // What was drawn into a texture does not outlive its context.
  const lightFromSky = (): void => {
    environment?.dispose();
    environment = captureSky(renderer, noise);
    scene.environment = environment.texture;
  };
  lightFromSky();
  canvas.addEventListener('webglcontextrestored', lightFromSky);

  return {
    renderer,
    scene,
    setSize: (width, height, pixelRatio) =>
      renderer.setDrawingBufferSize(width, height, pixelRatio),
    setQuality: sun.setQuality,
    render(camera, focus) {
      sun.follow(camera, focus);
      renderer.render(scene, camera);
    },
    dispose() {
      canvas.removeEventListener('webglcontextrestored', lightFromSky);
      disposeMesh(sky);
      for (const part of [noise, sun.light, environment, renderer]) part?.dispose();
    },
  };
}
