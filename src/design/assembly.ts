// A car as its components describe it. Every point, direction and pose is in the table's frame at
// ride height; the URDF writer turns them into link frames.

import type { Mesh } from '../formats/mesh.ts';
import type { Pose } from '../math/pose.ts';
import { distance, type Vec3 } from '../math/vec3.ts';
import type { MassProperties } from '../model/model.ts';
import { frameBetween } from './frames.ts';
import type { Material, Pieces } from './materials.ts';

export interface PartSolid {
  readonly pose: Pose;
  readonly geometry:
    | { readonly type: 'box'; readonly size: Vec3 }
    | { readonly type: 'cylinder'; readonly radius: number; readonly length: number }
    /** Meshes of one name are one file, and must be equal. */
    | { readonly type: 'mesh'; readonly name: string; readonly mesh: Mesh };
}

export interface Visual extends PartSolid {
  readonly material: Material;
  /** Its z axis follows this point of another part, and stretches to reach it. */
  readonly span?: { readonly part: string; readonly point: Vec3 };
  /** It is a coil spring of these sizes (m), along its z axis. */
  readonly coil?: {
    readonly radius: number;
    readonly wireRadius: number;
    readonly length: number;
    readonly turns: number;
  };
}

/** How a part hangs on its parent. The joint sits at the part's frame, at coordinate zero. */
export interface Mount {
  readonly parent: string;
  readonly type: 'continuous' | 'revolute' | 'prismatic' | 'spherical';
  readonly axis?: Vec3;
  readonly limit?: { readonly lower: number; readonly upper: number; readonly effort: number };
  readonly spring?: { readonly stiffness: number; readonly rest: number };
  readonly damping?: number;
  /** `leader` names the part whose joint this one follows. */
  readonly mimic?: { readonly leader: string; readonly multiplier: number };
}

export interface DesignPart {
  readonly name: string;
  readonly frame: Pose;
  /** Absent on the chassis. */
  readonly mount?: Mount;
  readonly mass: MassProperties;
  /** Meshes are slow to make, and only a file that is to be looked at needs them. */
  draw(): Visual[];
  readonly collisions?: readonly PartSolid[];
}

/** Holds two parts together at `point`: in every direction, or only along `axes`. */
export interface PartClosure {
  readonly part1: string;
  readonly part2: string;
  readonly point: Vec3;
  readonly axes?: readonly Vec3[];
}

export interface Assembly {
  readonly parts: readonly DesignPart[];
  readonly loops: readonly PartClosure[];
}

export const CHASSIS = 'chassis';

/** The name of the joint that carries a part. */
export function jointName(part: string): string {
  return `${part}_joint`;
}

export function join(assemblies: readonly Assembly[]): Assembly {
  return {
    parts: assemblies.flatMap((assembly) => assembly.parts),
    loops: assemblies.flatMap((assembly) => assembly.loops),
  };
}

export function cylinder(from: Vec3, to: Vec3, radius: number): PartSolid {
  const geometry = { type: 'cylinder', radius, length: distance(from, to) } as const;
  return { pose: frameBetween(from, to), geometry };
}

/** A visual made of `pieces`, which are given in the frame `pose`. */
export function meshVisual(
  name: string,
  material: Material,
  pose: Pose,
  pieces: readonly Mesh[],
): Visual {
  return { pose, material, geometry: { type: 'mesh', name, mesh: pieces.flat() } };
}

/** One visual for each material of `pieces`, which are given in the frame `pose`. */
export function paintedVisuals(name: string, pose: Pose, pieces: Pieces): Visual[] {
  return Object.entries(pieces).map(([material, meshes]) =>
    meshVisual(`${name}_${material}`, material as Material, pose, meshes),
  );
}
