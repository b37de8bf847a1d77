// Measures a circuit through its public data alone, as a driver or a renderer would see it.

import type { Circuit, FeatureKind } from '../circuit.ts';

export function range(from: number, to: number, step: number): number[] {
  return Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);
}

export function spread(values: readonly number[]): number {
  return Math.max(...values) - Math.min(...values);
}

/** How many values stand above both neighbours. */
export function crests(values: readonly number[]): number {
  return values.filter((value, i) => value > values[i - 1] && value >= values[i + 1]).length;
}

export function survey(circuit: Circuit) {
  const { points } = circuit.track;
  const point = (station: number) => points.at(Math.floor(station) % points.length)!;
  const heading = (station: number) => {
    const [from, to] = [point(station).position, point(station + 1).position];
    return Math.atan2(to[1] - from[1], to[0] - from[0]);
  };
  /** x and y, `left` m from the centre line. */
  const beside = (station: number, left: number): [number, number] => {
    const [x, y] = point(station).position;
    const ahead = station - Math.floor(station);
    const [cos, sin] = [Math.cos(heading(station)), Math.sin(heading(station))];
    return [x + ahead * cos - left * sin, y + ahead * sin + left * cos];
  };
  return {
    point,
    heading,
    beside,
    height: (station: number, left = 0) => circuit.ground.height(...beside(station, left), 0),
    curvature: (station: number) => Math.sin(heading(station) - heading(station - 1)),
    feature: (kind: FeatureKind) => circuit.features.find((feature) => feature.kind === kind)!,
  };
}
