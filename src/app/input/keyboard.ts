import type { Intent } from './hand-driver.ts';

/** By `KeyboardEvent.code`, a key's place, so that W A S D keep their shape on any layout. */
const DRIVING_KEYS = {
  forward: ['ArrowUp', 'KeyW'],
  back: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  handbrake: ['Space'],
};
const DRIVING_CODES = new Set(Object.values(DRIVING_KEYS).flat());

function intentOfKeys(held: ReadonlySet<string>): Intent {
  const amount = (codes: string[]): number => Number(codes.some((code) => held.has(code)));
  return {
    forward: amount(DRIVING_KEYS.forward),
    back: amount(DRIVING_KEYS.back),
    steer: amount(DRIVING_KEYS.left) - amount(DRIVING_KEYS.right),
    handbrake: amount(DRIVING_KEYS.handbrake),
  };
}

/** The letter on the key, in capitals; on a layout that is not Latin, the letter of its place. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (/^[ -~]+$/.test(key)) return key.toUpperCase();
  return code === 'Period' ? '.' : code.replace(/^Key/, '');
}

/** Whether the control that has the focus needs this key for itself. */
function isForField({ code, target }: KeyboardEvent): boolean {
  if (target instanceof HTMLButtonElement) return code === 'Space';
  if (target instanceof HTMLSelectElement) return code === 'Space' || code.startsWith('Arrow');
  if (!(target instanceof HTMLInputElement) || code === 'Escape') return false;
  return ['number', 'text'].includes(target.type) || code === 'Space' || code.startsWith('Arrow');
}

/** `onKey` is given every key that does not drive, and returns whether it had a use for it. */
export function listenToKeyboard(
  onIntent: (intent: Intent) => void,
  onKey: (name: string, repeat: boolean) => boolean,
): void {
  const held = new Set<string>();
  const releaseAll = (): void => {
    held.clear();
    onIntent(intentOfKeys(held));
  };

  addEventListener('keydown', (event) => {
    // macOS reports no key as released while Command is down.
    if (event.metaKey) releaseAll();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (isForField(event)) return;
    if (DRIVING_CODES.has(event.code)) {
      event.preventDefault();
      held.add(event.code);
      onIntent(intentOfKeys(held));
    } else if (onKey(nameOf(event), event.repeat)) event.preventDefault();
  });
  addEventListener('keyup', ({ code }) => {
    if (held.delete(code)) onIntent(intentOfKeys(held));
  });
  addEventListener('blur', releaseAll);
  document.addEventListener('visibilitychange', releaseAll);
}
