// The ground of a world, and all that grows on it or lies beyond it. docs/drawing.md explains how.

import { Frustum, Group, Matrix4, Vector3, Vector4, type Camera, type Texture } from 'three';
import type { Circuit } from '../../world/circuit.ts';
import { halfExtent } from '../../world/grid.ts';
import type { RutTile } from '../../world/ruts.ts';
import type { SurfaceName } from '../../world/surfaces.ts';
import type { World } from '../../world/world.ts';
import type { Quality } from '../frame.ts';
import { lookOf, type Look } from '../look.ts';
import { ARID, TEMPERATE, type Climate } from './daylight.ts';
import { createDetailTexture } from './detail.ts';
import { createForest } from './forest.ts';
import { createGrass } from './grass.ts';
import { createMaps } from './maps.ts';
import type { Uniforms } from './material.ts';
import { createNoiseTexture } from './noise.ts';
import type { LandPart } from './part.ts';
import { createPlain, PLAIN_SWATCHES } from './plain.ts';
import { createRelief } from './relief.ts';
import { RutMaps } from './ruts/ruts.ts';
import { createStones } from './stones.ts';
import { createTerrain } from './terrain.ts';

/** The share of the usual grass that grows in a forest, where it comes right up to a narrow road. */
const FOREST_GRASS = 0.7;

export interface LandOptions {
  readonly quality: Quality;
  /** Multiplies the number of grass tufts; 1 by default. */
  readonly grass?: number;
}

export interface Land {
  /** Its shaders work in the world frame: add it to the scene, and do not move it. */
  readonly object: Group;
  /** For the stage. */
  readonly climate: Climate;
  /** Picks what the camera can see, so call it once the camera is in place. `time` is in s. */
  update(camera: Camera, time: number): void;
  /** Each tile replaces what was at its place. `cell` is the m between their nodes. */
  setRuts(cell: number, tiles: readonly RutTile[]): void;
  /** Takes effect at the next `update`. */
  setQuality(quality: Quality): void;
  dispose(): void;
}

function asUniforms(values: Record<string, unknown>): Uniforms {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}

/** The lane takes the half of the pits that is nearer the track, less a verge. */
function pitLaneOf({ pads, start }: Circuit): Vector4 {
  const pits = pads.find(({ kind }) => kind === 'pits');
  if (!pits) return new Vector4();
  const [east, north] = [pits.x - start.x, pits.y - start.y];
  const [cos, sin] = [Math.cos(start.heading), Math.sin(start.heading)];
  const [along, across] = [east * cos + north * sin, north * cos - east * sin];
  const middle = across - (Math.sign(across) * pits.width) / 9;
  return new Vector4(along, middle, 0.45 * pits.length, pits.width / 5);
}

function skidPadOf({ pads }: Circuit): Vector3 {
  const pad = pads.find(({ kind }) => kind === 'skidPad');
  return pad ? new Vector3(pad.x, pad.y, pad.width / 2) : new Vector3();
}

/** Besides a world's own layers: rock lends all ground its lumps, and loam lends ruts their crumbs. */
function swatchesOf({ layers, isDesert, isSoft }: Look): SurfaceName[] {
  const swatches: SurfaceName[] = [...layers, 'rock'];
  if (!isDesert) swatches.push('meadow');
  if (isSoft) swatches.push('loam');
  return swatches;
}

/** Adds the circuit's maps to `textures`. `live` are the uniforms that change. */
function circuitParts(
  circuit: Circuit,
  look: Look,
  grass: number,
  textures: Record<string, Texture>,
  live: Uniforms,
): LandPart[] {
  const relief = createRelief(circuit, look);
  Object.assign(textures, createMaps(circuit, look, relief));
  const { x, y, heading } = circuit.start;
  const fixed = asUniforms({
    ...textures,
    nearEdge: halfExtent(circuit.heights),
    farEdge: halfExtent(relief.hills),
    startLine: new Vector4(x, y, Math.cos(heading), Math.sin(heading)),
    pitLane: pitLaneOf(circuit),
    skidPad: skidPadOf(circuit),
    trackWidth: circuit.track.width,
  });
  const uniforms = { ...fixed, ...live };
  const parts = [createTerrain(relief, look, uniforms)];
  if (circuit.stones.length > 0) parts.push(createStones(circuit, uniforms));
  const tufts = look.isForest ? FOREST_GRASS * grass : grass;
  if (!look.isDesert)
    parts.push(createGrass(circuit, tufts, uniforms), createForest(circuit, relief));
  return parts;
}

export function createLand(world: World | Circuit, options: LandOptions): Land {
  let { quality } = options;
  const look = lookOf(world);
  const ruts = look.isSoft ? new RutMaps() : undefined;
  const clock = { value: 0 };
  const live = { time: clock, ...ruts?.uniforms };
  const detail = createDetailTexture('heights' in world ? swatchesOf(look) : PLAIN_SWATCHES);
  const textures = { noise: createNoiseTexture(), detail };
  const parts =
    'heights' in world
      ? circuitParts(world, look, options.grass ?? 1, textures, live)
      : [createPlain(world.ground, asUniforms(textures))];
  const object = new Group().add(...parts.map((part) => part.object));
  object.name = 'land';
  const [position, frustum, toClip] = [new Vector3(), new Frustum(), new Matrix4()];

  return {
    object,
    climate: look.isDesert ? ARID : TEMPERATE,
    update(camera, time) {
      clock.value = time;
      const { x, y, z } = camera.getWorldPosition(position);
      toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
      frustum.setFromProjectionMatrix(toClip);
      const eye = { x, y, altitude: Math.max(0, z - world.ground.height(x, y, z)) };
      ruts?.update(eye, time);
      for (const part of parts) part.update?.({ position, eye, frustum, quality });
    },
    setRuts: (cell, tiles) => ruts?.put(cell, tiles),
    setQuality(next) {
      quality = next;
    },
    dispose() {
      for (const owned of [...parts, ...Object.values(textures)]) owned.dispose();
      ruts?.dispose();
    },
  };
}
