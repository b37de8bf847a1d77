// A gamepad with the browser's standard mapping. Buttons are named as on an Xbox pad.

import type { Intent } from './hand-driver.ts';

const BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'.split(' ');

/** Of a stick's or a trigger's travel, which a worn pad does not return from. */
const STICK_DEAD_ZONE = 0.12;
const TRIGGER_DEAD_ZONE = 0.04;
/** Above 1, the steering is finer near the centre. */
const STEERING_CURVE = 1.5;

type Pad = Pick<Gamepad, 'axes' | 'buttons'>;

interface PadReading {
  readonly intent: Intent;
  /** The right stick, from -1 to 1: to the right, and down. */
  readonly look: readonly [number, number];
  /** The buttons that have gone down since the last reading. */
  readonly pressed: readonly string[];
}

function beyond(deadZone: number, value = 0): number {
  const size = Math.abs(value) - deadZone;
  return size > 0 ? (Math.sign(value) * size) / (1 - deadZone) : 0;
}

export class GamepadReader {
  private held: string[] = [];

  /** With no pad, nothing is asked for. */
  read({ axes, buttons }: Pad = { axes: [], buttons: [] }): PadReading {
    const pull = (name: string): number =>
      beyond(TRIGGER_DEAD_ZONE, buttons[BUTTONS.indexOf(name)]?.value);
    const stick = (axis: number): number => beyond(STICK_DEAD_ZONE, axes[axis]);
    const held = BUTTONS.filter((_, index) => buttons[index]?.pressed);
    const pressed = held.filter((name) => !this.held.includes(name));
    this.held = held;
    const steer = Math.abs(stick(0)) ** STEERING_CURVE * (stick(0) > 0 ? -1 : 1);
    const intent = { forward: pull('RT'), back: pull('LT'), steer, handbrake: pull('A') };
    return { intent, look: [stick(2), stick(3)], pressed };
  }
}

/** Other mappings are left alone: a wheel's pedals at rest could read as full throttle. */
export function connectedPad(): Pad | undefined {
  if (!document.hasFocus()) return undefined;
  // The function is absent where the page is not served securely.
  return navigator.getGamepads?.().find((pad) => pad?.mapping === 'standard') ?? undefined;
}
