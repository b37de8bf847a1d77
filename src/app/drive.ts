// The page as a game: controls, toolbar and the loop of frames.

import { createActions } from './actions.ts';
import { watchCar } from './car/served.ts';
import { Game } from './game.ts';
import { connectInputs } from './input/inputs.ts';
import type { Page } from './load.ts';
import { LEVELS, PREVIEW } from './quality.ts';
import { connectSound } from './sound/connect.ts';
import { guardUnkept } from './storage.ts';
import { createTool } from './tools.ts';
import { tuningText } from './tuning/kept.ts';
import { showFailure } from './ui/cover.ts';
import { element } from './ui/dom.ts';
import { createHelp } from './ui/help.ts';
import { createLoadKey } from './ui/load-key.ts';
import { Notices } from './ui/notices.ts';
import { statusOf } from './ui/status.ts';
import { createToolbar } from './ui/toolbar.ts';

function takeDrops(game: Game): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const { files = [], items = [] } = event.dataTransfer ?? {};
    if (files.length === 0) return;
    event.preventDefault();
    // A drop can be read only while its event lasts.
    const dropped = [...files];
    const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    import('./car/open.ts')
      .then(({ openFiles }) => openFiles(game, dropped, entries))
      .catch(game.complain);
  });
}

/** The first picture compiles the shaders, so it is drawn behind the cover. */
function drawFirst(game: Game): void {
  const { scene } = game.page;
  const { level } = scene;
  if (level === LEVELS.at(-1)) scene.setLevel(PREVIEW);
  game.draw(0);
  scene.setLevel(level);
  game.redraw();
}

function greet({ page, notices, isMechanism, snapshot }: Game): void {
  const tuning = tuningText(page.model.name, page.tuning);
  const engine = page.engineNote ? `Wishbone is ${page.engineNote}.` : '';
  if (snapshot.watching) {
    notices.flash('This is a recording. Any driving control takes over.');
  } else if (page.settings.car && !page.source.designed) {
    notices.flash(`This browser holds no car from the workshop, so this is ${page.source.file}.`);
  } else if (engine || tuning) {
    notices.flash(`${engine} ${tuning}`.trim());
  } else if (page.scene.carView.warnings.length > 0) {
    notices.flash('Some of this car could not be drawn. The help (H) says what.');
  } else if (page.scene.level === LEVELS.at(-1)) {
    notices.flash('No graphics card is in use, so the picture is coarse. H lists the controls.');
  } else if (!isMechanism && !document.body.classList.contains('touch')) {
    notices.flash(
      'Drive with the arrow keys or W A S D. Q chooses the world, and H lists the controls.',
    );
  }
}

/** A fault in a tool closes that tool, and leaves the page running. */
function refreshDrawer(game: Game, elapsed: number): void {
  try {
    game.drawers.present?.refresh?.(elapsed);
  } catch (error) {
    reportError(error);
    game.drawers.close();
    game.complain(error);
  }
}

export async function startDriving(page: Page): Promise<Game> {
  const notices = new Notices();
  const game = new Game(page, notices, createTool);
  const actions = createActions(game);
  const [toolbar, shelf] = [createToolbar(actions, 'toolbar'), createToolbar(actions, 'shelf')];
  const loadKey = createLoadKey(game);
  const help = createHelp(game, actions);
  document.body.append(element('div', 'top', toolbar.element, notices.element));
  document.body.append(shelf.element, loadKey.element, help.element);
  const hush = connectSound(game);
  takeDrops(game);
  guardUnkept();
  const readGamepad = connectInputs(game, actions);

  let last: number | undefined;
  const onFrame = (now: number): void => {
    const elapsed = (now - (last ?? now)) / 1000;
    last = now;
    try {
      readGamepad(elapsed);
      refreshDrawer(game, elapsed);
      game.draw(elapsed);
      for (const widget of [toolbar, shelf, loadKey, help]) widget.refresh();
      hush();
      notices.stand(statusOf(game));
      requestAnimationFrame(onFrame);
    } catch (error) {
      game.command('setRate', 0);
      showFailure(error);
      throw error;
    }
  };

  // Time stands still while the tab is hidden, and the gap is not a frame.
  document.addEventListener('visibilitychange', () => {
    last = undefined;
    game.applyRate();
    hush();
  });
  addEventListener('resize', () => game.redraw());
  page.canvas.addEventListener('webglcontextlost', () =>
    notices.flash('The graphics card was reset. If the picture does not return, reload the page.'),
  );
  page.canvas.addEventListener('webglcontextrestored', () => game.redraw());

  drawFirst(game);
  performance.mark('built');
  await page.scene.finished();
  if (page.settings.autopilot) game.command('setAutopilot', true);
  game.applyRate();
  greet(game);
  if (game.isMechanism) await game.drawers.toggle('joints');
  if (page.revision !== undefined) {
    void watchCar(page.revision, (source) => game.changeCar(source), game.complain);
  }
  requestAnimationFrame(onFrame);
  return game;
}
