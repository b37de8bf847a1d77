// Messages under the toolbar: one that stands while a condition lasts, and one that fades.

import { button, element } from './dom.ts';

/** ms that a passing message stays: a minimum, and more for each character to read. */
const FLASH_TIME = 1200;
const READING_TIME = 60;

export interface Notice {
  readonly text: string;
  readonly tone: 'plain' | 'warning' | 'error';
  readonly offer?: { readonly label: string; run(): void };
}

export class Notices {
  readonly element = element('div', 'notices');
  private readonly text = element('span');
  private readonly offerButton = button('', '', () => this.notice?.offer?.run());
  private readonly standing = element('p', 'notice', this.text, this.offerButton);
  private readonly passing = element('p', 'notice');
  private notice?: Notice;
  private timer?: ReturnType<typeof setTimeout>;

  constructor() {
    this.element.role = 'status';
    this.standing.hidden = true;
    this.passing.hidden = true;
    this.element.append(this.standing, this.passing);
  }

  /** Cheap to call on every frame. */
  stand(notice: Notice | undefined): void {
    const shown = this.notice;
    if (notice?.text === shown?.text && notice?.offer?.label === shown?.offer?.label) return;
    this.notice = notice;
    this.standing.hidden = !notice;
    this.standing.dataset.tone = notice?.tone;
    this.text.textContent = notice?.text ?? '';
    this.offerButton.hidden = !notice?.offer;
    this.offerButton.textContent = notice?.offer?.label ?? '';
  }

  flash(text: string): void {
    this.passing.textContent = text;
    this.passing.hidden = false;
    clearTimeout(this.timer);
    const stay = FLASH_TIME + READING_TIME * text.length;
    this.timer = setTimeout(() => (this.passing.hidden = true), stay);
  }
}
