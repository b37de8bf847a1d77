// Opens the built page in a real browser. Tests advance simulated time themselves or wait for it,
// so that nothing depends on how fast the machine is.

import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { findBrowser, installCommand } from '../../cli/screenshot/browser.ts';
import { startServer } from '../../cli/serve/server.ts';
import { ROOT } from '../../cli/testing/wishbone.ts';
import type { Telemetry } from '../../sim/api.ts';

/** Without a browser the tests are skipped, except under CI, where they fail. */
export const NO_BROWSER = !process.env.CI && !findBrowser();
if (NO_BROWSER) console.warn(`The browser tests are skipped. They need: ${installCommand()}`);

/** Optimising Rapier and the scene's builders costs a short test more than it saves. */
export const UNOPTIMISED = ['--js-flags=--liftoff-only --no-turbofan'];

/** ms. It only catches a hang. */
const PATIENCE = 240_000;

/** Serves dist/page as a static host would, from a folder deep in the site. */
export async function hostBuiltPage() {
  const folder = join(ROOT, 'dist', 'page');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
    (name) => [`deep/down/${name.replaceAll(sep, '/')}`, { path: join(folder, name) }] as const,
  );
  const { address, close } = await startServer(new Map(files), 0);
  return { address: `${address}deep/down/index.html`, close };
}

/** Runs in the page. Shaders are still compiled and checked, but no triangle is drawn. */
function skipTriangles(): void {
  const { prototype } = WebGL2RenderingContext;
  for (const name of ['drawArrays', 'drawElements']) {
    Object.assign(prototype, { [name]: () => {}, [`${name}Instanced`]: () => {} });
  }
}

/** A `blank` page is for tests that look at no pixel. The pages of one context are its tabs. */
export async function openPage(
  browser: Browser | BrowserContext,
  address: string,
  options: BrowserContextOptions & { before?: () => void; blank?: boolean } = {},
) {
  const page: Page = await browser.newPage({ viewport: { width: 400, height: 300 }, ...options });
  page.setDefaultTimeout(PATIENCE);
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(String(error)));
  page.on('console', (message) => complaints.push(message.text()));
  page.on('request', (request) => {
    const url = request.url();
    if (url.startsWith('http') && new URL(url).origin !== new URL(address).origin)
      complaints.push(url);
  });
  if (options.before) await page.addInitScript(options.before);
  if (options.blank) await page.addInitScript(skipTriangles);

  async function arrive() {
    await page.waitForFunction(() => document.body.dataset.state !== 'loading', null, {
      polling: 50,
    });
    // Without a card a frame costs as much as seconds of driving, so later ones are drawn on request.
    await page.evaluate(() => {
      const { scene } = globalThis.wishbone ?? {};
      if (scene) Object.assign(scene, { reallyRender: scene.render, render: () => {} });
    });
  }
  await page.goto(address);
  await arrive();
  const press = (name: string) =>
    page.getByRole('button', { name, exact: true }).dispatchEvent('click');

  /** Steps the physics, after all that was pressed so far has reached it. */
  const simulate = (seconds: number): Promise<Telemetry> =>
    page.evaluate(
      async (steps) => {
        await wishbone.physics.call('advance', [steps]);
        return wishbone.playback.newest.telemetry;
      },
      Math.round(1000 * seconds),
    );

  return {
    page,
    /** All that reached the console, and any request to another site. */
    complaints,
    simulate,
    press,
    /** Loads the page again, or goes to another address. */
    async reload(to?: string) {
      await (to === undefined ? page.reload() : page.goto(to));
      await arrive();
    },
    until: (condition: () => unknown) => page.waitForFunction(condition, null, { polling: 50 }),
    slide: (name: string, value: number) =>
      page.getByLabel(name, { exact: true }).evaluate((input: HTMLInputElement, to) => {
        input.valueAsNumber = to;
        input.dispatchEvent(new Event('input'));
      }, value),
    /** Presses a button, and gives the file that it saves. */
    async saved(name: string) {
      const [download] = await Promise.all([page.waitForEvent('download'), press(name)]);
      return readFileSync(await download.path());
    },
    /** Drops files on the page: their texts, by name. */
    drop: (files: Record<string, string>) =>
      page.evaluate((texts) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of texts) dataTransfer.items.add(new File([text], name));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      }, Object.entries(files)),
    place: (placement = {}) =>
      page.evaluate((given) => wishbone.physics.call('place', given), placement),
    async hold(keys: string[], seconds: number) {
      for (const key of keys) await page.keyboard.down(key);
      const telemetry = await simulate(seconds);
      for (const key of keys) await page.keyboard.up(key);
      return telemetry;
    },
    /** Draws the scene as it stands, and gives its pixels: red, green, blue and alpha. */
    picture: (): Promise<number[]> =>
      page.evaluate(async () => {
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
        const { scene, playback, canvas } = wishbone;
        Reflect.get(scene, 'reallyRender')(playback.newest);
        const pen = new OffscreenCanvas(80, 60).getContext('2d')!;
        pen.drawImage(canvas, 0, 0, 80, 60);
        return [...pen.getImageData(0, 0, 80, 60).data];
      }),
    /** Waits until the scene and the panels have followed the newest state. */
    drawn: () =>
      page.evaluate(async () => {
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      }),
  };
}
