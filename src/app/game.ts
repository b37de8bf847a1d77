// The state of the page while it is driven, and the drawing of each frame.

import type { EngineName } from '../sim/api.ts';
import type { Quality } from '../view/frame.ts';
import type { Page } from './load.ts';
import type { Commands, Pace, Snapshot } from './physics/protocol.ts';
import { bestLevel, cheaperLevel, FrameWatch } from './quality.ts';
import type { Notices } from './ui/notices.ts';

export class Game {
  readonly page: Page;
  readonly notices: Notices;
  paused: boolean;
  /** Simulated s for each wall-clock s, unless paused. */
  timeScale = 1;
  forces: boolean;
  hud: boolean;
  /** While the help is open, time stands still. */
  helpOpen = false;
  /** Present while the quality is still the page's to choose. */
  private frameWatch?: FrameWatch;
  private shownPlacements = -1;
  private stale = true;

  constructor(page: Page, notices: Notices) {
    const { settings, physics } = page;
    this.page = page;
    this.notices = notices;
    this.paused = settings.paused;
    this.forces = settings.forces;
    this.hud = settings.hud;
    page.panels.setVisible(this.hud);
    if (!settings.quality) this.frameWatch = new FrameWatch();
    physics.onSnapshot = (snapshot) => {
      page.playback.add(snapshot);
      this.redraw();
    };
  }

  get snapshot(): Snapshot {
    return this.page.physics.snapshot;
  }

  get pace(): Pace {
    return this.page.physics.pace;
  }

  /** Simulated s for each wall-clock s that is asked of the physics now. */
  get rate(): number {
    return this.paused || this.helpOpen || document.hidden ? 0 : this.timeScale;
  }

  /** Sends a command to the physics. A refusal is shown, and the game goes on. */
  command<Name extends keyof Commands>(name: Name, ...given: Parameters<Commands[Name]>): void {
    this.page.physics.call(name, ...given).catch(({ message }) => this.notices.flash(message));
  }

  /** Call it after a change to anything that `rate` depends on. */
  applyRate(): void {
    this.command('setRate', this.rate);
  }

  setEngine(engine: EngineName): void {
    this.notices.flash(`Engine: ${engine}`);
    this.command('setEngine', engine);
  }

  setQuality(quality: Quality): void {
    this.frameWatch = undefined;
    this.page.scene.setLevel(bestLevel(quality));
    this.redraw();
  }

  orbit(dx: number, dy: number): void {
    this.page.scene.rig.orbit(dx, dy);
    this.redraw();
  }

  zoom(factor: number): void {
    this.page.scene.rig.zoom(factor);
    this.redraw();
  }

  /** A picture that stands still is not drawn again until this is called. */
  redraw(): void {
    this.stale = true;
  }

  /** Draws the frame that comes `elapsed` wall-clock s after the last. */
  draw(elapsed: number): void {
    if (this.rate === 0 && !this.stale) return;
    this.stale = false;
    const { playback, scene, panels } = this.page;
    const { snapshot, pace } = this;
    if (this.frameWatch?.provesSlow(elapsed)) this.drawLess();
    const rate = this.rate > 0 && pace.lagging ? pace.realTimeFactor : this.rate;
    const frame = playback.advance(elapsed, snapshot.failure ? 0 : rate);
    if (snapshot.placements !== this.shownPlacements) scene.rig.snap();
    this.shownPlacements = snapshot.placements;
    scene.update(frame);
    scene.render(frame);
    panels.update(frame, snapshot.readout, { ...pace, engine: snapshot.engine });
  }

  private drawLess(): void {
    const { scene, canvas } = this.page;
    const next = cheaperLevel(scene.level, canvas.width * canvas.height);
    if (!next) return;
    if (next.quality !== scene.level.quality) {
      this.notices.flash('Drawing was slow, so the quality is now light. L changes it back.');
    }
    scene.setLevel(next);
  }
}
