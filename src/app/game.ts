// The state of the page while it is driven, and the drawing of each frame.

import type { EngineName } from '../sim/api.ts';
import type { Quality } from '../view/frame.ts';
import type { CarSource } from './car/source.ts';
import { replaceCar, type Page } from './load.ts';
import type { Pace, PhysicsCommands, Snapshot } from './physics/protocol.ts';
import { assistsIn, recallPreferences, storePreferences, type Preferences } from './preferences.ts';
import { bestLevel, cheaperLevel, FrameWatch } from './quality.ts';
import { Ghost, lapTimeAt } from './replay/ghost.ts';
import { Reel, type ReelFrame } from './replay/reel.ts';
import { onStoredElsewhere } from './storage.ts';
import { isSameTuning, recallTuning, storeTuning, TUNING_KEY, tuningText } from './tuning/kept.ts';
import { Drawers, type Drawer, type DrawerName } from './ui/drawers.ts';
import type { Notices } from './ui/notices.ts';

export class Game {
  readonly page: Page;
  readonly notices: Notices;
  readonly drawers: Drawers;
  readonly reel = new Reel();
  ghost: Ghost;
  preferences = recallPreferences();
  /** An instant of the past that is shown in place of the present. */
  replayed?: ReelFrame;
  /** Why a file was refused. It stays on show until a car loads or it is dismissed. */
  refusal?: string;
  /** Is given every snapshot. */
  listener?: (snapshot: Snapshot) => void;
  /** Whether links are coloured by load. */
  loads = false;
  paused: boolean;
  /** Simulated s for each wall-clock s, unless paused. */
  timeScale = 1;
  forces: boolean;
  hud: boolean;
  /** While the help is open, time stands still. */
  helpOpen = false;
  /** Present while the quality is still the page's to choose. */
  private frameWatch?: FrameWatch;
  /** Present while the physics and the picture may be of different cars. */
  private changing?: Promise<void>;
  /** Changes of tuning that the physics has yet to answer. */
  private retunings = 0;
  private shownPlacements = -1;
  private stale = true;

  constructor(
    page: Page,
    notices: Notices,
    createTool: (game: Game, name: DrawerName) => Promise<Drawer>,
  ) {
    const { settings, physics } = page;
    this.page = page;
    this.notices = notices;
    this.drawers = new Drawers({
      create: (name) => createTool(this, name),
      onChange: () => {
        if (this.drawers.present) this.helpOpen = false;
        this.applyRate();
        this.redraw();
      },
    });
    this.paused = settings.paused;
    this.forces = settings.forces;
    this.hud = settings.hud;
    page.panels.setVisible(this.hud);
    if (!settings.quality) this.frameWatch = new FrameWatch();
    this.ghost = new Ghost(page);
    this.command('setAssists', assistsIn(this.preferences));
    onStoredElsewhere(TUNING_KEY, () => {
      if (!this.isRace && !this.snapshot.watching) void this.retune(false);
    });
    physics.onSnapshot = (snapshot) => {
      page.take(snapshot);
      this.redraw();
      this.ghost.follow(snapshot);
      if (this.changing) return;
      this.reel.add(page.playback.newest, snapshot);
      this.listener?.(snapshot);
    };
  }

  readonly complain = (error: unknown): void => {
    this.refusal = error instanceof Error ? error.message : String(error);
  };

  get isMechanism(): boolean {
    return this.page.vehicle.wheels.length === 0;
  }

  get isRace(): boolean {
    return this.page.settings.opponents > 0;
  }

  get isRetuning(): boolean {
    return this.retunings > 0;
  }

  get snapshot(): Snapshot {
    return this.page.physics.snapshot;
  }

  get pace(): Pace {
    return this.page.physics.pace;
  }

  /** Simulated s for each wall-clock s that is asked of the physics now. */
  get rate(): number {
    const busy = this.helpOpen || this.drawers.present?.stopsTime || this.changing;
    return this.paused || busy || document.hidden ? 0 : this.timeScale;
  }

