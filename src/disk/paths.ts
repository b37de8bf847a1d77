// Where the user's files and the package's own lie.

import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of our package.json, which lies at another depth from `src` and from `dist`. */
export function packageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) {
    folder = dirname(folder);
  }
  return folder;
}

/**
 * Where the user typed the command. npm runs our own scripts in the package's folder, and keeps
 * the user's in INIT_CWD. Other programs inherit that variable, and it means nothing to us there.
 */
export function userFolder(): string {
  const { INIT_CWD, npm_lifecycle_event, npm_package_json } = process.env;
  const root = packageRoot();
  const startedByNpm =
    npm_lifecycle_event === 'start' &&
    process.cwd() === root &&
    npm_package_json !== undefined &&
    existsSync(npm_package_json) &&
    realpathSync(npm_package_json) === join(root, 'package.json');
  return startedByNpm && INIT_CWD ? INIT_CWD : process.cwd();
}

/** The absolute form of a path that the user typed. */
export function userPath(file: string): string {
  return resolve(userFolder(), file);
}

/** The absolute path of the user's URDF, or else of the bundled buggy. */
export function urdfPath(file?: string): string {
  return userPath(file ?? join(packageRoot(), 'rsc', 'offroad_buggy', 'buggy.urdf'));
}

export function circuitPath(): string {
  return join(packageRoot(), 'rsc', 'circuit', 'circuit.bin');
}

/** The folder that the page is built into. */
export function pagePath(): string {
  return join(packageRoot(), 'dist', 'page');
}
