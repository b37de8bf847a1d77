// Puffs of dust and flying clods. Each is written once, and the vertex shader flies it from there.

import { Mesh, type Texture } from 'three';
import { between, createRandom } from '../../math/random.ts';
import { GRAVITY } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { createOutdoorMaterial } from '../land/material.ts';
import type { TyreContact } from './contact.ts';
import { createRing } from './ring.ts';

/** Each second, from one tyre, at the most. */
const PUFF_RATE = 40;
const CLOD_RATE = 110;
/** s */
const PUFF_LIFE = 2.4;
const CLOD_LIFE = 0.8;

const VERTEX = /* glsl */ `
  uniform float time;
  // Where and when it began; its velocity and a random number; its colour, and its opacity if it
  // is a puff or -1 if a clod.
  attribute vec4 birth, launch, look;
  varying vec4 vLook;
  varying vec2 vCorner;
  // The random number, the share of its life that is gone, and the height over its birthplace.
  varying vec3 vState;
  const vec3 BREEZE = vec3(0.5, 0.3, 0.3);
  // 1/s, at which the air slows a puff.
  const float DRAG = 2.2;

  vec3 place() {
    float age = time - birth.w;
    bool clod = look.a < 0.0;
    float spent = age / (clod ? ${CLOD_LIFE} : ${PUFF_LIFE});
    vec3 centre = birth.xyz;
    float radius;
    vLook = look;
    if (clod) {
      centre += launch.xyz * age - vec3(0.0, 0.0, ${GRAVITY / 2} * age * age);
      radius = 0.008 + 0.022 * pow(launch.w, 3.0);
    } else {
      centre += launch.xyz * (1.0 - exp(-DRAG * age)) / DRAG + BREEZE * age;
      radius = (0.2 + 1.5 * pow(spent, 0.7)) * (0.7 + 0.6 * launch.w);
      // Dust at the lens would hide the car, and cost a screenful of pixels a puff.
      float clear = smoothstep(1.5, 5.0, distance(centre, cameraPosition) / radius);
      vLook.a *= clear * smoothstep(0.0, 0.015, spent) * pow(max(1.0 - spent, 0.0), 2.0);
      if (vLook.a < 0.004) radius = 0.0;
    }
    if (spent >= 1.0) radius = 0.0;
    vec3 at = centre + vec3(radius * position.xy, 0.0) * mat3(viewMatrix);
    vCorner = position.xy;
    vState = vec3(launch.w, spent, (at.z - birth.z) / max(radius, 0.01));
    return at;
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D noise;
  varying vec4 vLook;
  varying vec2 vCorner;
  varying vec3 vState;
  vec4 paint() {
    vec2 wisp = vState.x * vec2(17.0, 29.0) + vCorner * (0.17 - 0.06 * vState.y);
    float billow = texture(noise, wisp).g - 0.5;
    float body = 1.0 - length(vCorner);
    if (vLook.a < 0.0) {
      vec3 lit = daylight(normalize(vec3(vCorner, 0.8) * mat3(viewMatrix)), 1.0, 1.0);
      return vec4(vLook.rgb * lit, step(0.2, body + 0.6 * billow));
    }
    // It thins towards the ground, so that no line shows where the quad cuts into it.
    float density = smoothstep(0.0, 0.9, body * (1.0 + 2.6 * billow)) * smoothstep(0.0, 0.5, vState.z);
    // A puff has depth, so no shadow takes all of its sun.
    float sun = (0.5 + 0.12 * vCorner.y + 0.3 * billow) * mix(0.3, 1.0, sunPastSolids(1.0));
    return vec4(vLook.rgb * (SUN_LIGHT * sun + 0.8 * SKY_LIGHT), vLook.a * density);
  }
`;

export interface Dust {
  readonly mesh: Mesh;
  /** What one tyre raises in the `seconds` up to `time`, on a car of this velocity. */
  raise(contact: TyreContact, velocity: Vec3, time: number, seconds: number): void;
  setTime(time: number): void;
  clear(): void;
}

export function createDust(tyres: number, noise: Texture): Dust {
  const ring = createRing(Math.ceil(tyres * (PUFF_RATE + CLOD_RATE) * PUFF_LIFE), [
    'birth',
    'launch',
    'look',
  ]);
  const uniforms = { noise: { value: noise }, time: { value: 0 } };
  const material = createOutdoorMaterial({ vertex: VERTEX, fragment: FRAGMENT, uniforms });
  material.transparent = true;
  material.depthWrite = false;
  const mesh = new Mesh(ring.geometry, material);
  mesh.name = 'dust';
  mesh.frustumCulled = false;
  let random = createRandom(1, 'dust');

  function raise(contact: TyreContact, velocity: Vec3, time: number, seconds: number): void {
    const { point, soil, sliding, stirring, push } = contact;
    /** `carried` is the share of the car's velocity that they keep, and `thrown` is in m/s. */
    const emit = (rate: number, carried: number, thrown: number, look: number[]): void => {
      for (let count = Math.floor(rate * seconds + random()); count > 0; count--) {
        const ago = seconds * random();
        const place = point.map(
          (metres, axis) => metres - ago * velocity[axis] + between(random, -0.08, 0.08),
        );
        const speed = thrown * between(random, 0.4, 1);
        const level = push.map(
          (share, axis) =>
            carried * velocity[axis] + speed * (share + between(random, -0.35, 0.35)),
        );
        const rise = 0.4 + speed * between(random, 0.2, 0.6);
        ring.add([...place, time - ago, ...level, rise, random(), ...look]);
      }
    };
    const opacity = soil.dust * (0.5 + 0.5 * stirring);
    const puffs = opacity > 0 ? PUFF_RATE * Math.sqrt(stirring) : 0;
    emit(puffs, 0.4, 1 + 3 * sliding, [...soil.dustColour, opacity]);
    emit(CLOD_RATE * soil.clods * stirring ** 2, 0.55, 3 + 4 * sliding, [...soil.clodColour, -1]);
  }

  return {
    mesh,
    raise,
    setTime(time) {
      uniforms.time.value = time;
    },
    clear() {
      ring.clear();
      random = createRandom(1, 'dust');
    },
  };
}
