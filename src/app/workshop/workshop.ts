// The workshop: move a hardpoint, see the linkage and its curves follow, then drive or save the car.

import type { AxleName } from '../../design/car.ts';
import { axlesOf } from '../../design/design.ts';
import type { Game } from '../game.ts';
import { assistsIn } from '../preferences.ts';
import { onStoredElsewhere, storageTrouble, whyUnkept } from '../storage.ts';
import { button, element } from '../ui/dom.ts';
import type { Drawer } from '../ui/drawers.ts';
import { keptNote } from '../ui/kept-note.ts';
import { createBench, type PointEditor } from './bench.ts';
import { BUGGY_FILE, fetchBuggy, replaceWork } from './open-sheet.ts';
import { carOf, saveCar, saveSheet } from './products.ts';
import { createReading } from './reading.ts';
import { Work, WORK_KEY } from './work.ts';
// oxlint-disable-next-line import/no-unassigned-import -- The bundler gathers style sheets so.
import './workshop.css';

/** The browser's own undo knows only of typing, so it is kept from running. */
function listenForUndo(travel: (forward: boolean) => void, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !['Z', 'Y'].includes(letter)) return;
    event.preventDefault();
    travel(letter === 'Y' || event.shiftKey);
  };
  const onMenu = (event: InputEvent): void => {
    if (!event.inputType.startsWith('history')) return;
    event.preventDefault();
    travel(event.inputType === 'historyRedo');
  };
  addEventListener('keydown', onKey, { signal });
  addEventListener('beforeinput', onMenu, { signal });
}

export function workshopDrawer(game: Game, work: Work, firstAxle?: AxleName): Drawer {
  const axles = axlesOf(work.design);
  const holder = element('div', 'bench-holder');
  const message = element('span', 'fault');
  message.role = 'alert';
  let [axle] = axles;
  let bench: PointEditor;
  let complainedOf = work.design;
  let noticed: string | undefined;

  /** A button that says beside the others why its job could not be done. */
  const action = (label: string, job: () => unknown, className = 'plain'): HTMLButtonElement =>
    button(className, label, async () => {
      message.textContent = '';
      try {
        await job();
      } catch (error) {
        message.textContent = (error as Error).message;
        complainedOf = work.design;
      }
    });
  const reopen = (next: Work): void =>
    game.drawers.show('workshop', workshopDrawer(game, next, axle));

  function showAxle(name: AxleName): void {
    axle = name;
    bench = createBench(work, axle);
    holder.replaceChildren(bench.element);
    tabs.forEach((tab, i) => (tab.ariaPressed = String(axles[i] === axle)));
  }

  /** Shows the axle and the point that `change` has moved. */
  function travel(change: () => void): void {
    bench.endTyping();
    const { values } = work.design;
    change();
    const moved = Object.keys(values)
      .filter((key) => String(values[key]) !== String(work.design.values[key]))
      .map((key) => key.split('.'))
      .filter(([, kind]) => kind === 'points');
    const [own, , point] = moved.find(([name]) => name === axle) ?? moved[0] ?? [axle];
    if (own !== axle) showAxle(own as AxleName);
    if (point) bench.choose(point);
  }

  async function drive(): Promise<void> {
    const arrive = work.setOut();
    game.refusal = undefined;
    await game.changeCar(carOf(work.design));
    if (game.refusal) throw new Error(game.refusal);
    arrive();
  }

  const tabs = axles.map((name) =>
    action(name === 'front' ? 'Front' : 'Rear', () => showAxle(name)),
  );
  showAxle(axles.find((name) => name === firstAxle) ?? axles[0]);
  const step = (forward: boolean): void => travel(() => (forward ? work.redo() : work.undo()));
  const [undo, redo] = [action('Undo', () => step(false)), action('Redo', () => step(true))];
  const undoAll = action('Undo all', () => travel(() => work.undoAll()));
  [undo.title, redo.title] = ['Ctrl+Z', 'Ctrl+Shift+Z'];
  undoAll.title = 'Back to the dashed design';
  const buggy = action('Open the buggy', async () => reopen(await replaceWork(await fetchBuggy())));
  buggy.hidden = work.opened.file === BUGGY_FILE && !work.driven;
  const hint = element(
    'p',
    '',
    'Drag a point, or type its place. Dashes show the previous design.',
  );
  const kept = keptNote(WORK_KEY, () => work.movedPoints > 0);

  const closing = new AbortController();
  listenForUndo(step, closing.signal);
  const stopListening = onStoredElsewhere(WORK_KEY, () => reopen(Work.recall() ?? work));
  const isNewSheet = work.opened.file !== BUGGY_FILE && !work.canUndo && !work.canRedo;
  const top = element('div', 'row', ...tabs, hint, buggy);
  return {
    title: `Workshop: ${work.design.values.name ?? work.design.file}`,
    body: element('div', 'workshop', top, createReading(work.opened, isNewSheet), holder),
    foot: [
      action('Drive it', drive, 'plain primary'),
      action('Save the sheet', () => saveSheet(work.design)),
      action('Save the car', () => saveCar(work.design, assistsIn(game.preferences))),
      undo,
      redo,
      undoAll,
      kept.element,
      message,
    ],
    stopsTime: true,
    refresh() {
      bench.refresh();
      kept.refresh();
      if (complainedOf !== work.design) message.textContent = '';
      // The workshop covers the page's own notices.
      const notice = game.refusal ?? (whyUnkept(WORK_KEY) ? undefined : storageTrouble());
      if (notice !== noticed && notice) [message.textContent, complainedOf] = [notice, work.design];
      noticed = notice;
      [undo.disabled, redo.disabled] = [!work.canUndo, !work.canRedo];
      undoAll.disabled = !work.canUndoAll;
    },
    onClose() {
      closing.abort();
      stopListening();
    },
  };
}

export async function createDrawer(game: Game): Promise<Drawer> {
  return workshopDrawer(game, Work.recall() ?? (await replaceWork(await fetchBuggy())));
}
