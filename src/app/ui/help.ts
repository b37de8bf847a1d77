// The list of controls. Each action in it is a button too, which is how a finger reaches them all.

import type { Shortcut } from '../actions.ts';
import type { Game } from '../game.ts';
import { button, element, type Widget } from './dom.ts';
import { actionButton } from './toolbar.ts';

const DRIVING: [keys: string[], help: string, pad: string][] = [
  [['↑', 'W'], 'Accelerate; brakes while rolling backwards', 'RT'],
  [['↓', 'S'], 'Brake; reverses once stopped', 'LT'],
  [['←', '→', 'A', 'D'], 'Steer', 'Left stick'],
  [['Space'], 'Handbrake', 'A'],
  [['Drag'], 'Orbit the camera', 'Right stick'],
  [['Wheel'], 'Zoom, or pinch', ''],
];

function row(control: Node[], help: string, pad = ''): HTMLElement {
  const cells = [element('th', '', ...control), element('td', '', help)];
  return element('tr', '', ...cells, element('td', 'help-pad', pad));
}

function table(title: string, rows: HTMLElement[]): HTMLElement {
  const heading = element('th', '', title);
  heading.colSpan = 2;
  const head = element('tr', '', heading, element('th', 'help-pad', 'Gamepad'));
  return element('table', '', element('thead', '', head), element('tbody', '', ...rows));
}

export function createHelp(game: Game, actions: readonly Shortcut[]): Widget {
  const close = (): void => {
    game.helpOpen = false;
    game.applyRate();
  };
  const keyCaps = (keys: string[]): Node[] => keys.map((key) => element('kbd', '', key));
  const driving = DRIVING.map(([keys, help, pad]) => row(keyCaps(keys), help, pad));
  const buttons = actions.map(actionButton);
  const others = actions.map(({ help, pad }, i) => row([buttons[i].element], help, pad));
  const rowsOf = (driver: boolean): HTMLElement[] =>
    others.filter((_, i) => (actions[i].driving === true) === driver);
  const about =
    'Springs are blue at full droop and green at ride height, then yellow, orange and red at ' +
    'the bump stop. Touching any driving control takes over from the autopilot.';

  const notes = element('details');
  const listWarnings = (): void => {
    const { model, vehicle, scene } = game.page;
    const warnings = [...model.warnings, ...vehicle.warnings, ...scene.carView.warnings];
    notes.replaceChildren(
      element('summary', '', `What was assumed or left out of this car (${warnings.length})`),
      element('ul', '', ...warnings.map((warning) => element('li', '', warning))),
    );
    notes.hidden = warnings.length === 0;
  };

  const credits = element('a', '', 'Credits and licences');
  credits.href = 'credits.txt';
  credits.target = '_blank';

  const sheet = element(
    'section',
    '',
    element('header', '', element('h2', '', 'Controls'), button('action', 'Close', close)),
    element(
      'div',
      '',
      table('Driving', [...driving, ...rowsOf(true)]),
      element('p', '', about),
      notes,
      element('p', '', credits),
    ),
    table('Everything else', rowsOf(false)),
  );
  const dialog = element('dialog', 'help', sheet);
  dialog.ariaLabel = 'Controls';
  // The sheet takes the focus, so that Space does not press the first button.
  sheet.tabIndex = -1;
  sheet.autofocus = true;
  dialog.addEventListener('cancel', close);
  dialog.addEventListener('click', ({ target }) => {
    if (target === dialog) close();
  });
  return {
    element: dialog,
    refresh() {
      if (game.helpOpen && !dialog.open) {
        listWarnings();
        dialog.showModal();
      }
      if (!game.helpOpen && dialog.open) dialog.close();
      if (game.helpOpen) buttons.forEach((one) => one.refresh());
    },
  };
}
