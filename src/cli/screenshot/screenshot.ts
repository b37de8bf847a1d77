// A screenshot is the page itself, told to draw one frame, in a headless browser.

import { extname } from 'node:path';
import type { Browser } from 'playwright-core';
import { userPath } from '../../disk/paths.ts';
import { DivergenceError, InputError } from '../../model/errors.ts';
import { launchBrowser } from './browser.ts';
import { printJson } from '../common/output.ts';
import { KINDS } from '../common/outputs/kinds.ts';
import { Outputs } from '../common/outputs/outputs.ts';
import { prepareSite, type PageOptions } from '../serve/serve.ts';
import { startServer } from '../serve/server.ts';

const DEFAULT_FRAMES = 600;
const DEFAULT_SIZE = { width: 1600, height: 900 };

/** ms after which the page is taken to have hung: to load and draw, and for each frame's physics. */
const PATIENCE = 600_000;
const PATIENCE_A_FRAME = 500;

export interface ScreenshotOptions extends PageOptions {
  readonly frames?: number;
  readonly force?: boolean;
  readonly hud?: boolean;
  readonly view?: readonly number[];
  readonly size?: { readonly width: number; readonly height: number };
}

/** The settings in the page's address that make it a still. */
export function stillQuery(options: ScreenshotOptions): URLSearchParams {
  const { frames = DEFAULT_FRAMES, quality = 'full', hud, view } = options;
  const query = new URLSearchParams({ frames: String(frames), hud: hud ? '1' : '0', quality });
  if (view) query.set('view', view.join(','));
  return query;
}

async function capture(
  browser: Browser,
  address: string,
  options: ScreenshotOptions,
): Promise<Uint8Array> {
  const { frames = DEFAULT_FRAMES, size = DEFAULT_SIZE } = options;
  const page = await browser.newPage({ viewport: size, locale: 'en-GB' });
  page.setDefaultTimeout(PATIENCE + PATIENCE_A_FRAME * frames);
  await page.goto(`${address}?${stillQuery(options)}`);
  await page.waitForSelector('body:not([data-state=loading])', { state: 'attached' });
  const outcome = await page.getAttribute('body', 'data-failure');
  if (outcome === null) return page.screenshot();
  const message = (await page.textContent('#cover-text')) ?? '';
  throw outcome === 'DivergenceError' ? new DivergenceError(message) : new InputError(message);
}

export async function screenshotCommand(file: string, options: ScreenshotOptions): Promise<void> {
  if (extname(file).toLowerCase() !== '.png') {
    throw new InputError(`a screenshot is a PNG file, and "${file}" does not end in .png`);
  }
  const site = prepareSite(options);
  const outputs = new Outputs(options).claim(KINDS.screenshot, file);
  const server = await startServer(site, 0);
  let browser: Browser | undefined;
  try {
    browser = await launchBrowser();
    console.error('Driving and drawing...');
    const picture = await capture(browser, server.address, options);
    outputs.write([file], () => picture);
    outputs.close();
  } finally {
    await browser?.close();
    server.close();
  }
  if (options.json) printJson({ file: userPath(file), ...(options.size ?? DEFAULT_SIZE) });
  else console.log(`Saved ${file}`);
}
