// Shadows worked out once for the whole circuit, for where the sun's shadow map does not reach.

import { Box3, MathUtils, Quaternion, Ray, Vector3 } from 'three';
import { clamp } from '../../math/scalar.ts';
import { halfExtent, type Grid } from '../../world/grid.ts';
import type { Solid } from '../../world/world.ts';
import { TO_SUN } from './daylight.ts';

/** Each from 0 to 1, at every node of a grid. */
export interface Shade {
  /** The share of the sun that the hills let through, and that the solids do. */
  readonly pastHills: Float32Array;
  readonly pastSolids: Float32Array;
  /** The share of the sky that is open. */
  readonly sky: Float32Array;
}

/** m towards the sun, at which a hill is looked for. */
const MARCH = [1.5, 3, 5, 8, 12, 18, 27];
/** m round a node, within which higher ground hides the sky. */
const HOLLOW = 3;
/** Balls that stand for a crown: height over the trunk's middle, and radius, in trunk lengths. */
const CROWN = [
  { rise: 0.15, radius: 0.36 },
  { rise: 0.55, radius: 0.26 },
];
/** m of shadow for each m of height, along x and y. */
const CAST_X = -TO_SUN.x / TO_SUN.z;
const CAST_Y = -TO_SUN.y / TO_SUN.z;

function shadeByHills({ count, cell, values }: Grid, { pastHills, sky }: Shade): void {
  const at = (column: number, row: number): number =>
    values[clamp(row, 0, count - 1) * count + clamp(column, 0, count - 1)];
  const flat = Math.hypot(TO_SUN.x, TO_SUN.y);
  const sunSlope = TO_SUN.z / flat;
  const easts = MARCH.map((metres) => Math.round((metres * TO_SUN.x) / flat / cell));
  const norths = MARCH.map((metres) => Math.round((metres * TO_SUN.y) / flat / cell));
  const out = Math.ceil(HOLLOW / cell);
  for (let row = 0, node = 0; row < count; row++) {
    for (let column = 0; column < count; column++, node++) {
      const z = values[node];
      let horizon = 0;
      for (let i = 0; i < MARCH.length; i++) {
        horizon = Math.max(horizon, (at(column + easts[i], row + norths[i]) - z) / MARCH[i]);
      }
      pastHills[node] = clamp(0.6 + 4 * (sunSlope - horizon), 0, 1);
      const around =
        at(column - out, row) +
        at(column + out, row) +
        at(column, row - out) +
        at(column, row + out);
      sky[node] = clamp(1 - (0.6 * (around - 4 * z)) / HOLLOW, 0.5, 1);
    }
  }
}

/** Multiplies `map` by `light` at the nodes within `reach` m of a place, along either axis. */
function darken(
  grid: Grid,
  map: Float32Array,
  [x, y]: readonly number[],
  reach: number,
  light: (ground: Vector3) => number,
): void {
  const { count, cell, values } = grid;
  const edge = halfExtent(grid);
  const index = (metres: number): number => clamp(Math.round((metres + edge) / cell), 0, count - 1);
  const [west, east, north] = [index(x - reach), index(x + reach), index(y + reach)];
  const ground = new Vector3();
  for (let row = index(y - reach); row <= north; row++) {
    for (let column = west; column <= east; column++) {
      const node = row * count + column;
      map[node] *= light(ground.set(column * cell - edge, row * cell - edge, values[node]));
    }
  }
}

/** Where the shadow of a point falls on level ground that is `height` m below it. */
function castFrom(point: Vector3, height: number): number[] {
  return [point.x + CAST_X * height, point.y + CAST_Y * height];
}

function shadeByTree(grid: Grid, shade: Shade, { pose }: Solid, length: number): void {
  const ray = new Ray(new Vector3(), TO_SUN.clone());
  for (const { rise, radius } of CROWN) {
    const centre = new Vector3(...pose.position);
    centre.z += rise * length;
    const size = radius * length;
    darken(grid, shade.pastSolids, castFrom(centre, (0.5 + rise) * length), 3 * size, (ground) => {
      ray.origin.copy(ground);
      return (
        0.12 + 0.88 * MathUtils.smoothstep(ray.distanceToPoint(centre), 0.7 * size, 1.1 * size)
      );
    });
  }
  const [x, y] = pose.position;
  const spread = 0.6 * length;
  darken(grid, shade.sky, [x, y], spread, (ground) => {
    const squared = ((ground.x - x) ** 2 + (ground.y - y) ** 2) / spread ** 2;
    return 0.72 + 0.28 * Math.min(1, squared);
  });
}

function shadeByBox(grid: Grid, shade: Shade, { pose }: Solid, size: Vector3): void {
  const centre = new Vector3(...pose.position);
  const toLocal = new Quaternion(...pose.quaternion).invert();
  const box = new Box3().setFromCenterAndSize(new Vector3(), size);
  const ray = new Ray(new Vector3(), TO_SUN.clone().applyQuaternion(toLocal));
  const local = (ground: Vector3): Vector3 => ground.sub(centre).applyQuaternion(toLocal);
  const reach = size.length() / 2 + 1;
  let height = 0;
  darken(grid, shade.sky, pose.position, reach, (ground) => {
    height = centre.z - ground.z;
    return 0.7 + 0.3 * Math.min(1, box.distanceToPoint(local(ground)));
  });
  darken(grid, shade.pastSolids, castFrom(centre, height), reach + size.z, (ground) => {
    ray.origin.copy(local(ground));
    return ray.intersectsBox(box) ? 0.1 : 1;
  });
}

export function bakeShade(heights: Grid, solids: readonly Solid[]): Shade {
  const open = (): Float32Array => new Float32Array(heights.values.length).fill(1);
  const shade = { pastHills: open(), pastSolids: open(), sky: open() };
  shadeByHills(heights, shade);
  for (const solid of solids) {
    const { kind, shape } = solid;
    if (kind === 'tree' && shape.type === 'cylinder') {
      shadeByTree(heights, shade, solid, shape.length);
    } else if (kind !== 'fence' && shape.type === 'box') {
      shadeByBox(heights, shade, solid, new Vector3(...shape.size));
    }
  }
  return shade;
}
