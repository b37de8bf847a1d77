// Gives out a fixed list of files, to this machine only. No request is ever turned into a path.

import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, sep } from 'node:path';
import { InputError } from '../../model/errors.ts';
import type { SiteFile, SiteFiles } from './site.ts';

const LOOPBACK = '127.0.0.1';
/** Any other name is a foreign site that has pointed its own name at this machine. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.json', 'application/json'],
  ['.svg', 'image/svg+xml'],
  ['.wasm', 'application/wasm'],
  ['.woff2', 'font/woff2'],
  ['.txt', 'text/plain; charset=utf-8'],
]);

export interface Site {
  get(address: string): SiteFile | undefined;
}

export interface PageServer {
  /** Ends in a slash. */
  readonly address: string;
  close(): void;
}

export class BusyPortError extends InputError {}

/** The page's code, from the folder that it was built into. Not the bundled car, nor dot files. */
export function pageFiles(folder: string): SiteFiles {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new InputError('the page has not been built; run "npm run build"', { file: folder });
  }
  const files: SiteFiles = new Map();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const address = name.replaceAll(sep, '/');
    const path = join(folder, name);
    if (!/^(car\/|\.)/.test(address) && statSync(path).isFile()) files.set(address, { path });
  }
  return files;
}

async function respond(
  files: Site,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const send = (status: number, body: string | Buffer, type = 'text/plain'): void => {
    response.writeHead(status, {
      'Content-Type': type,
      'Content-Length': Buffer.byteLength(body),
      'Cache-Control': 'no-cache',
      'Cross-Origin-Resource-Policy': 'same-origin',
      'X-Content-Type-Options': 'nosniff',
    });
    response.end(body);
  };
  if (!OWN_HOST.test(request.headers.host ?? '')) return send(403, `Use ${LOOPBACK} or localhost.`);
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.setHeader('Allow', 'GET, HEAD');
    return send(405, 'Only GET and HEAD are answered.');
  }
  const address = (request.url ?? '').split('?')[0].slice(1) || 'index.html';
  const file = files.get(address);
  const body = file && ('text' in file ? file.text : await readFile(file.path).catch(() => {}));
  if (body === undefined) return send(404, 'Not found.');
  return send(200, body, CONTENT_TYPES.get(extname(address)) ?? 'application/octet-stream');
}

/** Port 0 takes any free one. */
export async function startServer(files: Site, port: number): Promise<PageServer> {
  const server = createServer((request, response) => void respond(files, request, response));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const advice = 'choose another with --port, or --port 0 for any free one';
    if (code === 'EADDRINUSE') throw new BusyPortError(`port ${port} is in use; ${advice}`);
    throw new InputError(`cannot listen on port ${port} (${message}); ${advice}`);
  }
  return {
    address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
