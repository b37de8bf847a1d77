import { spawn, spawnSync, type SpawnSyncOptions } from 'node:child_process';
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

/** Serves the page until the end of the test, and returns its address. */
export function startWishbone(args: string[] = []): Promise<string> {
  const child = spawn(process.execPath, [MAIN, '--no-open', '--port', '0', ...args]);
  onTestFinished(() => void child.kill());
  return new Promise((answer, reject) => {
    child.stdout.on('data', (line) => answer(/http\S+/.exec(String(line))![0]));
    child.on('exit', (status) => reject(new Error(`the server ended with status ${status}`)));
  });
}

/** Writes a file into a folder that lasts until the end of the test, and returns its path. */
export function scratchFile(name: string, content: string | Uint8Array): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wishbone-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
