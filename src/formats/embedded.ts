// The build turns the bundled files into modules (tools/embed.ts). Any bundler can follow an import,
// whereas each has its own way with a package's other files.

import { strToU8, unzipSync } from 'fflate';

/** The module's default export is a ZIP archive in Base64. */
export function unpackEmbedded(module: { default: string }): Record<string, Uint8Array> {
  return unzipSync(strToU8(atob(module.default), true));
}
