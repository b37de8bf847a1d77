// The buttons that save what the replay shows.

import type { LogFormat } from '../../log/log.ts';
import type { Game } from '../game.ts';
import { lapTime } from '../panels/format.ts';
import type { Stint } from '../physics/tape.ts';
import { button, element } from '../ui/dom.ts';
import { download } from '../ui/download.ts';

export interface Savers {
  readonly foot: readonly HTMLElement[];
  /** Chooses the stint that holds this time (s). */
  follow?(time: number): void;
}

type Save = (label: HTMLElement) => Promise<void>;

/** One saves at a time. */
function saveButtons(game: Game, saves: Readonly<Record<string, Save>>): HTMLElement[] {
  const buttons = Object.entries(saves).map(([name, save]) => {
    const made = button('plain', name, async () => {
      for (const each of buttons) each.disabled = true;
      await save(made).catch(game.complain);
      for (const each of buttons) each.disabled = false;
      made.textContent = name;
    });
    return made;
  });
  return buttons;
}

/** A race has no recording, so its log is written from the replay's pictures. */
export function raceSavers(game: Game): Savers {
  const { model, vehicle } = game.page;
  const [first, last] = game.reel.range;
  const saveLog = (format: LogFormat) => async (): Promise<void> => {
    const { startLog } = await import('../../log/log.ts');
    const frames = game.reel.frames();
    let [frame] = frames;
    const pieces: Uint8Array[] = [];
    const subject = { telemetry: () => frame.telemetry, linkPoses: () => [...frame.links] };
    const log = await startLog({ model, vehicle, ...subject }, format, (one) => pieces.push(one));
    for (frame of frames) await log.sample();
    await log.close();
    download(model.name, `.${format}`, new Blob(pieces as BlobPart[]));
  };
  const status = element('span', '', `Save your car’s last ${lapTime(last - first)} as`);
  const saves = { 'CSV log': saveLog('csv'), 'MCAP log': saveLog('mcap') };
  return { foot: [status, ...saveButtons(game, saves)] };
}

/** `show` is given the time (s) at which a stint begins, when the user chooses it. */
export function stintSavers(
  game: Game,
  stints: readonly Stint[],
  show: (time: number) => void,
): Savers {
  const { physics } = game.page;
  const lengthOf = ({ from, to }: Stint): string => lapTime(to - from);
  const choice = element('select');
  choice.ariaLabel = 'Stint';
  choice.title = 'A stint ends when the car, its tuning or the engine changes';
  stints.forEach((stint, i) => {
    choice.add(
      new Option(`stint ${i + 1} of ${stints.length}: ${lengthOf(stint)}, ${stint.engine}`),
    );
  });
  choice.selectedIndex = stints.length - 1;
  choice.addEventListener('change', () => {
    const chosen = choice.selectedIndex;
    show(stints[chosen].from);
    // It may be older than the pictures.
    choice.selectedIndex = chosen;
    choice.blur();
  });

  // The stint is taken at the click, and the file comes even if the drawer is closed meanwhile.
  const saveLog = (format: LogFormat) => async (label: HTMLElement) => {
    const { id, car } = stints[choice.selectedIndex];
    const job = await physics.call('startLog', { stint: id, format });
    for (;;) {
      const { share, file } = await physics.call('continueLog', job);
      if (file) return download(car, `.${format}`, new Blob([...file] as BlobPart[]));
      label.textContent = `${Math.round(100 * share)} %`;
    }
  };
  const buttons = saveButtons(game, {
    async Recording() {
      const { id, car } = stints[choice.selectedIndex];
      download(car, '.rec', await physics.call('recording', id));
    },
    'CSV log': saveLog('csv'),
    'MCAP log': saveLog('mcap'),
  });
  const what = stints.length > 1 ? choice : `the last ${lengthOf(stints[0])}`;
  return {
    foot: [element('span', '', 'Save ', what, ' as'), ...buttons],
    follow(time) {
      const index = stints.findLastIndex(({ from }) => from < time);
      choice.selectedIndex = Math.max(0, index);
    },
  };
}
