// Worlds on the user's own ground: a function, a height map or a mesh. Metres, with z up.

import * as v from 'valibot';
import { clamp } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';
import { numbers, oneOf, optionsOf, POSITIVE, readOptions, wholeNumber } from '../model/options.ts';
import { REFERENCE_SURFACE, type Ground, type Surface } from './ground.ts';
import { MeshHeights, type TriangleMesh } from './mesh-heights.ts';
import { checkSurfaceKeys, SPOT, SURFACE } from './options.ts';
import type { Spot, World } from './world.ts';
import { madeBy } from './recipe.ts';

export type { TriangleMesh };

export interface GroundOptions {
  /** One for all of it, or one for each place. By default tyres have their own grip. */
  readonly surface?: Surface | ((x: number, y: number) => Surface);
  /** The origin, facing +x, by default. */
  readonly start?: Partial<Spot>;
  /** A snapshot is refused by a world of another name. */
  readonly name?: string;
}

export interface HeightMap {
  /** m, row after row, with x running fastest and y rising from one row to the next. */
  readonly heights: ArrayLike<number>;
  /** The number of heights in a row. */
  readonly columns: number;
  /** m between neighbours. */
  readonly spacing: number;
  /** m, where the first height is. By default the map is centred on the origin. */
  readonly corner?: readonly [x: number, y: number];
}

const OPTIONS = optionsOf({
  surface: v.optional(v.lazy((given) => (typeof given === 'function' ? v.function() : SURFACE))),
  start: v.nullish(SPOT),
  name: v.nullish(v.string('text')),
});
const LIST = v.custom(
  (list) => (list as ArrayLike<number> | null)?.length !== undefined,
  'a list of numbers',
);
const MAP = optionsOf({
  heights: LIST,
  columns: wholeNumber(2, Infinity),
  spacing: POSITIVE,
  corner: v.nullish(numbers(2)),
});
const MESH = optionsOf({
  vertices: LIST,
  indices: v.nullish(LIST),
  up: v.optional(oneOf(['y', 'z'])),
});

/** m to either side of a point, over which its slope is measured. */
const SLOPE_REACH = 0.005;

function worldOn(height: Ground['height'], name: string, options: GroundOptions): World {
  const { surface = REFERENCE_SURFACE } = options;
  const ground: Ground = {
    height,
    sample(x, y, z, out) {
      const fallX = height(x - SLOPE_REACH, y, z) - height(x + SLOPE_REACH, y, z);
      const fallY = height(x, y - SLOPE_REACH, z) - height(x, y + SLOPE_REACH, z);
      const run = 2 * SLOPE_REACH;
      const size = Math.sqrt(fallX * fallX + fallY * fallY + run * run);
      out.height = height(x, y, z);
      out.normalX = fallX / size;
      out.normalY = fallY / size;
      out.normalZ = run / size;
      out.velocityX = out.velocityY = out.velocityZ = 0;
      out.surface = typeof surface === 'function' ? surface(x, y) : surface;
      if (out.surface && out.surface !== surface) checkSurfaceKeys('a surface', out.surface);
      if (!(out.surface?.grip >= 0 && out.surface.rollingResistance >= 0)) {
        throw new InputError(
          `the surface at ${placeText(x, y)} needs a grip and a rollingResistance of 0 or more`,
        );
      }
    },
  };
  const given = options.start;
  const start = { x: given?.x ?? 0, y: given?.y ?? 0, heading: given?.heading ?? 0 };
  return { name: options.name ?? name, ground, solids: [], props: [], start };
}

function placeText(x: number, y: number): string {
  return `x = ${x.toFixed(2)}, y = ${y.toFixed(2)}`;
}

/** `height` should be continuous, and must give the same answer each time that it is asked. */
export function functionWorld(
  height: (x: number, y: number) => number,
  options: GroundOptions = {},
): World {
  readOptions('functionWorld', OPTIONS, options);
  if (typeof height !== 'function') throw new InputError('the ground needs a function of x and y');
  function checked(x: number, y: number): number {
    const z = height(x, y);
    // A place that is not finite is the simulation's fault, which it reports itself.
    if (Number.isFinite(z) || !Number.isFinite(x + y)) return z;
    throw new InputError(`the ground's height at ${placeText(x, y)} is ${z}, not a finite number`);
  }
  return worldOn(checked, 'function', options);
}

/** Heights are blended linearly. Past the map, the ground keeps the height of the nearest edge. */
export function heightMapWorld(map: HeightMap, options: GroundOptions = {}): World {
  const { columns, spacing } = readOptions('heightMapWorld', MAP, map);
  readOptions('heightMapWorld', OPTIONS, options);
  const heights = Float64Array.from(map.heights);
  const rows = heights.length / columns;
  if (!Number.isInteger(rows) || rows < 2) {
    throw new InputError(
      `a height map needs at least 2 whole rows of 2, not ${heights.length} heights in rows of ${columns}`,
    );
  }
  const bad = heights.findIndex((height) => !Number.isFinite(height));
  if (bad >= 0) throw new InputError(`height number ${bad} of the map is ${heights[bad]}`);
  const [west, south] = map.corner ?? [((1 - columns) * spacing) / 2, ((1 - rows) * spacing) / 2];

  function heightAt(x: number, y: number): number {
    const across = clamp((x - west) / spacing, 0, columns - 1);
    const along = clamp((y - south) / spacing, 0, rows - 1);
    const column = Math.min(Math.floor(across), columns - 2);
    const row = Math.min(Math.floor(along), rows - 2);
    const low = row * columns + column;
    const high = low + columns;
    const near = heights[low] + (across - column) * (heights[low + 1] - heights[low]);
    const far = heights[high] + (across - column) * (heights[high + 1] - heights[high]);
    return near + (along - row) * (far - near);
  }
  return madeBy(
    'heightMapWorld',
    [{ ...map, heights }, options],
    worldOn(heightAt, 'height map', options),
  );
}

/** Where there is no triangle, the ground is level with the mesh's lowest point. */
export function meshWorld(mesh: TriangleMesh, options: GroundOptions = {}): World {
  readOptions('meshWorld', MESH, mesh);
  readOptions('meshWorld', OPTIONS, options);
  const heights = new MeshHeights(mesh);
  const world = worldOn((x, y, z) => heights.under(x, y, z), 'mesh', options);
  return madeBy('meshWorld', [mesh, options], world);
}
