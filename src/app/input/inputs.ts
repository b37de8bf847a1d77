// Joins the keyboard, the gamepad, the touch controls and the mouse to the game.

import type { Shortcut } from '../actions.ts';
import type { Game } from '../game.ts';
import { connectedPad, GamepadReader } from './gamepad.ts';
import { NO_INTENT, type Intent } from './hand-driver.ts';
import { listenToKeyboard } from './keyboard.ts';
import { listenToPointer } from './orbit.ts';
import { createTouchControls } from './touch.ts';

/** Pixels of dragging a second that the right stick is worth. */
const LOOK_SPEED = 500;

/** For each control, the device that asks for most has it. */
function combine(intents: readonly Intent[]): Intent {
  const most = (name: keyof Intent): number =>
    intents.map((intent) => intent[name]).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  return {
    forward: most('forward'),
    back: most('back'),
    steer: most('steer'),
    handbrake: most('handbrake'),
  };
}

/** Returns the function that reads the gamepad; call it each frame with that frame's seconds. */
export function connectInputs(game: Game, actions: readonly Shortcut[]): (elapsed: number) => void {
  const intents = { keys: NO_INTENT, pad: NO_INTENT, touch: NO_INTENT };
  const report = (device: keyof typeof intents, intent: Intent): void => {
    if (JSON.stringify(intent) === JSON.stringify(intents[device])) return;
    intents[device] = intent;
    game.command('setIntent', combine(Object.values(intents)));
  };

  const usable = (): Shortcut[] => actions.filter((action) => action.applies?.() !== false);

  listenToKeyboard(
    (intent) => report('keys', intent),
    (name, repeat) => {
      if (name === 'ESCAPE' && !game.helpOpen) game.drawers.close();
      const action = usable().find(({ key }) => key === name);
      if (!repeat || action?.repeats) action?.run();
      return action !== undefined;
    },
  );
  listenToPointer(game.page.canvas, game);
  document.body.append(createTouchControls((intent) => report('touch', intent)));

  const gamepad = new GamepadReader();
  return (elapsed) => {
    const { intent, look, pressed } = gamepad.read(connectedPad());
    report('pad', intent);
    const [dx, dy] = look.map((part) => part * LOOK_SPEED * elapsed);
    if (dx !== 0 || dy !== 0) game.orbit(dx, dy);
    for (const name of pressed)
      usable()
        .find(({ pad }) => pad === name)
        ?.run();
  };
}
