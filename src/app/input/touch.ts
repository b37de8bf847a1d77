// Controls for the thumbs: a steering slider on the left and pedals on the right.

import { clamp } from '../../math/scalar.ts';
import { element } from '../ui/dom.ts';
import { NO_INTENT, type Intent } from './hand-driver.ts';

/** The share of the slider's half width at which the steering reaches its lock. */
const SLIDER_REACH = 0.75;

/** Calls `report` as one finger lands on `target` and moves, and with nothing when it lifts. */
function followFinger(target: HTMLElement, report: (event?: PointerEvent) => void): void {
  let finger: number | undefined;
  const release = (): void => {
    finger = undefined;
    target.classList.remove('held');
    report();
  };
  target.addEventListener('pointerdown', (event) => {
    finger = event.pointerId;
    target.setPointerCapture(finger);
    target.classList.add('held');
    report(event);
  });
  target.addEventListener('pointermove', (event) => {
    if (event.pointerId === finger) report(event);
  });
  target.addEventListener('lostpointercapture', (event) => {
    if (event.pointerId === finger) release();
  });
  addEventListener('blur', release);
}

/** They show, through `body.touch`, on a touch screen or from the first touch. */
export function createTouchControls(onIntent: (intent: Intent) => void): HTMLElement {
  let intent = NO_INTENT;
  const change = (part: Partial<Intent>): void => {
    intent = { ...intent, ...part };
    onIntent(intent);
  };

  const slider = element('div', 'touch-steer', '‹', element('span', 'touch-knob'), '›');
  followFinger(slider, (event) => {
    const { left, width } = slider.getBoundingClientRect();
    const offset = event ? (left + width / 2 - event.clientX) / (width / 2) : 0;
    const steer = clamp(offset / SLIDER_REACH, -1, 1);
    slider.style.setProperty('--steer', String(steer));
    change({ steer });
  });

  const pedal = (name: keyof Intent, label: string): HTMLElement => {
    const made = element('div', `touch-pedal touch-${name}`, label);
    followFinger(made, (event) => change({ [name]: event ? 1 : 0 }));
    return made;
  };
  const pedals = [pedal('handbrake', 'Hand'), pedal('back', 'Brake'), pedal('forward', 'Go')];
  const controls = element(
    'div',
    'touch-controls',
    slider,
    element('div', 'touch-pedals', ...pedals),
  );
  controls.addEventListener('contextmenu', (event) => event.preventDefault());

  document.body.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
  addEventListener('pointerdown', ({ pointerType }) => {
    if (pointerType === 'touch') document.body.classList.add('touch');
  });
  return controls;
}
