import type RAPIER from '@dimforge/rapier3d-compat';
import type { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';

export type Rapier = typeof RAPIER;

/** A vector or rotation inside Rapier's memory. The step reuses a few instead of making new ones. */
export type RawVector = ReturnType<Rapier['VectorOps']['intoRaw']>;

/** `simd` is faster; `plain` is the build that most games have. */
export type RapierBuild = 'simd' | 'plain';

const loaded: Partial<Record<RapierBuild, Promise<Rapier>>> = {};

function preferredBuild(): RapierBuild {
  // Read through `globalThis`, since a browser has no `process`.
  return globalThis.process?.env?.['WISHBONE_RAPIER'] === 'plain' ? 'plain' : 'simd';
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
