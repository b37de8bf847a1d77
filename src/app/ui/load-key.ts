// The key to the colours of links' loads, with the name of the link that bears most.

import { fullScaleLoad, LOAD_COLOURS } from '../../view/car/load-paint.ts';
import type { Game } from '../game.ts';
import { digitsFor, fixed } from '../panels/format.ts';
import { element, type Widget } from './dom.ts';

export function createLoadKey(game: Game): Widget {
  const [most, top] = [element('span'), element('span')];
  const bar = element('i');
  bar.style.background = `linear-gradient(90deg, ${LOAD_COLOURS.map((rgb) => `rgb(${rgb})`)})`;
  const key = element('div', 'load-key', most, bar, element('div', '', '0', top));
  key.hidden = true;
  let shown: readonly number[] | undefined;
  return {
    element: key,
    refresh() {
      const { linkLoads } = game.replayed?.frame ?? game.snapshot;
      if (linkLoads === shown) return;
      shown = linkLoads;
      key.hidden = !linkLoads;
      if (!linkLoads) return;
      const { model, vehicle } = game.page;
      const full = fullScaleLoad(vehicle);
      // The root link bears the reaction to every other.
      const link = linkLoads.indexOf(Math.max(...linkLoads.slice(1)), 1);
      const force = fixed(linkLoads[link], digitsFor(full));
      most.textContent = `Most loaded: ${model.links[link]?.name ?? 'none'}, ${force} N`;
      top.textContent = `${full} N`;
    },
  };
}
