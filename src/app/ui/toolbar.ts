import type { Shortcut } from '../actions.ts';
import { button, element, type Widget } from './dom.ts';

/** A button that does the action, and shows its key and its state. */
export function actionButton(action: Shortcut): Widget {
  const made = button('action', '', action.run);
  const label = element('span', '', action.name);
  made.append(element('kbd', '', action.key), label);
  made.title = action.help;
  let shown: boolean | string | undefined;
  return {
    element: made,
    refresh() {
      const hidden = action.applies?.() === false;
      if (made.hidden !== hidden) made.hidden = hidden;
      const state = action.state?.();
      if (state === shown) return;
      shown = state;
      if (typeof state === 'string') label.textContent = state;
      else made.ariaPressed = String(state);
    },
  };
}

export function createToolbar(actions: readonly Shortcut[], bar: 'toolbar' | 'shelf'): Widget {
  const buttons = actions.filter((action) => action.bar === bar).map(actionButton);
  return {
    element: element('nav', bar, ...buttons.map((one) => one.element)),
    refresh: () => buttons.forEach((one) => one.refresh()),
  };
}
