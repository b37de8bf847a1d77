// Power spectra, and ISO 2631-1's weighting of vertical vibration.

import { cos, sin, square } from '../../math/elementary.ts';
import { mean, sum } from '../../math/scalar.ts';
import type { PlotPoint } from '../report/plot.ts';

/**
 * One-sided density against frequency, up to `highest`: Welch's method, with Hann windows of `size`
 * samples that overlap by half. Empty if there are fewer samples than that.
 */
export function powerDensity(
  values: readonly number[],
  interval: number,
  size: number,
  highest: number,
): PlotPoint[] {
  const windows = Math.floor((2 * values.length) / size) - 1;
  if (windows < 1) return [];
  const angles = Array.from({ length: size }, (_, i) => (2 * Math.PI * i) / size);
  const [cosines, sines] = [angles.map(cos), angles.map(sin)];
  const hann = cosines.map((c) => (1 - c) / 2);
  const pieces = Array.from({ length: windows }, (_, i) => {
    const piece = values.slice((i * size) / 2, (i * size) / 2 + size);
    const level = mean(piece);
    return piece.map((value, j) => (value - level) * hann[j]);
  });
  const power = (piece: readonly number[], k: number): number => {
    let [real, imaginary] = [0, 0];
    for (let i = 0; i < size; i++) {
      real += piece[i] * cosines[(k * i) % size];
      imaginary += piece[i] * sines[(k * i) % size];
    }
    return square(real) + square(imaginary);
  };
  const factor = (2 * interval) / sum(hann.map(square));
  const count = Math.min(Math.floor(highest * size * interval), size / 2 - 1);
  return Array.from({ length: count }, (_, i): PlotPoint => [
    (i + 1) / (size * interval),
    factor * mean(pieces.map((piece) => power(piece, i + 1))),
  ]);
}

/** The gain of the weighting Wk at `f` Hz: band limits, a transition and an upward step. */
export function comfortWeight(f: number): number {
  const resonance = (corner: number, q: number): number =>
    square(1 - square(f / corner)) + square(f / corner / q);
  const band =
    square(square(f / 0.4)) / resonance(0.4, Math.SQRT1_2) / resonance(100, Math.SQRT1_2);
  const transition = (1 + square(f / 12.5)) / resonance(12.5, 0.63);
  const step = (square(square(2.37 / 3.35)) * resonance(2.37, 0.91)) / resonance(3.35, 0.91);
  return Math.sqrt(band * transition * step);
}

/** The root of the weighted area under a density. */
export function weightedRms(density: readonly PlotPoint[]): number {
  if (density.length === 0) return NaN;
  return Math.sqrt(
    density[0][0] * sum(density.map(([f, power]) => power * square(comfortWeight(f)))),
  );
}
