// The frame in which the larger tools open, one at a time.

import { button, element } from './dom.ts';

export interface Drawer {
  readonly title: string;
  readonly body: HTMLElement;
  /** Buttons that stay in view while the body scrolls. */
  readonly foot?: readonly Node[];
  /** Whether time stands still while it is open. */
  readonly stopsTime?: boolean;
  /** Called for every frame, with that frame's wall-clock s. */
  refresh?(elapsed: number): void;
  onClose?(): void;
}

export type DrawerName = 'world' | 'open' | 'joints' | 'tuning' | 'replay' | 'workshop';

export interface DrawerHost {
  create(name: DrawerName): Promise<Drawer>;
  /** Called when one has opened or closed. */
  onChange(): void;
}

export class Drawers {
  name?: DrawerName;
  present?: Drawer;
  private frame?: HTMLElement;
  private readonly host: DrawerHost;

  constructor(host: DrawerHost) {
    this.host = host;
  }

  async toggle(name: DrawerName): Promise<void> {
    if (this.name === name) return this.close();
    return this.show(name, await this.host.create(name));
  }

  show(name: DrawerName, drawer: Drawer): void {
    this.remove();
    const close = button('plain', 'Close', () => this.close());
    const frame = element(
      'aside',
      `drawer drawer-${name}`,
      element('header', '', element('h2', '', drawer.title), close),
      element('div', 'drawer-body', drawer.body),
    );
    if (drawer.foot) frame.append(element('footer', 'row', ...drawer.foot));
    frame.ariaLabel = drawer.title;
    [this.name, this.present, this.frame] = [name, drawer, frame];
    document.body.append(frame);
    document.body.dataset.drawer = name;
    this.host.onChange();
    drawer.refresh?.(0);
  }

  close(): void {
    if (!this.present) return;
    this.remove();
    this.host.onChange();
  }

  private remove(): void {
    this.present?.onClose?.();
    this.frame?.remove();
    this.name = this.present = this.frame = undefined;
    delete document.body.dataset.drawer;
  }
}
