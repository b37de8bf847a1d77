import { startDriving } from './drive.ts';
import type { Game } from './game.ts';
import { loadPage, type Page } from './load.ts';
import { drawStill } from './still.ts';
import { showFailure, showReady } from './ui/cover.ts';

declare global {
  /** The page's parts, for the browser's console, the tests and the benchmark. */
  var wishbone: Page & { readonly game?: Game };
}

async function main(): Promise<void> {
  const page = await loadPage();
  const { frames } = page.settings;
  if (frames !== undefined) await drawStill(page, frames);
  const game = frames === undefined ? await startDriving(page) : undefined;
  globalThis.wishbone = Object.assign(page, { game });
  showReady();
}

main().catch((error: unknown) => {
  console.error(error);
  showFailure(error);
});
