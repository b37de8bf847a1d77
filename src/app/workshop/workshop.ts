// The workshop: move a hardpoint, see the linkage and its curves follow, then drive or save the car.

import type { AxleName } from '../../design/car.ts';
import { axlesOf, type Design } from '../../design/design.ts';
import { readSheet } from '../../sheets/read-sheet.ts';
import { fetchBytes } from '../car/served.ts';
import type { Game } from '../game.ts';
import { button, element } from '../ui/dom.ts';
import type { Drawer } from '../ui/drawers.ts';
import { createBench, type Bench, type Work } from './bench.ts';
import { carOf, saveCar, saveSheet } from './products.ts';
// oxlint-disable-next-line import/no-unassigned-import -- The bundler gathers style sheets so.
import './workshop.css';

/** It outlasts the drawer, so that the user can drive and come back. */
let present: Work | undefined;

function drawerFor(game: Game, work: Work): Drawer {
  const axles = axlesOf(work.design);
  const holder = element('div', 'bench-holder');
  const message = element('span', 'fault');
  let bench: Bench;

  /** Runs a button's job, and says beside the buttons why it could not be done. */
  const guarded = (job: () => unknown) => async (): Promise<void> => {
    message.textContent = '';
    try {
      await job();
    } catch (error) {
      message.textContent = (error as Error).message;
    }
  };

  function showAxle(axle: AxleName): void {
    bench = createBench(work, axle);
    holder.replaceChildren(bench.element);
    tabs.forEach((tab, i) => (tab.ariaPressed = String(axles[i] === axle)));
  }

  async function drive(): Promise<void> {
    const { design } = work;
    game.refusal = undefined;
    await game.changeCar(carOf(design));
    if (game.refusal) throw new Error(game.refusal);
    work.before = design;
  }

  const tabs = axles.map((axle) =>
    button(
      'plain',
      axle === 'front' ? 'Front' : 'Rear',
      guarded(() => showAxle(axle)),
    ),
  );
  showAxle(axles[0]);
  const hint = element(
    'p',
    '',
    'Drag a point, or type its place. Dashes show the previous design.',
  );
  return {
    title: `Workshop: ${work.design.values.name ?? work.design.file}`,
    body: element('div', 'workshop', element('div', 'row', ...tabs, hint), holder),
    foot: [
      button('plain primary', 'Drive it', guarded(drive)),
      button(
        'plain',
        'Save the sheet',
        guarded(() => saveSheet(work.design)),
      ),
      button(
        'plain',
        'Save the car',
        guarded(() => saveCar(work.design)),
      ),
      button('plain', 'Undo all', () => (work.design = work.before)),
      message,
    ],
    stopsTime: true,
    refresh: () => bench.refresh(),
  };
}

/** Throws an `InputError` for a sheet that cannot be read, and the present work then stays. */
export function workshopOf(game: Game, file: string, bytes: Uint8Array): Drawer {
  const design: Design = readSheet(bytes, file);
  const work = { design, before: design };
  const drawer = drawerFor(game, work);
  present = work;
  return drawer;
}

export async function createDrawer(game: Game): Promise<Drawer> {
  if (present) return drawerFor(game, present);
  return workshopOf(game, 'design.json', await fetchBytes('design.json'));
}
