import type { Surface } from './ground.ts';

export const SURFACE_NAMES = ['meadow', 'packedDirt', 'looseDirt', 'gravel', 'rock'] as const;

export type SurfaceName = (typeof SURFACE_NAMES)[number];

/** Each surface's share of every node of the height grid. At each node they add up to 255. */
export type SurfaceMasks = Readonly<Record<SurfaceName, Uint8Array>>;

export const SURFACES: Readonly<Record<SurfaceName, Surface>> = {
  meadow: { name: 'meadow', grip: 0.62, rollingResistance: 3 },
  packedDirt: { name: 'packed dirt', grip: 0.85, rollingResistance: 1.3 },
  looseDirt: { name: 'loose dirt', grip: 0.72, rollingResistance: 3.5 },
  gravel: { name: 'gravel', grip: 0.7, rollingResistance: 2.2 },
  rock: { name: 'rock', grip: 0.92, rollingResistance: 1.1 },
};
