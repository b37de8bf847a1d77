// Rapier's two builds are most of the page. They are loaded as their makers ship them, so the package
// needs no copy: the server gives out the installed ones.

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { SiteFiles } from './site.ts';

/** Each package's file among the page's scripts. */
export const LIBRARY_FILES = {
  '@dimforge/rapier3d-compat': 'rapier-plain.js',
  '@dimforge/rapier3d-simd-compat': 'rapier-simd.js',
};

export function pageLibraries(): SiteFiles {
  const { resolve } = createRequire(import.meta.url);
  return new Map(
    Object.entries(LIBRARY_FILES).map(([name, file]) => {
      return [`assets/${file}`, { path: join(dirname(resolve(name)), 'rapier.mjs') }];
    }),
  );
}
