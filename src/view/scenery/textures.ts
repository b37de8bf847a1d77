// The scenery's three small textures, computed, so that no canvas and no file is needed.

import {
  Data3DTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RedFormat,
  RepeatWrapping,
} from 'three';
import { between, createRandom, type Random } from '../../math/random.ts';
import type { Uv } from './mesher.ts';

/** Texels along the edge of one tile of the foliage atlas. */
const TILE = 128;
/** The first tile is plain, for wood: it is where a vertex without coordinates looks. */
const TILES = { plain: 0, leaves: 1, needles: 2 };
const TILE_COUNT = 4;
export type Spray = 'leaves' | 'needles';

export function sprayUv(spray: Spray, u: number, v: number): Uv {
  return [(TILES[spray] + u) / TILE_COUNT, v];
}

function mipmapped(texels: Uint8Array, width: number, height: number): DataTexture {
  const texture = new DataTexture(texels, width, height);
  texture.generateMipmaps = true;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** A pointed blade from (x, y), in tile units. */
interface Blade {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly length: number;
  readonly width: number;
  readonly shade: number;
}

function paintBlade(texels: Uint8Array, spray: Spray, blade: Blade): void {
  const [alongX, alongY] = [Math.cos(blade.angle), Math.sin(blade.angle)];
  const step = 0.6 / TILE;
  for (let along = 0; along < blade.length; along += step) {
    const half = (blade.width / 2) * Math.sin((Math.PI * along) / blade.length);
    for (let across = -half; across <= half; across += step) {
      const x = Math.floor(TILE * (blade.x + along * alongX - across * alongY));
      const y = Math.floor(TILE * (blade.y + along * alongY + across * alongX));
      if (Math.min(x, y) < 1 || Math.max(x, y) > TILE - 2) continue;
      const at = 4 * (TILE * (y * TILE_COUNT + TILES[spray]) + x);
      texels.fill(255 * blade.shade * (across > 0 ? 1 : 0.85), at, at + 3);
      texels[at + 3] = 255;
    }
  }
}

function leafBlades(random: Random): Blade[] {
  return Array.from({ length: 105 }, () => {
    const [bearing, reach] = [2 * Math.PI * random(), 0.36 * Math.sqrt(random())];
    return {
      x: 0.5 + reach * Math.cos(bearing),
      y: 0.5 + reach * Math.sin(bearing),
      angle: bearing + between(random, -1, 1),
      length: between(random, 0.1, 0.14),
      width: between(random, 0.055, 0.08),
      shade: between(random, 0.55, 1),
    };
  });
}

/** A bough that grows up the tile, widest a third of the way along. */
function needleBlades(random: Random): Blade[] {
  return Array.from({ length: 170 }, (_, i) => {
    const along = 0.84 * random();
    const side = i % 2 === 0 ? 1 : -1;
    const spread = 0.36 * Math.min(0.4 + 2 * along, 1.5 * (0.9 - along));
    return {
      x: 0.5 + side * spread * random(),
      y: along,
      angle: Math.PI / 2 - side * between(random, 0.3, 0.9),
      length: between(random, 0.13, 0.2),
      width: 0.035,
      shade: between(random, 0.45, 0.75) + 0.28 * along,
    };
  });
}

export function createFoliageAtlas(): DataTexture {
  const width = TILE * TILE_COUNT;
  // Clear texels are as bright as a leaf, or filtering would draw a dark fringe round each.
  const texels = new Uint8Array(4 * width * TILE).fill(190);
  for (let texel = 0; texel < width * TILE; texel++) {
    if (texel % width < TILE / 2) texels.fill(255, 4 * texel, 4 * texel + 4);
    else texels[4 * texel + 3] = 0;
  }
  const random = createRandom(1, 'foliage');
  for (const blade of leafBlades(random)) paintBlade(texels, 'leaves', blade);
  for (const blade of needleBlades(random)) paintBlade(texels, 'needles', blade);
  return mipmapped(texels, width, TILE);
}

/** One diamond of chain-link. */
export function createNetting(): DataTexture {
  const size = 32;
  const texels = new Uint8Array(4 * size * size).fill(255);
  for (let texel = 0; texel < size * size; texel++) {
    const [x, y] = [texel % size, Math.floor(texel / size)];
    const isWire = (x + y) % size < 4 || (x - y + size) % size < 4;
    texels[4 * texel + 3] = isWire ? 255 : 0;
  }
  const texture = mipmapped(texels, size, size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  return texture;
}

/** Random values in a repeating cube, for grain and dirt on surfaces that have no coordinates. */
export function createGrain(): Data3DTexture {
  const size = 32;
  const random = createRandom(1, 'grain');
  const texels = Uint8Array.from({ length: size ** 3 }, () => 256 * random());
  const texture = new Data3DTexture(texels, size, size, size);
  texture.format = RedFormat;
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
