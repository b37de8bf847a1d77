// The drawer that shows the last while again, and saves the drive.

import { clamp } from '../../math/scalar.ts';
import type { Game } from '../game.ts';
import { fixed } from '../panels/format.ts';
import { button, element } from '../ui/dom.ts';
import type { Drawer } from '../ui/drawers.ts';
import { slider } from '../ui/fields.ts';
import { raceSavers, stintSavers, type Savers } from './savers.ts';

/** s before the end at which it starts to play, unless the last stint is shorter. */
const LEAD_IN = 8;

export async function createDrawer(game: Game): Promise<Drawer> {
  const { physics } = game.page;
  // Time stops first, so that the pictures and the stints end together.
  await physics.call('setRate', 0);
  const stints = await physics.call('stints');
  const [first, last] = game.reel.range;
  const saversOf = (show: (time: number) => void): Savers | undefined =>
    stints.length > 0 ? stintSavers(game, stints, show) : undefined;
  if (!(last > first)) {
    const body = element('p', '', 'This car has not been driven yet.');
    return { title: 'Replay', body, foot: saversOf(() => {})?.foot };
  }
  let time = Math.max(first, last - LEAD_IN, (stints.at(-1)?.from ?? 0) + 1e-6);
  let playing = false;

  function seek(wanted: number): void {
    setPlaying(false);
    if (wanted < time) game.page.scene.rig.snap();
    goTo(wanted);
  }
  const savers = game.isRace ? raceSavers(game) : saversOf(seek);

  function goTo(wanted: number): void {
    time = clamp(wanted, first, last);
    game.replayed = game.reel.at(time);
    game.redraw();
    bar.show(time);
    savers?.follow?.(time);
  }

  function setPlaying(on: boolean): void {
    playing = on;
    toggle.textContent = on ? 'Pause' : 'Play';
    if (on && time === last) goTo(first);
  }

  const toggle = button('plain primary', '', () => setPlaying(!playing));
  const bar = slider({
    name: 'Time',
    range: [first, last],
    step: 0.01,
    text: (shown) => `${fixed(shown - last, 2)} s`,
    onInput: seek,
  });
  goTo(time);
  setPlaying(!game.paused);

  return {
    title: 'Replay',
    body: element('div', 'row', toggle, bar.element),
    foot: savers?.foot,
    stopsTime: true,
    refresh(elapsed) {
      if (!playing) return;
      goTo(time + elapsed * game.timeScale);
      if (time === last) setPlaying(false);
    },
    onClose() {
      game.replayed = undefined;
      game.page.scene.rig.snap();
    },
  };
}
