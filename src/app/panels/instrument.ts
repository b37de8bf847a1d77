// What all the panels share: their input, and small pieces of DOM.

import type { Telemetry } from '../../sim/api.ts';
import type { Readout } from './readout.ts';

export interface ShownPace {
  readonly engine: string;
  /** s of computing for one step. */
  readonly stepCost: number;
  /** Simulated seconds in each real one. */
  readonly realTimeFactor: number;
}

/** Everything that is shown, at one instant. */
export interface PanelReading {
  readonly telemetry: Telemetry;
  readonly readout: Readout;
  readonly pace: ShownPace;
}

export interface Instrument {
  readonly element: HTMLElement;
  paint(reading: PanelReading): void;
}

/** Strings among the children become text, never markup. */
export function tag(name: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Text that follows the reading. Scripts find it by its `data-value`. */
export function value(
  name: string,
  text: (reading: PanelReading) => string,
  style = '',
): Instrument {
  const element = tag('span', `hud-value ${style}`.trim());
  element.dataset.value = name;
  let shown = '';
  return {
    element,
    paint(reading) {
      const next = text(reading);
      if (next !== shown) element.textContent = next;
      shown = next;
    },
  };
}

/** A box round instruments and fixed content, which paints the instruments. */
export function group(className: string, ...parts: (Instrument | Node | string)[]): Instrument {
  const isInstrument = (part: (typeof parts)[number]): part is Instrument =>
    typeof part === 'object' && 'paint' in part;
  const instruments = parts.filter(isInstrument);
  const children = parts.map((part) => (isInstrument(part) ? part.element : part));
  return {
    element: tag('div', className, ...children),
    paint(reading) {
      for (const instrument of instruments) instrument.paint(reading);
    },
  };
}

export function label(text: string, unit?: string): HTMLElement {
  return tag('span', 'hud-label', text, ...(unit ? [' ', tag('i', '', unit)] : []));
}
