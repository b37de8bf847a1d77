// Easing curves, and series that run once round the lap with one value a metre.

import { clamp } from '../../math/scalar.ts';

/** 0 at `from` and 1 at `to`, level at both; either may be the greater. */
export function ease(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

export function mix(a: number, b: number, fraction: number): number {
  return a + (b - a) * fraction;
}

/** `value` brought into [0, period). */
export function wrap(value: number, period: number): number {
  return value - period * Math.floor(value / period);
}

/** A closed series at any position, on a Catmull-Rom spline through its values. */
export function along(series: readonly number[], position: number): number {
  const whole = Math.floor(position);
  const t = position - whole;
  const count = series.length;
  const first = wrap(whole - 1, count);
  const a = series[first];
  const b = series[(first + 1) % count];
  const c = series[(first + 2) % count];
  const d = series[(first + 3) % count];
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/** A closed series under a bell-shaped average that reaches `reach` places each way. */
export function smoothed(series: readonly number[], reach: number): number[] {
  return series.map((_, centre) => {
    let total = 0;
    for (let offset = -reach; offset <= reach; offset++) {
      total += ease(reach, 0, Math.abs(offset)) * series[wrap(centre + offset, series.length)];
    }
    return total / reach;
  });
}

/** The central difference of a closed series. */
export function derivative(series: readonly number[]): number[] {
  return series.map((_, i) => (along(series, i + 1) - along(series, i - 1)) / 2);
}
