// The ground of a world without a circuit: a dry lake bed, ruled in metres, that has no end.

import { Mesh, RingGeometry, Vector3 } from 'three';
import { createGroundSample, type Ground } from '../../world/ground.ts';
import { glsl } from './daylight.ts';
import { disposeMesh } from './dispose.ts';
import { DETAIL_GLSL, PATCHES_GLSL } from './ground-glsl.ts';
import { createOutdoorMaterial, type Uniforms } from './material.ts';
import type { LandPart } from './part.ts';

/** m, where the haze has become complete. */
const RADIUS = 2400;

export const PLAIN_SWATCHES = ['packedDirt', 'looseDirt'] as const;

const VERTEX = /* glsl */ `
  // z = plane.x · x + plane.y · y + plane.z
  uniform vec3 plane;
  vec3 place() {
    // Rings crowd towards the camera, since huge triangles lose precision under the wheels.
    float outward = length(position.xy);
    vec2 at = floor(cameraPosition.xy) + ${RADIUS}.0 * position.xy * pow(outward, 3.0);
    return vec3(at, dot(plane, vec3(at, 1.0)));
  }
`;

const FRAGMENT = /* glsl */ `
  ${PATCHES_GLSL}
  ${DETAIL_GLSL}
  uniform vec3 plane;

  float rulings(Footprint here, float pitch, float halfWidth) {
    vec2 pixel = abs(here.dx) + abs(here.dy);
    vec2 offset = here.at - pitch * round(here.at / pitch);
    vec2 lines = vec2(stripe(offset.x, halfWidth, pixel.x), stripe(offset.y, halfWidth, pixel.y));
    lines *= smoothstep(0.5 * pitch, 0.15 * pitch, pixel);
    return max(lines.x, lines.y);
  }

  vec4 paint() {
    vec2 at = vWorld.xy;
    vec4 specks = texture(noise, ASKEW * at / 9.7) - 0.5;
    vec4 patches = patchesAt(at);
    vec4 regions = regionsAt(at);
    Footprint here = footprint(at);
    float stony = smoothstep(0.15, 0.45, patches.g + regions.r + 0.5 * specks.b);
    float layer = stony > 0.5 + 2.0 * specks.a ? looseDirtLayer : packedDirtLayer;
    vec4 grain = grainOf(layer, here, specks.rg);
    float damp = smoothstep(-0.4, 0.4, regions.g + 0.6 * patches.r + 0.3 * specks.g);
    vec3 colour = mix(${glsl('#b5a283')}, ${glsl('#9a8467')}, damp);
    colour *= grain.z * (1.0 + 0.2 * specks.a + 0.2 * patches.b - 0.1 * stony);
    float chalk = max(0.3 * rulings(here, 1.0, 0.012), 0.8 * rulings(here, 10.0, 0.05));
    colour = mix(colour, ${glsl('#f1ede2')}, chalk * (0.9 + specks.b));
    colour = mix(colour, ${glsl('#c8531f')}, 0.85 * rulings(here, 100.0, 0.09));
    vec3 normal = normalize(vec3(-plane.xy - 0.7 * grain.xy, 1.0));
    return vec4(colour * daylight(normal, sunPastSolids(1.0), 1.0), 1.0);
  }
`;

/** Draws the plane that touches `ground` at the origin. */
export function createPlain(ground: Ground, shared: Uniforms): LandPart {
  const origin = createGroundSample();
  ground.sample(0, 0, 0, origin);
  const { normalX, normalY, normalZ, height } = origin;
  const plane = { value: new Vector3(-normalX / normalZ, -normalY / normalZ, height) };
  const uniforms = { ...shared, plane };
  const material = createOutdoorMaterial({ vertex: VERTEX, fragment: FRAGMENT, uniforms });
  const mesh = new Mesh(new RingGeometry(0, 1, 24, 10), material);
  mesh.name = 'plain';
  mesh.frustumCulled = false;
  return { object: mesh, dispose: () => disposeMesh(mesh) };
}
