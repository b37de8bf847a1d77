// Labelled controls for the drawers.

import { element } from './dom.ts';

/** After the pointer has used a control, the keys drive the car again. */
function returnKeys(input: HTMLInputElement): void {
  input.addEventListener('pointerup', () => setTimeout(() => input.blur()));
}

export interface SliderOptions {
  readonly name: string;
  readonly range: readonly [number, number];
  /** A 200th of the range by default. */
  readonly step?: number;
  text(value: number): string;
  onInput(value: number): void;
}

export interface Slider {
  readonly element: HTMLElement;
  /** Moves it to `value`, if one is given, and writes its text again. */
  show(value?: number): void;
}

export function slider({ name, range: [min, max], step, text, onInput }: SliderOptions): Slider {
  const input = element('input');
  Object.assign(input, { type: 'range', min, max, step: step ?? (max - min) / 200 });
  input.ariaLabel = name;
  const output = element('b');
  const show = (value?: number): void => {
    if (value !== undefined) input.valueAsNumber = value;
    const next = text(value ?? input.valueAsNumber);
    if (next !== output.textContent) output.textContent = next;
  };
  input.addEventListener('input', () => {
    show();
    onInput(input.valueAsNumber);
  });
  returnKeys(input);
  return { element: element('label', 'slider', element('span', '', name), input, output), show };
}

export interface Checkbox {
  readonly element: HTMLElement;
  set(on: boolean): void;
}

export function checkbox(name: string, onChange: (on: boolean) => void): Checkbox {
  const input = element('input');
  input.type = 'checkbox';
  input.addEventListener('change', () => onChange(input.checked));
  input.addEventListener('click', ({ detail }) => detail > 0 && input.blur());
  return { element: element('label', 'check', input, name), set: (on) => (input.checked = on) };
}
