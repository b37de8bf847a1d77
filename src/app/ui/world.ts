// The drawer that chooses the world, its seed and the opponents, and goes to a place in this world.

import { MOST_OPPONENTS } from '../../race/limits.ts';
import { DEFAULT_SEEDS, LARGEST_SEED, WORLD_NAMES, type WorldName } from '../../world/worlds.ts';
import type { Game } from '../game.ts';
import { placesIn } from '../places.ts';
import { button, element } from './dom.ts';
import type { Drawer } from './drawers.ts';

const WORLDS: Record<WorldName, { readonly title: string; readonly about: string }> = {
  circuit: { title: 'Circuit', about: 'A dirt circuit with berms, whoops, a jump and rocks.' },
  flat: { title: 'Flat', about: 'Level ground without end, and no track.' },
  rally: { title: 'Rally', about: 'A forest stage of tarmac and gravel, with a yard to play in.' },
  sand: { title: 'Sand', about: 'Dunes and mud that give way, and keep your ruts.' },
};

/** A seed that is drawn by chance is below this, so that it is easy to pass on. */
const SHORT_SEEDS = 1000;

function wholeNumberInput(value: number, max: number): HTMLInputElement {
  return Object.assign(element('input'), { type: 'number', min: 0, max, required: true, value });
}

function field(name: string, ...controls: HTMLElement[]): HTMLElement {
  return element('label', 'field', element('span', '', name), ...controls);
}

/** Opens the page again with another world in its address. */
function load(game: Game, world: WorldName, seed: number, opponents: number): void {
  const query = new URLSearchParams(location.search);
  for (const name of ['seed', 'opponents', 'at', 'speed', 'view', 'paused']) query.delete(name);
  query.set('world', world);
  if (world !== 'flat' && seed !== DEFAULT_SEEDS[world]) query.set('seed', String(seed));
  if (world !== 'flat' && opponents > 0) query.set('opponents', String(opponents));
  const engine = query.has('opponents') ? 'exact' : game.snapshot.engine;
  // An engine in the address counts as named, for every car that is opened there.
  const wasChosen = game.page.engineNote !== undefined && !query.has('opponents');
  if (game.page.settings.engine || (engine === 'exact' && !wasChosen)) query.set('engine', engine);
  location.assign(`?${query}`);
}

function worldForm(game: Game): HTMLFormElement {
  const { settings } = game.page;
  let chosen = settings.world;
  const seed = wholeNumberInput(0, LARGEST_SEED);
  const opponents = wholeNumberInput(settings.opponents, MOST_OPPONENTS);
  const about = element('p');
  const dice = button('plain', 'Any', () => {
    seed.valueAsNumber = Math.floor(SHORT_SEEDS * Math.random());
  });
  const choices = WORLD_NAMES.map((name) =>
    button('plain', WORLDS[name].title, () => choose(name)),
  );

  function choose(name: WorldName): void {
    chosen = name;
    choices.forEach((choice, i) => (choice.ariaPressed = String(WORLD_NAMES[i] === name)));
    about.textContent = WORLDS[name].about;
    seed.disabled = dice.disabled = name === 'flat';
    opponents.disabled = name === 'flat' || game.isMechanism;
    const present = name === settings.world ? settings.seed : undefined;
    seed.value = name === 'flat' ? '' : String(present ?? DEFAULT_SEEDS[name]);
  }
  choose(chosen);

  const form = element('form', 'stack', element('div', 'row', ...choices), about);
  form.append(field('Seed', seed, dice), field('Opponents', opponents));
  form.append(element('button', 'plain primary', 'Drive there'));
  const { source } = game.page;
  const again = source.opened ? `, without ${source.file}, which you must open again` : '';
  form.append(element('p', '', `This opens the page afresh${again}. The replay starts again.`));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    load(game, chosen, seed.valueAsNumber, opponents.valueAsNumber);
  });
  return form;
}

function placeButtons(game: Game): HTMLElement[] {
  if (game.isRace) return [];
  const buttons = placesIn(game.page.world).map(({ name, spot }) =>
    button('plain', name, () => {
      game.command('place', spot);
      game.drawers.close();
    }),
  );
  return [element('h3', '', 'In this world, go to'), element('div', 'row', ...buttons)];
}

export function createDrawer(game: Game): Drawer {
  const body = element('div', 'stack', worldForm(game), ...placeButtons(game));
  return { title: 'World', body, stopsTime: true };
}
