// Builds the page into dist/page: a folder that any static host can serve, at any path.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { loadModel } from './src/cli/files.ts';
import { carSite } from './src/cli/site.ts';

const bundledCarAndCircuit: Plugin = {
  name: 'bundled-car-and-circuit',
  generateBundle() {
    for (const [fileName, file] of carSite(loadModel(), undefined).files) {
      const source = 'text' in file ? file.text : readFileSync(file.path);
      this.emitFile({ type: 'asset', fileName, source });
    }
  },
};

export default defineConfig({
  root: fileURLToPath(new URL('src/app', import.meta.url)),
  base: './',
  logLevel: 'warn',
  plugins: [bundledCarAndCircuit],
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    reportCompressedSize: false,
    // urdf-loader always imports two of the mesh loaders that we import on demand.
    rolldownOptions: { checks: { ineffectiveDynamicImport: false, pluginTimings: false } },
    // kB. Rapier carries its WebAssembly inside its script.
    chunkSizeWarningLimit: 6000,
  },
});
