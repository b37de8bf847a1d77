// The far trees of a forest: one card each, turned to the camera, and all in one draw call.

import {
  Box3,
  DynamicDrawUsage,
  Frustum,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Vector3,
  type Camera,
} from 'three';
import type { Quality } from '../frame.ts';
import { glsl } from '../land/daylight.ts';
import { createOutdoorMaterial } from '../land/material.ts';
import { rangeOf, type SceneryPiece } from './batch.ts';

/** m, the side of the squares in which trees are culled, and more than any crown reaches out. */
const PLOT = 128;
const MARGIN = 20;
/** m, beyond which the haze hides a tree. */
const HORIZON = 1400;
/** Three attributes of four numbers. */
const STRIDE = 12;

const VERTEX = /* glsl */ `
  // m from the camera, within which the tree's model is drawn instead.
  uniform float handOver;
  // The trunk's middle, and the m from there down to its foot.
  attribute vec4 trunk;
  // The crown's lowest and highest points over that middle, its radius, and 1 for a spire.
  attribute vec4 crown;
  // Its colour, and a random number.
  attribute vec4 leaves;
  // From -1 to 1 across the crown, and from 0 to 1 up it.
  varying vec2 vAt;
  flat varying vec4 vLeaves;
  // The way to the camera in plan, and 1 for a spire.
  flat varying vec3 vFacing;

  vec3 place() {
    vec3 toEye = cameraPosition - trunk.xyz;
    float range = length(toEye);
    vec2 facing = normalize(toEye.xy + 1e-4);
    vec3 right = vec3(-facing.y, facing.x, 0.0);
    float rise = position.y > 0.0 ? crown.y : -trunk.w;
    vAt = vec2(position.x, (rise - crown.x) / (crown.y - crown.x));
    vLeaves = leaves;
    vFacing = vec3(facing, crown.w);
    if (range < handOver) return trunk.xyz;
    return trunk.xyz + position.x * crown.z * right + rise * cross(toEye / range, right);
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec2 vAt;
  flat varying vec4 vLeaves;
  flat varying vec3 vFacing;

  vec4 paint() {
    float chance = 40.0 * vLeaves.w;
    float up = 2.0 * vAt.y - 1.0;
    // Whorls on a spire, and clumps on a round crown. They fade before they would shimmer.
    float sharp = 1.0 - smoothstep(0.05, 0.16, fwidth(vAt.y));
    float whorl = 1.0 - 2.0 * fract(7.0 * vAt.y + chance + 0.3 * sin(9.0 * vAt.x));
    float clump = sin(6.0 * vAt.x + chance + 2.0 * sin(4.0 * up)) * sin(7.0 * up + 1.7 * chance);
    float lumps = sharp * mix(clump, whorl, vFacing.z);
    float width = mix(sqrt(max(1.0 - up * up, 0.0)), 1.05 - vAt.y, vFacing.z) * (0.84 + 0.16 * lumps);
    if (vAt.y < 0.0 || abs(vAt.x) > width) {
      if (vAt.y > 0.3 || abs(vAt.x) > 0.07) discard;
      return vec4(${glsl('#54432f')} * SKY_LIGHT, 1.0);
    }
    float across = vAt.x / max(width, 0.01);
    vec2 level = across * vec2(-vFacing.y, vFacing.x) + sqrt(1.0 - across * across) * vFacing.xy;
    vec3 normal = normalize(vec3(level, 0.6 + mix(up + 0.5 * lumps, 0.0, vFacing.z)));
    float open = 0.5 + 0.4 * vAt.y + 0.14 * lumps;
    return vec4(vLeaves.rgb * open * (daylight(normal, 1.0, 1.0) + 0.15), 1.0);
  }
`;

interface Plot {
  readonly bounds: Box3;
  readonly trees: Float32Array;
}

function numbersOf(
  { pose, stretch, outline, tint = [1, 1, 1], levels }: SceneryPiece,
  index: number,
): number[] {
  const { from, to, radius, isSpire, colour } = outline!;
  const [wide, , tall] = stretch;
  const trunk = [...pose.position, (tall * levels.size[2]) / 2];
  const crown = [tall * from, tall * to, wide * radius, Number(isSpire)];
  const leaves = colour.map((part, channel) => part * tint[channel]);
  return [...trunk, ...crown, ...leaves, (0.618 * index) % 1];
}

function plotsOf(trees: readonly SceneryPiece[]): Plot[] {
  const groups = new Map<string, { bounds: Box3; numbers: number[] }>();
  for (const [index, tree] of trees.entries()) {
    const [x, y, z] = tree.pose.position;
    const key = `${Math.floor(x / PLOT)} ${Math.floor(y / PLOT)}`;
    const group = groups.get(key) ?? { bounds: new Box3(), numbers: [] };
    group.bounds.expandByPoint(new Vector3(x, y, z));
    group.numbers.push(...numbersOf(tree, index));
    groups.set(key, group);
  }
  return [...groups.values()].map(({ bounds, numbers }) => ({
    bounds: bounds.expandByScalar(MARGIN),
    trees: new Float32Array(numbers),
  }));
}

export interface Outlines {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  update(camera: Camera, quality: Quality): void;
}

/** Every one of `trees` has an outline, and their models all vanish at one range. */
export function createOutlines(trees: readonly SceneryPiece[]): Outlines {
  const plots = plotsOf(trees);
  const numbers = new Float32Array(STRIDE * trees.length);
  const buffer = new InstancedInterleavedBuffer(numbers, STRIDE).setUsage(DynamicDrawUsage);
  const card = new PlaneGeometry(2, 2);
  const geometry = new InstancedBufferGeometry().setIndex(card.index);
  geometry.setAttribute('position', card.attributes.position);
  for (const [i, name] of ['trunk', 'crown', 'leaves'].entries()) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i));
  }
  geometry.instanceCount = 0;
  const uniforms = { handOver: { value: 0 } };
  const material = createOutdoorMaterial({ vertex: VERTEX, fragment: FRAGMENT, uniforms });
  const mesh = new Mesh(geometry, material);
  mesh.name = 'far trees';
  mesh.frustumCulled = false;
  // After the near trees, which hide most of them.
  mesh.renderOrder = 10;
  const [eye, frustum, toClip] = [new Vector3(), new Frustum(), new Matrix4()];
  let shown: Plot[] = [];

  function update(camera: Camera, quality: Quality): void {
    uniforms.handOver.value = rangeOf(trees[0].levels, quality);
    camera.getWorldPosition(eye);
    toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    frustum.setFromProjectionMatrix(toClip);
    const inView = plots.filter(
      ({ bounds }) => bounds.distanceToPoint(eye) < HORIZON && frustum.intersectsBox(bounds),
    );
    if (inView.length === shown.length && inView.every((plot, i) => plot === shown[i])) return;
    shown = inView;
    let length = 0;
    for (const plot of shown) {
      numbers.set(plot.trees, length);
      length += plot.trees.length;
    }
    geometry.instanceCount = length / STRIDE;
    buffer.addUpdateRange(0, length);
    buffer.needsUpdate = true;
  }
  return { mesh, update };
}
