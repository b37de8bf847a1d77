// Opening a car or a sheet of hardpoints from the user's own disk. Nothing is uploaded.

import { InputError } from '../../model/errors.ts';
import type { Game } from '../game.ts';
import { button, element } from '../ui/dom.ts';
import type { Drawer } from '../ui/drawers.ts';
import { readContents, robotsIn, versionOf, type Contents } from './dropped.ts';

const SHEET = /\.([ct]sv|txt|xlsx|json)$/i;

/** A lone file with the name of the car that is being driven keeps that car's meshes. */
async function drive(game: Game, file: string, files: Contents): Promise<void> {
  const { source, model } = game.page;
  const urdfText = files.size === 1 ? versionOf(model.name, file, files.get(file)!) : undefined;
  const version = { ...source, urdfText, file: source.inFolder ? source.file : file };
  const car = urdfText === undefined ? { file, files, inFolder: true } : version;
  await game.changeCar({ ...car, opened: true, designed: false });
}

function chooser(game: Game, robots: readonly string[], contents: Contents): Drawer {
  const choices = robots.map((path) =>
    button('plain choice', path, () => void drive(game, path, contents).catch(game.complain)),
  );
  return { title: 'Which of these?', body: element('div', 'stack', ...choices) };
}

export async function openFiles(
  game: Game,
  files: readonly File[],
  entries?: readonly FileSystemEntry[],
): Promise<void> {
  const contents = await readContents(files, entries);
  const robots = robotsIn(contents);
  const sheets = new Map([...contents].filter(([path]) => SHEET.test(path)));
  if (robots.length === 1) await drive(game, robots[0], contents);
  else if (robots.length > 1) game.drawers.show('open', chooser(game, robots, contents));
  else if (sheets.size > 0) {
    const { openDesign, replaceWork } = await import('../workshop/open-sheet.ts');
    const { workshopDrawer } = await import('../workshop/workshop.ts');
    const design = await openDesign(sheets);
    if (!design) return;
    const work = await replaceWork(design);
    game.refusal = undefined;
    game.drawers.show('workshop', workshopDrawer(game, work));
  } else {
    throw new InputError('Give a .urdf or .xacro file, its folder, or one sheet of hardpoints.');
  }
}

export function createDrawer(game: Game): Drawer {
  const picker = (label: string, folder: boolean): HTMLElement[] => {
    const input = element('input');
    Object.assign(input, { type: 'file', multiple: true, webkitdirectory: folder, hidden: true });
    input.addEventListener('change', () => {
      openFiles(game, [...input.files!]).catch(game.complain);
      input.value = '';
    });
    return [button('plain', label, () => input.click()), input];
  };
  const about =
    'Drop a URDF or xacro file anywhere on the page, or its whole folder if it has meshes or ' +
    'includes. A sheet of hardpoints opens in the workshop; give its damper tables with it. ' +
    'Nothing leaves this machine.';
  const buttons = element('div', 'row', ...picker('Files…', false), ...picker('Folder…', true));
  return { title: 'Open', body: element('div', 'stack', element('p', '', about), buttons) };
}