  /** Sends a command to the physics. A refusal is shown, and the game goes on. */
  command<Name extends keyof PhysicsCommands>(
    name: Name,
    ...given: Parameters<PhysicsCommands[Name]>
  ): void {
    this.page.physics.call(name, ...given).catch(({ message }) => this.notices.flash(message));
  }

  /** Call it after a change to anything that `rate` depends on. */
  applyRate(): void {
    this.command('setRate', this.rate);
  }

  prefer(change: Preferences): void {
    this.preferences = { ...this.preferences, ...change };
    storePreferences(change);
    this.command('setAssists', assistsIn(this.preferences));
  }

  /** Gives the car the tuning that is kept for it. If the change is this tab's `own`, a refusal undoes it. */
  async retune(own = true): Promise<void> {
    while (this.changing) await this.changing;
    const { page } = this;
    const { name } = page.model;
    const wanted = recallTuning(name);
    if (!this.isRetuning && isSameTuning(wanted, page.tuning)) return;
    this.retunings++;
    try {
      Object.assign(page, { tuning: await page.physics.call('tune', wanted) });
    } catch (error) {
      this.complain(error);
      if (own) storeTuning(name, page.tuning);
    }
    this.retunings--;
  }

  /** A car that is refused is complained of, and the old one stays. */
  async changeCar(source: CarSource): Promise<void> {
    while (this.changing) await this.changing;
    this.notices.flash(`Loading ${source.file}`);
    this.changing = replaceCar(this.page, source)
      .then(() => this.welcomeCar())
      .catch(this.complain)
      .finally(() => (this.changing = undefined));
    this.applyRate();
    await this.changing;
    this.applyRate();
  }

  private async welcomeCar(): Promise<void> {
    const { page } = this;
    const { model, vehicle, scene } = page;
    this.drawers.close();
    this.reel.clear();
    this.ghost.dispose();
    this.ghost = new Ghost(page);
    this.refusal = undefined;
    page.panels.setVisible(this.hud);
    scene.carView.showForces(this.forces);
    const doubts = model.warnings.length + vehicle.warnings.length + scene.carView.warnings.length;
    const advice = doubts > 0 ? ' The help (H) lists what was assumed or left out.' : '';
    const engine = page.engineNote ? `, ${page.engineNote}` : '';
    this.notices.flash(
      `Loaded ${page.source.file}${engine}.${advice} ${tuningText(model.name, page.tuning)}`.trim(),
    );
    if (this.isMechanism) await this.drawers.toggle('joints');
  }

  /** Only the exact engine knows the loads. */
  showLoads(on: boolean): void {
    if (on && this.snapshot.engine !== 'exact') this.setEngine('exact');
    this.loads = on;
    this.command('watchLoads', on);
  }

  setEngine(engine: EngineName): void {
    if (this.loads && engine !== 'exact' && !this.isRace) this.showLoads(false);
    // A refusal takes this notice's place.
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
    if (this.changing || this.drawers.name === 'workshop') return;
    if (this.rate === 0 && !this.stale) return;
    this.stale = false;
    const { playback, scene, panels } = this.page;
    const { snapshot, pace } = this;
    if (this.frameWatch?.provesSlow(elapsed)) this.drawLess();
    const rate = this.rate > 0 && pace.lagging ? pace.realTimeFactor : this.rate;
    const present = playback.advance(elapsed, snapshot.failure ? 0 : rate);
    const { frame, readout, placements, engine } = this.replayed ?? { ...snapshot, frame: present };
    if (placements !== this.shownPlacements) scene.rig.snap();
    this.shownPlacements = placements;
    const lapTime = lapTimeAt(frame, this.replayed ?? snapshot);
    this.ghost.show(this.preferences.ghostHidden || this.isRace ? undefined : lapTime, frame);
    scene.update(frame);
    scene.render(frame);
    panels.update(frame, this.ghost.withBest(readout), { ...pace, engine });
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
