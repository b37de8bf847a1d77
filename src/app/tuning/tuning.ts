// The drawer of assists and tuning. A change is kept at once, and reaches the car as it drives.

import { ASSIST_NAMES } from '../../model/power-settings.ts';
import type { Game } from '../game.ts';
import { ASSIST_TITLES } from '../panels/assists.ts';
import { assistsIn, isAssisting } from '../preferences.ts';
import { ask } from '../ui/ask.ts';
import { button, element } from '../ui/dom.ts';
import { download } from '../ui/download.ts';
import type { Drawer } from '../ui/drawers.ts';
import { checkbox, slider } from '../ui/fields.ts';
import { keptNote } from '../ui/kept-note.ts';
import { recallTuning, storeTuning, TUNING_KEY, type TunedFigures } from './kept.ts';
import { scaleOf } from './knob.ts';
import { knobsOf } from './knobs.ts';

/** ms for which a slider must rest before the car is rebuilt. */
const SETTLE_TIME = 150;

export function createDrawer(game: Game): Drawer {
  const { page } = game;
  const { model, vehicle, physics } = page;
  /** Present while a slider has moved and the car has not followed. */
  let timer: ReturnType<typeof setTimeout> | undefined;
  let applying = Promise.resolve();
  let shown: TunedFigures | undefined;

  function apply(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    applying = game.retune().then(() => (shown = undefined));
    return applying;
  }

  const switches = ASSIST_NAMES.map((name) => {
    const box = checkbox(ASSIST_TITLES[name][1], (on) => game.prefer({ [name]: on }));
    box.set(isAssisting(name, game.preferences, vehicle));
    return box.element;
  });
  if (game.isRace) {
    const note = element('p', '', 'Every car has your tuning, which cannot change during a race.');
    return {
      title: 'Assists',
      body: element('div', 'stack', element('div', 'row', ...switches), note),
    };
  }

  const knobs = knobsOf(model, vehicle);
  const sliders = knobs.map((knob) => {
    const { name, value } = knob;
    const scale = scaleOf(knob, page.tuning[name]);
    const made = slider({
      ...scale,
      name: name[0].toUpperCase() + name.slice(1),
      onInput(tuned) {
        storeTuning(model.name, { ...recallTuning(model.name), [name]: tuned });
        clearTimeout(timer);
        timer = setTimeout(apply, SETTLE_TIME);
      },
    });
    made.element.title = `The file has ${scale.text(value)}`;
    return made;
  });
  const rows = knobs.flatMap(({ group }, i) => {
    const heading = group === knobs[i - 1]?.group ? [] : [element('h3', '', group)];
    return [...heading, sliders[i].element];
  });

  async function save(): Promise<void> {
    await (timer === undefined ? applying : apply());
    const text = await physics.call('urdfText', assistsIn(game.preferences));
    download(`${model.name}-tuned`, '.urdf', text);
    game.notices.flash(
      page.source.designed
        ? 'The workshop’s “Save the car” gives this car with its meshes.'
        : 'Put it beside the car’s own URDF, where it finds the meshes.',
    );
  }

  async function discard(): Promise<void> {
    const names = Object.keys(recallTuning(model.name));
    if (names.length === 0) return;
    const text = `You have tuned ${names.join(', ')}.`;
    const question = {
      title: 'Discard the tuning?',
      text,
      keep: 'Keep it',
      others: ['Discard it'],
    };
    if ((await ask(question)) === question.keep) return;
    storeTuning(model.name, {});
    await apply();
  }

  const kept = keptNote(TUNING_KEY, () => Object.keys(page.tuning).length > 0);
  return {
    title: 'Tuning',
    body: element('div', 'stack', element('div', 'row', ...switches), ...rows),
    foot: [
      button('plain primary', 'Save as URDF', () => void save().catch(game.complain)),
      button('plain', 'Back to the file’s', () => void discard()),
      kept.element,
    ],
    refresh() {
      kept.refresh();
      if (timer !== undefined || game.isRetuning || shown === page.tuning) return;
      shown = page.tuning;
      knobs.forEach(({ name, value }, i) => {
        sliders[i].show(page.tuning[name] ?? value);
        sliders[i].element.classList.toggle('changed', name in page.tuning);
      });
    },
  };
}
