// The soft dark patch under a car, where it hides the sky from the ground. The sun's shadow falls
// to one side, so without this the car seems to hover.

import { Mesh, PlaneGeometry, Vector2 } from 'three';
import { toOuter, type Pose } from '../../math/pose.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Ground } from '../../world/ground.ts';
import { createOutdoorMaterial } from '../land/material.ts';

/** Quads along the car and across it. */
const QUADS = [16, 12];
/** The patch's reach past the wheels' centres, in tyre radii. */
const BORDER = 2.4;

const VERTEX = /* glsl */ `
  // In the vehicle frame, in tyre radii; z is the car's height over the ground.
  attribute vec3 under;
  varying vec3 vUnder;
  vec3 place() {
    vUnder = under;
    // Drawn towards the camera, since it only roughly follows the ground.
    return mix(position, cameraPosition, 0.025);
  }
`;

const fragment = (tyres: number): string => /* glsl */ `
  // Each tyre's place, and half the body's length and width.
  uniform vec2 tyres[${tyres}];
  uniform vec2 body;
  varying vec3 vUnder;
  vec4 paint() {
    float outside = length(max(abs(vUnder.xy) - body, 0.0));
    float open = 1.0 - 0.42 * (1.0 - smoothstep(0.0, ${BORDER}, outside));
    float landed = 1.0 - smoothstep(0.2, 0.8, vUnder.z);
    for (int i = 0; i < ${tyres}; i++) {
      vec2 offset = (vUnder.xy - tyres[i]) / vec2(0.85, 0.55);
      open *= 1.0 - 0.6 * landed * exp(-dot(offset, offset));
    }
    return vec4(0.0, 0.0, 0.0, (1.0 - open) * (1.0 - smoothstep(0.3, 3.5, vUnder.z)));
  }
`;

export interface GroundShade {
  readonly mesh: Mesh;
  /** `pose` is the vehicle frame's. */
  update(pose: Pose): void;
}

export function createGroundShade({ wheels }: Vehicle, ground: Ground): GroundShade {
  const radius = Math.max(...wheels.map(({ tyre }) => tyre.radius));
  const tyres = wheels.map(({ position: [x, y] }) => new Vector2(x / radius, y / radius));
  const halfLength = Math.max(...tyres.map(({ x }) => Math.abs(x)));
  const halfWidth = Math.max(...tyres.map(({ y }) => Math.abs(y)));
  const geometry = new PlaneGeometry(2 * (halfLength + BORDER), 2 * (halfWidth + BORDER), ...QUADS);
  const { position } = geometry.attributes;
  const under = position.clone();
  geometry.setAttribute('under', under);

  const body = new Vector2(0.9 * halfLength, 0.4 * halfWidth);
  const uniforms = { tyres: { value: tyres }, body: { value: body } };
  const shader = { vertex: VERTEX, fragment: fragment(tyres.length), uniforms };
  const material = createOutdoorMaterial(shader);
  material.transparent = true;
  material.depthWrite = false;
  const mesh = new Mesh(geometry, material);
  mesh.name = 'ground shade';
  mesh.frustumCulled = false;
  // Under the dust.
  mesh.renderOrder = -1;

  function update(pose: Pose): void {
    for (let i = 0; i < position.count; i++) {
      const [x, y, z] = toOuter(pose, [radius * under.getX(i), radius * under.getY(i), 0]);
      const height = ground.height(x, y, z);
      position.setXYZ(i, x, y, height);
      under.setZ(i, (z - height) / radius);
    }
    position.needsUpdate = true;
    under.needsUpdate = true;
  }
  return { mesh, update };
}
