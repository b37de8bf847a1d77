import type RAPIER from '@dimforge/rapier3d-compat';
import type { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';

export type Rapier = typeof RAPIER;

/** A vector or rotation inside Rapier's memory. The step reuses a few instead of making new ones. */
export type RawVector = ReturnType<Rapier['VectorOps']['intoRaw']>;

/** `simd` is faster; `plain` runs wherever WebAssembly does. */
export type RapierBuild = 'simd' | 'plain';

// A module with one function type that returns a v128, which only a SIMD runtime accepts.
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

const loaded: Partial<Record<RapierBuild, Promise<Rapier>>> = {};

function preferredBuild(): RapierBuild {
  // Read through `globalThis`, since a browser has no `process`.
  if (globalThis.process?.env?.['WISHBONE_RAPIER'] === 'plain') return 'plain';
  return WebAssembly.validate(SIMD_PROBE) ? 'simd' : 'plain';
}

async function initialise(build: RapierBuild): Promise<Rapier> {
  const module =
    build === 'simd'
      ? await import('@dimforge/rapier3d-simd-compat')
      : await import('@dimforge/rapier3d-compat');
  // The two builds have one API, but TypeScript tells their classes apart.
  const rapier = module.default as unknown as Rapier;
  await rapier.init();
  return rapier;
}

export function loadRapier(build: RapierBuild = preferredBuild()): Promise<Rapier> {
  return (loaded[build] ??= initialise(build));
}

export function toVector([x, y, z]: Vec3): RAPIER.Vector {
  return { x, y, z };
}

export function toRotation([x, y, z, w]: Quat): RAPIER.Rotation {
  return { x, y, z, w };
}

export function fromVector({ x, y, z }: RAPIER.Vector): Vec3 {
  return [x, y, z];
}

export function fromRotation({ x, y, z, w }: RAPIER.Rotation): Quat {
  return [x, y, z, w];
}
