import type { Surface } from './ground.ts';

function surface(
  name: string,
  grip: number,
  peakSlip: number,
  fallOff: number,
  rollingResistance: number,
): Surface {
  return { name, grip, peakSlip, fallOff, rollingResistance };
}

/** Loose ground shears before the tread slides, so it peaks late and loses little after that. */
export const SURFACES = {
  tarmac: surface('tarmac', 1, 1, 1, 1),
  packedDirt: surface('packed dirt', 0.85, 1.15, 0.7, 1.3),
  looseDirt: surface('loose dirt', 0.72, 1.5, 0.3, 3.5),
  gravel: surface('gravel', 0.7, 1.4, 0.35, 2.2),
  grass: surface('grass', 0.62, 1.2, 0.8, 3),
  rock: surface('rock', 0.92, 0.95, 1.1, 1.1),
  mud: surface('mud', 0.4, 2, 0.2, 8),
  ice: surface('ice', 0.1, 0.4, 1.6, 0.8),
} as const;

/** The layers that a terrain is painted with. */
export const SURFACE_NAMES = ['meadow', 'packedDirt', 'looseDirt', 'gravel', 'rock'] as const;

export type SurfaceName = (typeof SURFACE_NAMES)[number];

/** Each layer's share of every node of the height grid. At each node they add up to 255. */
export type SurfaceMasks = Readonly<Record<SurfaceName, Uint8Array>>;

export function surfaceOfLayer(layer: SurfaceName): Surface {
  return SURFACES[layer === 'meadow' ? 'grass' : layer];
}
