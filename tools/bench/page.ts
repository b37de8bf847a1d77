// What the page costs: drawing round the lap, the wait until it can be driven, and a screenshot.
// The browser draws without a graphics card. Counts are as on any card; times are this machine's.

import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Page } from 'playwright-core';
import { spotAlong } from '../../src/race/track-spot.ts';
import { launchBrowser } from '../../src/cli/screenshot/browser.ts';
import { loadWorld } from '../../src/disk/files.ts';
import { columns } from '../../src/cli/common/output.ts';
import { prepareSite } from '../../src/cli/serve/serve.ts';
import { startServer } from '../../src/cli/serve/server.ts';
import { ENGINE_NAMES, type EngineName, type Placement } from '../../src/sim/api.ts';
import type { Quality } from '../../src/view/frame.ts';
import type { Circuit } from '../../src/world/circuit.ts';
import type { WorldName } from '../../src/world/worlds.ts';

const VIEWPORT = { width: 1280, height: 720 };
/** Wall-clock ms of driving with each engine. */
const DRIVING_TIME = 4000;
/** Evenly spaced round the lap, from the start. */
const PLACES = 6;
/** m/s */
const SPEED = 10;

interface FrameCost {
  readonly calls: number;
  readonly triangles: number;
  readonly milliseconds: number;
}

/** Runs in the page. The time is the median of three frames, after one that loads the card. */
async function measureFrame([placement, quality]: [Placement, Quality]): Promise<FrameCost> {
  const { physics, scene } = wishbone;
  const game = wishbone.game!;
  const { renderer } = scene.stage;
  const gl = renderer.getContext();
  if (scene.level.quality !== quality) game.setQuality(quality);
  await physics.call('place', placement);
  scene.update(wishbone.playback.newest);
  // Few pixels, to be quick: the counts depend on the picture's shape and not on its size.
  scene.stage.setSize(32, 18, 1);
  const times: number[] = [];
  for (let i = 0; i < 4; i++) {
    // Far enough apart for the panels to be painted each time: the dearest kind of frame.
    await physics.call('advance', [70]);
    const start = performance.now();
    game.draw(1 / 60);
    wishbone.panels.flush();
    times.push(performance.now() - start);
    // Waits for the drawing itself, so that it does not hold up the next frame's calls.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  const { calls, triangles } = renderer.info.render;
  return { calls, triangles, milliseconds: times.slice(1).toSorted((a, b) => a - b)[1] };
}

async function drawingTable(page: Page, world: WorldName): Promise<string[]> {
  const { track, start } = loadWorld(world) as Circuit;
  const lap = track.points.length * track.spacing;
  const distances = Array.from({ length: PLACES }, (_, i) => Math.round((i * lap) / PLACES));
  const rows = distances.map((distance) => [distance === 0 ? 'start' : `${distance} m`]);
  for (const quality of ['full', 'light'] as const) {
    for (const [i, distance] of distances.entries()) {
      const placement = { ...(distance === 0 ? start : spotAlong(track, distance)), speed: SPEED };
      const cost = await page.evaluate(measureFrame, [placement, quality] as [Placement, Quality]);
      rows[i].push(String(cost.calls), String(cost.triangles), cost.milliseconds.toFixed(1));
    }
  }
  const heading = [world, 'full: calls', 'triangles', 'ms', 'light: calls', 'triangles', 'ms'];
  return columns([heading, ...rows]).split('\n');
}

/** Runs in the page. The pace is that of the last half second, when the code is warm. */
async function measurePace([engine, milliseconds]: [EngineName, number]): Promise<string> {
  const { physics } = wishbone;
  await physics.call('setEngine', engine);
  await physics.call('place', {});
  await physics.call('setAutopilot', true);
  await physics.call('setRate', 1);
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  const { stepCost, realTimeFactor } = physics.pace;
  await physics.call('setRate', 0);
  const cost = `${(1e6 * stepCost).toFixed(0)} µs a step`;
  return `  ${engine} in the worker, nothing drawn: ${cost}, ${realTimeFactor.toFixed(2)} × real time`;
}

async function paceLines(page: Page): Promise<string[]> {
  const lines: string[] = [];
  for (const engine of ENGINE_NAMES) {
    lines.push(await page.evaluate(measurePace, [engine, DRIVING_TIME] as [EngineName, number]));
  }
  return lines;
}

/** The page then draws only when it is told to. */
async function openPaused(page: Page, address: string, world: WorldName): Promise<void> {
  await page.goto(`${address}?paused&world=${world}`);
  await page.waitForSelector('body[data-state=ready]', { state: 'attached', timeout: 300_000 });
  await page.evaluate('window.requestAnimationFrame = () => 0');
}

async function benchLivePage(): Promise<string[]> {
  const server = await startServer(prepareSite({ engine: 'rapier', json: false }), 0);
  try {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: VIEWPORT });
      const open = (world: WorldName): Promise<void> => openPaused(page, server.address, world);
      await open('circuit');
      const [built, ready] = await page.evaluate(() =>
        ['built', 'ready'].map((mark) => performance.getEntriesByName(mark)[0].startTime / 1000),
      );
      const lines = [
        'Page: chase view, shadow pass included; ms of the main thread for a frame',
        ...(await drawingTable(page, 'circuit')),
        `  drivable ${ready.toFixed(1)} s after opening, of which ${(ready - built).toFixed(1)} s ` +
          'to draw the first frame without a card',
        ...(await paceLines(page)),
      ];
      for (const world of ['rally', 'sand'] as const) {
        await open(world);
        lines.push(...(await drawingTable(page, world)));
      }
      return lines;
    } finally {
      await browser.close();
    }
  } finally {
    server.close();
  }
}

async function benchScreenshot(): Promise<string> {
  const main = fileURLToPath(new URL('../../src/cli/main.js', import.meta.url));
  const folder = mkdtempSync(join(tmpdir(), 'wishbone-'));
  const start = performance.now();
  try {
    await promisify(execFile)(process.execPath, [main, '--screenshot', join(folder, 'shot.png')]);
    return `  --screenshot with its defaults: ${((performance.now() - start) / 1000).toFixed(1)} s`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The lines to print. */
export async function benchPage(): Promise<string[]> {
  return [...(await benchLivePage()), await benchScreenshot()];
}
