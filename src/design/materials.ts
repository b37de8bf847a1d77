// What the car is made of, as far as looks go.

import type { Mesh } from '../formats/mesh.ts';
import { scale, type Vec3 } from '../math/vec3.ts';

interface Look {
  /** sRGB, each from 0 to 1. */
  readonly colour: Vec3;
  readonly roughness: number;
  readonly metalness?: number;
  /** How brightly it shines by itself. */
  readonly glow?: number;
}

const FIXED = {
  white: { colour: [0.93, 0.93, 0.9], roughness: 0.4 },
  trim: { colour: [0.24, 0.245, 0.26], roughness: 0.6 },
  frame: { colour: [0.29, 0.3, 0.33], roughness: 0.5, metalness: 0.3 },
  arm: { colour: [0.8, 0.81, 0.83], roughness: 0.4, metalness: 0.2 },
  alloy: { colour: [0.62, 0.64, 0.67], roughness: 0.45, metalness: 0.6 },
  chrome: { colour: [0.9, 0.9, 0.92], roughness: 0.22, metalness: 0.9 },
  bronze: { colour: [0.78, 0.6, 0.36], roughness: 0.35, metalness: 0.8 },
  rubber: { colour: [0.2, 0.2, 0.2], roughness: 0.9 },
  red: { colour: [0.8, 0.09, 0.08], roughness: 0.5 },
  visor: { colour: [0.06, 0.08, 0.12], roughness: 0.12, metalness: 0.5 },
  headlight: { colour: [1, 0.96, 0.82], roughness: 0.2, glow: 1.2 },
  taillight: { colour: [0.85, 0.02, 0.01], roughness: 0.6, glow: 0.8 },
  amber: { colour: [0.95, 0.58, 0.02], roughness: 0.6, glow: 0.8 },
  coil: { colour: [0.16, 0.8, 0.31], roughness: 0.35 },
} as const satisfies Record<string, Look>;

export type Material = keyof typeof FIXED | 'paint' | 'accent' | 'suit';
export type Palette = Readonly<Record<Material, Look>>;

export function palette(paint: Vec3, accent: Vec3): Palette {
  const gloss = (colour: Vec3): Look => ({ colour, roughness: 0.3, metalness: 0.1 });
  const suit = { colour: scale(paint, 0.72), roughness: 0.95 };
  return { paint: gloss(paint), accent: gloss(accent), suit, ...FIXED };
}

/** Meshes, sorted by what they are made of. */
export type Pieces = Partial<Record<Material, readonly Mesh[]>>;

export function gather(groups: readonly Pieces[]): Pieces {
  const all: Pieces = {};
  for (const group of groups) {
    for (const material of Object.keys(group) as Material[]) {
      all[material] = [...(all[material] ?? []), ...group[material]!];
    }
  }
  return all;
}

export function mapPieces(pieces: Pieces, change: (mesh: Mesh) => Mesh): Pieces {
  const entries = Object.entries(pieces).map(([material, meshes]) => [
    material,
    meshes.map(change),
  ]);
  return Object.fromEntries(entries);
}
