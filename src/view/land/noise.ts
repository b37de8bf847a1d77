// Noise that repeats without a seam, for textures.

import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  type Texture,
} from 'three';
import { createRandom, type Random } from '../../math/random.ts';

const NOISE_SIZE = 256;

/** Doubles a square image that wraps round, by corner cutting, which tends to a smooth spline. */
function doubled(image: Float32Array, size: number): Float32Array {
  const result = new Float32Array(4 * size * size);
  const wrap = size - 1;
  for (let y = 0; y < 2 * size; y++) {
    const near = (y >> 1) * size;
    const far = (((y >> 1) + 2 * (y & 1) - 1) & wrap) * size;
    for (let x = 0; x < 2 * size; x++) {
      const column = x >> 1;
      const other = (column + 2 * (x & 1) - 1) & wrap;
      const sides = image[near + other] + image[far + column];
      result[2 * size * y + x] = (9 * image[near + column] + 3 * sides + image[far + other]) / 16;
    }
  }
  return result;
}

/**
 * Fractal noise with a mean of 0 and a standard deviation of 1. Its largest features fit `cells`
 * times across, and each finer octave is `gain` times as strong. Both counts are powers of two.
 */
export function tilingNoise(
  random: Random,
  size: number,
  cells: number,
  gain: number,
): Float32Array {
  let image: Float32Array = new Float32Array(cells * cells);
  for (let side = cells, strength = 1; side < size; side *= 2, strength *= gain) {
    for (let i = 0; i < image.length; i++) image[i] += strength * (random() - 0.5);
    image = doubled(image, side);
  }
  let [total, squares] = [0, 0];
  for (let i = 0; i < image.length; i++) {
    total += image[i];
    squares += image[i] * image[i];
  }
  const mean = total / image.length;
  const deviation = Math.sqrt(squares / image.length - mean * mean);
  for (let i = 0; i < image.length; i++) image[i] = (image[i] - mean) / deviation;
  return image;
}

/** Turns on smooth filtering at every distance, which data textures lack by default. */
export function filtered<T extends Texture>(texture: T, anisotropy: number = 1): T {
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = anisotropy;
  texture.needsUpdate = true;
  return texture;
}

export function repeating<T extends Texture>(texture: T): T {
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  return texture;
}

function noiseBytes(): Uint8Array {
  const random = createRandom(1, 'noise');
  const texels = new Uint8ClampedArray(4 * NOISE_SIZE * NOISE_SIZE);
  const channels = [
    tilingNoise(random, NOISE_SIZE, 8, 0.56),
    tilingNoise(random, NOISE_SIZE, 8, 0.66),
    tilingNoise(random, NOISE_SIZE, 32, 0.7),
    tilingNoise(random, NOISE_SIZE, 64, 0.9),
  ];
  for (let i = 0; i < texels.length; i++) texels[i] = 127.5 + 41 * channels[i & 3][i >> 2];
  return new Uint8Array(texels.buffer);
}

let bytes: Uint8Array | undefined;

/** Four unrelated noises, 0.5 ± 0.16: broad in red and green, finer in blue, finest in alpha. */
export function createNoiseTexture(): DataTexture {
  bytes ??= noiseBytes();
  return repeating(filtered(new DataTexture(bytes, NOISE_SIZE, NOISE_SIZE)));
}
