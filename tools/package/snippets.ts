// Turns the TypeScript in the manual into programs, one for each page, in the folder that is named.
// Those that draw, and so need a browser, go in `browser`, and the rest in `node`.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as core from '../../src/index.ts';

const IMPORT = /^import [^;]*;\n/gm;

/** What a page that imports nothing may take for granted. */
const GIVEN = `
import { ${Object.keys(core).join(', ')} } from 'wishbone-sim';
import { loadBuggy, loadCircuit } from 'wishbone-sim/bundled';
const model = await loadBuggy();
const simulation = await createSimulation(model, { world: await loadCircuit(), engine: 'exact' });
`;

/** Each snippet sees what the earlier ones declared, and may declare it again. */
function programOf(snippets: string[]): string {
  const imports = new Set(snippets.flatMap((snippet) => snippet.match(IMPORT) ?? []));
  const blocks = snippets.map((snippet) => `{\n${snippet.replace(IMPORT, '')}`);
  const head = imports.size > 0 ? [...imports].join('') : GIVEN;
  return `${head}${blocks.join('')}${'}'.repeat(blocks.length)}\n`;
}

function write(place: string, page: string, snippets: string[]): void {
  const folder = join(process.argv[2], place);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${basename(page, '.md')}.ts`), programOf(snippets));
}

const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
for (const page of ['README.md', ...pages.map((name) => join('docs', name))]) {
  const fences = readFileSync(page, 'utf8').matchAll(/^```ts\n([^]*?)^```/gm);
  const snippets = [...fences].map(([, code]) => code);
  const drawing = snippets.findIndex((code) => code.includes("'wishbone-sim/three'"));
  const headless = drawing < 0 ? snippets : snippets.slice(0, drawing);
  if (headless.length > 0) write('node', page, headless);
  if (drawing >= 0) write('browser', page, snippets);
}
