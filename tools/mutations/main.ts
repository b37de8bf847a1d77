// Breaks the physics in one place at a time, in a copy of the checkout, and says whether the named
// test file notices. Usage: tsx tools/mutations/main.ts [TEXT], for those whose file has that text.

import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MUTATIONS, type Mutation } from './mutations.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COPIED = [
  'examples',
  'package.json',
  'rsc',
  'src',
  'tools',
  'tsconfig.json',
  'validate',
  'vitest.config.ts',
];
const NOTICED = 'noticed';

function copyCheckout(): string {
  const copy = mkdtempSync(join(tmpdir(), 'wishbone-mutations-'));
  for (const name of COPIED) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  return copy;
}

function run(copy: string, test: string): SpawnSyncReturns<string> {
  const vitest = [join('node_modules', 'vitest', 'vitest.mjs'), 'run', '--bail=1', '--no-cache'];
  return spawnSync(process.execPath, [...vitest, test], { cwd: copy, encoding: 'utf8' });
}

/** A test that fails anyway would seem to notice anything. */
const passesUnbroken = new Map<string, boolean>();

function verdictOn(copy: string, { file, before, after, test }: Mutation): string {
  const path = join(copy, file);
  const original = readFileSync(path, 'utf8');
  const parts = original.split(before);
  if (parts.length !== 2) return `STALE: "${before}" occurs ${parts.length - 1} times`;
  if (!passesUnbroken.has(test)) passesUnbroken.set(test, run(copy, test).status === 0);
  if (!passesUnbroken.get(test)) return `UNKNOWN: ${test} fails without it`;
  writeFileSync(path, parts.join(after));
  const { status, stderr } = run(copy, test);
  writeFileSync(path, original);
  // Any test would notice code that cannot run.
  const crash = /(Reference|Syntax|Type)Error.*/.exec(stderr);
  if (crash) return `STALE: ${crash[0]}`;
  return status === 0 ? `MISSED by ${test}` : NOTICED;
}

const [text = ''] = process.argv.slice(2);
const chosen = MUTATIONS.filter(({ file }) => file.includes(text));
if (chosen.length === 0) {
  console.error(`No mutation is in a file whose path has "${text}".`);
  process.exit(2);
}

const copy = copyCheckout();
try {
  for (const mutation of chosen) {
    const verdict = verdictOn(copy, mutation);
    console.log(`${mutation.fault}: ${verdict}`);
    if (verdict !== NOTICED) process.exitCode = 1;
  }
} finally {
  rmSync(copy, { recursive: true });
}
