import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** The built program, which `npm test` brings up to date. WISHBONE_TEST_DIST names another build. */
const DIST =
  process.env.WISHBONE_TEST_DIST ?? fileURLToPath(new URL('../../../dist', import.meta.url));

export const ROOT = resolve(DIST, '..');
export const MAIN = join(DIST, 'src', 'cli', 'main.js');

export function wishbone(args: string[], options: SpawnSyncOptions = {}) {
  const result = spawnSync(process.execPath, [MAIN, ...args], { ...options, encoding: 'utf8' });
  return { status: result.status, stdout: result.stdout, stderr: result.stderr };
}

/** Writes a file into a folder that lasts until the end of the test, and returns its path. */
export function scratchFile(name: string, content: string | Uint8Array): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wishbone-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
