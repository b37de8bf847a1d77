// The manual promises one hash on every platform. A change to the physics, to the order of its
// arithmetic or to the layout of the state changes these values, and then they are pinned anew.

import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { NO_BROWSER } from '../app/testing/browser.ts';
import { launchBrowser } from '../cli/screenshot/browser.ts';
import { scenarioHashes } from './testing/scenario-hashes.ts';

const PINNED = {
  lap: 'c0981445e68243ea',
  circle: 'd07293929b650a6c',
  drop: '5a73a476a34d333e',
};

it('each scenario ends on its pinned hash in Node', async () => {
  expect(await scenarioHashes()).toEqual(PINNED);
});

it.skipIf(NO_BROWSER)('each scenario ends on its pinned hash in Chromium', async () => {
  const entry = fileURLToPath(new URL('testing/scenario-hashes.ts', import.meta.url));
  const lib = { entry, formats: ['iife'], name: 'bundled' };
  const options = { lib, write: false, minify: false };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: options });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: output[0].code });
    expect(await page.evaluate('bundled.scenarioHashes()')).toEqual(PINNED);
  } finally {
    await browser.close();
  }
});
