// Builds the page into dist/page: a folder that any static host can serve, at any path.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { loadModel } from './src/disk/files.ts';
import { LIBRARY_FILES, pageLibraries } from './src/cli/serve/page-libraries.ts';
import { carSite } from './src/cli/serve/site.ts';

const bundledCarAndCircuit: Plugin = {
  name: 'bundled-car-and-circuit',
  generateBundle() {
    for (const [fileName, file] of [...carSite(loadModel(), undefined).files, ...pageLibraries()]) {
      const source = 'text' in file ? file.text : readFileSync(file.path);
      this.emitFile({ type: 'asset', fileName, source });
    }
  },
};

/** The folders of the packages in the page. The typeface and the libraries come in unseen. */
const packages = new Set(
  ['@fontsource/barlow', ...Object.keys(LIBRARY_FILES)].map((name) =>
    fileURLToPath(new URL(`node_modules/${name}`, import.meta.url)),
  ),
);

const withoutLibraries = {
  external: Object.keys(LIBRARY_FILES),
  output: {
    paths: Object.fromEntries(
      Object.entries(LIBRARY_FILES).map(([name, file]) => [name, `./${file}`]),
    ),
  },
};

/** The opening comments of other people's libraries that three.js carries. */
const notices = new Set<string>();

function notePackages(): Plugin {
  return {
    name: 'note-packages',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) {
        const [folder] = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id) ?? [];
        if (folder) packages.add(folder);
        if (!id.includes('/three/examples/jsm/libs/')) continue;
        const [notice] = /^(\/\/.*\n)+/.exec(readFileSync(id, 'utf8')) ?? [];
        if (notice) notices.add(notice.replaceAll('// ', '').trim());
      }
    },
  };
}

function creditOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`== ${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}

/** Vite's own list of licences leaves out what is in a worker. */
const credits: Plugin = {
  name: 'credits',
  generateBundle() {
    const parts = [...[...packages].map(creditOf).toSorted(), ...notices];
    const source = `${parts.join('\n\n\n')}\n`;
    this.emitFile({ type: 'asset', fileName: 'credits.txt', source });
  },
};

export default defineConfig({
  root: fileURLToPath(new URL('src/app', import.meta.url)),
  base: './',
  logLevel: 'warn',
  plugins: [bundledCarAndCircuit, notePackages(), credits],
  worker: { format: 'es', plugins: () => [notePackages()], rolldownOptions: withoutLibraries },
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    reportCompressedSize: false,
    // urdf-loader always imports two of the mesh loaders that we import on demand.
    rolldownOptions: {
      ...withoutLibraries,
      checks: { ineffectiveDynamicImport: false, pluginTimings: false },
    },
    // kB. Most of it is three.js.
    chunkSizeWarningLimit: 2000,
  },
});
