// Finds and starts the system's Chromium, Chrome or Edge.

import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import type { Browser } from 'playwright-core';
import { InputError } from '../../model/errors.ts';

type Environment = Record<string, string | undefined>;

const UNIX_COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
];
const MAC_APPLICATIONS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Chromium\\Application\\chrome.exe',
  'Google\\Chrome\\Application\\chrome.exe',
  'Microsoft\\Edge\\Application\\msedge.exe',
];

const LAUNCH_ARGUMENTS = [
  // WebGL on the processor: it needs no card, and draws the same picture on every run.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // The panels are quicker without it, and the watchdog would take a slow frame for a hang.
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
  '--disable-gpu-watchdog',
  '--disable-partial-raster',
  // The browser has no business on the network.
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** Where a browser may be, in order of preference. */
export function browserPlaces(platform: string, env: Environment): string[] {
  if (platform === 'win32') {
    const roots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
    return WINDOWS_PROGRAMS.flatMap((program) =>
      roots.flatMap((root) => (root ? [win32.join(root, program)] : [])),
    );
  }
  const folders = (env.PATH ?? '').split(':').filter(Boolean);
  const onPath = UNIX_COMMANDS.flatMap((name) => folders.map((folder) => posix.join(folder, name)));
  if (platform !== 'darwin') return onPath;
  const applications = MAC_APPLICATIONS.flatMap((name) =>
    ['/', homedir()].map((root) =>
      posix.join(root, `Applications/${name}.app/Contents/MacOS`, name),
    ),
  );
  return [...applications, ...onPath];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function installCommand(): string {
  if (process.platform === 'win32') return 'winget install Google.Chrome';
  if (process.platform === 'darwin') return 'brew install --cask google-chrome';
  return 'sudo apt-get install chromium';
}

export function findBrowser(): string | undefined {
  const named = process.env.CHROME_PATH;
  if (!named) return browserPlaces(process.platform, process.env).find(isProgram);
  if (isProgram(named)) return named;
  throw new InputError(`CHROME_PATH is "${named}", which is not a program that can be run`);
}

/** Starts it headless. */
export async function launchBrowser(moreArguments: readonly string[] = []): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new InputError(
      `no Chromium, Chrome or Edge was found; install one (${installCommand()}), ` +
        'or set CHROME_PATH to its program',
    );
  }
  const { chromium } = await import('playwright-core');
  try {
    return await chromium.launch({ executablePath, args: [...LAUNCH_ARGUMENTS, ...moreArguments] });
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw new InputError(
      `${executablePath} did not start (${cause}); set CHROME_PATH to Chromium, Chrome or Edge`,
    );
  }
}
