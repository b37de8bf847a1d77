// The figures of a dip: a series of depths below rest height, one for each time step from 0.

/** m and s, on a parabola through the three deepest samples. */
export function deepestPoint(depths: number[], timeStep: number): { depth: number; time: number } {
  const at = depths.reduce((best, depth, i) => (depth > depths[best] ? i : best), 0);
  if (at === 0 || at === depths.length - 1) return { depth: depths[at], time: at * timeStep };
  const slope = (depths[at + 1] - depths[at - 1]) / 2;
  const bend = 2 * depths[at] - depths[at + 1] - depths[at - 1];
  const shift = slope / bend;
  return { depth: depths[at] + (slope * shift) / 2, time: (at + shift) * timeStep };
}

/** s at which the depth first comes back to `fraction` of its greatest, if it does. */
export function returnTime(
  depths: number[],
  timeStep: number,
  fraction: number,
): number | undefined {
  const { depth, time } = deepestPoint(depths, timeStep);
  const level = fraction * depth;
  const at = depths.findIndex((value, i) => i * timeStep > time && value <= level);
  if (at < 0) return undefined;
  return (at - (level - depths[at]) / (depths[at - 1] - depths[at])) * timeStep;
}
