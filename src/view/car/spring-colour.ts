import { interpolate } from '../../math/scalar.ts';

/** Compression, and the sRGB colour there: blue, green, yellow, orange, red. */
const SCALE = [
  { at: -1, rgb: [40, 110, 255] },
  { at: 0, rgb: [40, 205, 80] },
  { at: 0.35, rgb: [250, 220, 30] },
  { at: 0.65, rgb: [255, 135, 20] },
  { at: 0.9, rgb: [240, 30, 30] },
];
const COMPRESSIONS = SCALE.map(({ at }) => at);
const CHANNELS = [0, 1, 2].map((channel) => SCALE.map(({ rgb }) => rgb[channel]));

/** The CSS colour of a spring: `compression` is -1 at full droop, 0 at rest and 1 at full bump. */
export function springColour(compression: number): string {
  const rgb = CHANNELS.map((values) => Math.round(interpolate(COMPRESSIONS, values, compression)));
  return `rgb(${rgb.join(', ')})`;
}
