// Driving in the browser: serves the page, prints its address and opens it.

import { spawn } from 'node:child_process';
import { pagePath } from '../../disk/paths.ts';
import { InputError } from '../../model/errors.ts';
import type { EngineName } from '../../sim/api.ts';
import { describeAnything } from '../../vehicle/describe/mechanism.ts';
import { released } from '../../vehicle/describe/released.ts';
import { loadRobot } from '../../disk/files.ts';
import { printJson, printWarnings } from '../common/output.ts';
import { pageLibraries } from './page-libraries.ts';
import { loadRecording, watchingSettings } from '../common/recording.ts';
import { BusyPortError, pageFiles, startServer, type PageServer, type Site } from './server.ts';
import { watchSite } from './site-watch.ts';
import { carSite, type SiteFiles } from './site.ts';
import type { WorldOptions } from '../common/world-options.ts';

const DEFAULT_PORT = 8420;

export interface PageOptions extends WorldOptions {
  readonly urdf?: string;
  readonly engine?: EngineName;
  readonly opponents?: number;
  readonly grass?: number;
  readonly quality?: string;
  readonly camera?: string;
  readonly at?: number | 'yard';
  readonly replay?: string;
  readonly json: boolean;
}

export interface ServeOptions extends PageOptions {
  readonly port?: number;
  readonly open: boolean;
}

function checkStart({ world, at, opponents }: PageOptions): void {
  if (world === 'flat' && (opponents || at !== undefined)) {
    const option = opponents ? '--opponents' : '--at';
    throw new InputError(`${option} needs a track, and the flat world has none`);
  }
  if (opponents && at !== undefined) throw new InputError('a race starts on the grid; omit --at');
  if (at === 'yard' && world !== 'rally') throw new InputError('--at yard needs --world rally');
}

/** All that the page needs. A bad car is refused here, before any browser is started. */
export function prepareSite(
  options: PageOptions,
  revision?: number,
  read?: Set<string>,
): SiteFiles {
  const { urdf, engine, seed, opponents, grass, quality, camera, at, replay } = options;
  checkStart(options);
  const model = released(loadRobot(urdf, read).model);
  const vehicle = describeAnything(model);
  printWarnings([...model.warnings, ...vehicle.warnings]);
  if (opponents && !(vehicle.steering ?? vehicle.skidSteering)) {
    throw new InputError('it cannot race: it is not a car that steers', model.source);
  }
  const needsTrack = vehicle.wheels.length > 0 || (at ?? seed) !== undefined;
  const world = options.world ?? (needsTrack ? undefined : 'flat');
  const recorded = replay === undefined ? {} : watchingSettings(loadRecording(replay, seed), model);
  const settings = { engine, world, seed, opponents, grass, quality, camera, at, ...recorded };
  const given = Object.entries(settings).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  const { files, warnings } = carSite(model, urdf, Object.fromEntries(given), revision, replay);
  for (const file of files.values()) if ('path' in file) read?.add(file.path);
  printWarnings(warnings);
  return new Map([...pageFiles(pagePath()), ...pageLibraries(), ...files]);
}

async function listen(files: Site, port?: number): Promise<PageServer> {
  try {
    return await startServer(files, port ?? DEFAULT_PORT);
  } catch (error) {
    if (port !== undefined || !(error instanceof BusyPortError)) throw error;
    printWarnings([`port ${DEFAULT_PORT} is in use, so another was taken`]);
    return startServer(files, 0);
  }
}

function openInBrowser(address: string): void {
  const openers: Record<string, string[]> = {
    darwin: ['open'],
    win32: ['rundll32', 'url.dll,FileProtocolHandler'],
  };
  const [command, ...first] = openers[process.platform] ?? ['xdg-open'];
  const complain = (): void => console.error('No browser could be opened; go to that address.');
  spawn(command, [...first, address], { stdio: 'ignore', detached: true })
    .on('error', complain)
    .on('exit', (status) => status && complain())
    .unref();
}

export async function serveCommand(options: ServeOptions): Promise<void> {
  const site =
    options.urdf === undefined
      ? prepareSite(options)
      : watchSite((revision, read) => prepareSite(options, revision, read));
  const { address } = await listen(site, options.port);
  if (options.json) printJson({ address });
  else console.log(`Wishbone is at ${address}`);
  console.error('Ctrl+C stops it.');
  if (options.open) openInBrowser(address);
}
