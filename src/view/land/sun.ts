// The sun, and the box round the car inside which it casts true shadows.

import { DirectionalLight, Vector3, type Camera } from 'three';
import type { Vec3 } from '../../math/vec3.ts';
import type { Quality } from '../frame.ts';
import { SUN_COLOUR, SUN_INTENSITY, TO_SUN } from './daylight.ts';

/** The map is half as high as it is wide, since a low sun stretches its height over the ground. */
const SHADOW_MAPS = {
  full: { texels: 4096, metres: 72 },
  light: { texels: 2048, metres: 44 },
} as const;
/** m from the box's centre to its ends, along the sun's rays. */
const HALF_DEPTH = 70;
/** How far the box is moved along the camera's view, as a share of its width. */
const LEAD = 0.2;

const UP = new Vector3(0, 0, 1);
/** The axes of the shadow map. */
const ACROSS = new Vector3().crossVectors(UP, TO_SUN).normalize();
const UPWARD = new Vector3().crossVectors(TO_SUN, ACROSS);

export interface Sun {
  readonly light: DirectionalLight;
  setQuality(quality: Quality): void;
  follow(camera: Camera, focus: Vec3): void;
}

export function createSun(quality: Quality): Sun {
  const light = new DirectionalLight(SUN_COLOUR, SUN_INTENSITY);
  const { shadow } = light;
  light.castShadow = true;
  shadow.camera.up.copy(UP);
  shadow.bias = -0.0001;
  shadow.radius = 1.6;

  function setQuality(next: Quality): void {
    const { texels, metres } = SHADOW_MAPS[next];
    const box = { left: -metres / 2, right: metres / 2, bottom: -metres / 4, top: metres / 4 };
    Object.assign(shadow.camera, box, { near: 0, far: 2 * HALF_DEPTH });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (1.5 * metres) / texels;
    shadow.mapSize.set(texels, texels / 2);
    shadow.dispose();
    shadow.map = null;
  }

  function follow(camera: Camera, focus: Vec3): void {
    const width = 2 * shadow.camera.right;
    const centre = camera.getWorldDirection(light.target.position);
    centre.set(focus[0] + LEAD * width * centre.x, focus[1] + LEAD * width * centre.y, focus[2]);
    // Moving by whole texels keeps the edges of shadows from crawling.
    const texel = width / shadow.mapSize.x;
    for (const axis of [ACROSS, UPWARD]) {
      const along = centre.dot(axis);
      centre.addScaledVector(axis, Math.round(along / texel) * texel - along);
    }
    light.position.copy(centre).addScaledVector(TO_SUN, HALF_DEPTH);
  }

  setQuality(quality);
  return { light, setQuality, follow };
}
