// Everything that one press does. The keys, the gamepad, the toolbar and the help all read this.

import { ENGINE_NAMES } from '../sim/api.ts';
import { CAMERA_NAMES } from '../view/cameras/camera-rig.ts';
import type { Game } from './game.ts';
import type { DrawerName } from './ui/drawers.ts';

export interface Shortcut {
  /** In capitals, as on the key. */
  readonly key: string;
  /** The gamepad's button. */
  readonly pad?: string;
  readonly name: string;
  readonly help: string;
  /** Where it has a button, besides the one in the help: at the top, or at the bottom. */
  readonly bar?: 'toolbar' | 'shelf';
  /** Whether the help lists it with the driving controls. */
  readonly driving?: boolean;
  /** False while it makes no sense, as a gear does for a mechanism. */
  applies?(): boolean;
  /** Whether holding the key does it again and again. */
  readonly repeats?: boolean;
  /** On or off, or the present choice. */
  state?(): boolean | string;
  run(): void;
}

const TIME_SCALES = [1, 1 / 4, 1 / 10];
const DRIVERS_SEAT = 4;

function after<T>(choices: readonly T[], present: T): T {
  return choices[(choices.indexOf(present) + 1) % choices.length];
}

function viewActions(game: Game): Shortcut[] {
  const { scene } = game.page;
  let outsideMode = 0;
  const useCamera = (mode: number): void => {
    scene.rig.mode = mode;
    game.notices.flash(`Camera: ${CAMERA_NAMES[mode]}`);
  };
  return [
    {
      key: 'C',
      pad: 'X',
      name: 'Camera',
      help: 'Next camera',
      bar: 'toolbar',
      run: () => useCamera((scene.rig.mode + 1) % CAMERA_NAMES.length),
    },
    {
      key: 'V',
      pad: 'B',
      name: 'Seat',
      help: 'Driver’s seat',
      state: () => scene.rig.mode === DRIVERS_SEAT,
      run() {
        if (scene.rig.mode === DRIVERS_SEAT) return useCamera(outsideMode);
        outsideMode = scene.rig.mode;
        return useCamera(DRIVERS_SEAT);
      },
    },
    {
      key: 'F',
      pad: 'Left',
      name: 'Forces',
      help: 'Force arrows at the tyres',
      state: () => game.forces,
      run() {
        game.forces = !game.forces;
        scene.carView.showForces(game.forces);
      },
    },
    {
      key: 'K',
      name: 'Loads',
      help: 'Colour the links by their loads',
      bar: 'shelf',
      state: () => game.loads,
      run: () => game.showLoads(!game.loads),
    },
    {
      key: 'J',
      name: 'Ghost',
      help: 'The ghost of your best lap',
      applies: () => game.page.world.track !== undefined && !game.isMechanism && !game.isRace,
      state: () => !game.preferences.ghostHidden,
      run() {
        game.prefer({ ghostHidden: !game.preferences.ghostHidden });
        game.notices.flash(`Ghost: ${game.preferences.ghostHidden ? 'off' : 'on'}`);
      },
    },
    {
      key: 'M',
      name: 'Mute',
      help: 'Sound off and on',
      bar: 'shelf',
      state: () => game.preferences.muted === true,
      run: () => game.prefer({ muted: !game.preferences.muted }),
    },
    {
      key: 'I',
      pad: 'Down',
      name: 'Panels',
      help: 'Instrument panels',
      state: () => game.hud,
      run() {
        game.hud = !game.hud;
        game.page.panels.setVisible(game.hud);
      },
    },
    {
      key: 'L',
      name: 'Quality',
      help: 'Full or light drawing',
      state: () => scene.level.quality,
      run() {
        game.setQuality(after(['full', 'light'], scene.level.quality));
        game.notices.flash(`Quality: ${scene.level.quality}`);
      },
    },
  ];
}

function carActions(game: Game): Shortcut[] {
  return [
    {
      key: 'R',
      pad: 'Y',
      name: 'Reset',
      help: 'Back onto the track',
      driving: true,
      bar: 'toolbar',
      run: () => game.command('recover'),
    },
    {
      key: '1',
      name: 'Restart',
      help: game.isRace ? 'Every car back to the grid' : 'Back to the start',
      driving: true,
      bar: game.isRace ? 'toolbar' : undefined,
      run: () => game.command('restart'),
    },
    {
      key: 'O',
      pad: 'Up',
      name: 'Auto',
      help: 'Autopilot',
      driving: true,
      applies: () => !game.isMechanism,
      bar: 'toolbar',
      state: () => game.snapshot.autopilot,
      run: () => game.command('setAutopilot', !game.snapshot.autopilot),
    },
    {
      key: 'E',
      name: 'Engine',
      help: 'Next physics engine',
      bar: game.isRace ? undefined : 'toolbar',
      state: () => game.snapshot.engine,
      run: () => game.setEngine(after(ENGINE_NAMES, game.snapshot.engine)),
    },
  ];
}

function gearActions(game: Game): Shortcut[] {
  const applies = (): boolean => (game.page.vehicle.driveline?.gearbox.ratios.length ?? 0) > 1;
  const actions: Shortcut[] = [
    { key: 'X', pad: 'RB', name: 'Up', help: 'Shift up', run: () => game.command('shift', 1) },
    { key: 'Z', pad: 'LB', name: 'Down', help: 'Shift down', run: () => game.command('shift', -1) },
    {
      key: 'G',
      pad: 'LS',
      name: 'Manual',
      help: 'Manual or automatic gears',
      state: () => game.snapshot.manual,
      run() {
        game.notices.flash(`Gears: ${game.snapshot.manual ? 'automatic' : 'manual (X and Z)'}`);
        game.command('setManual', !game.snapshot.manual);
      },
    },
  ];
  return actions.map((action) => ({ ...action, applies, driving: true }));
}

function drawerActions(game: Game): Shortcut[] {
  const opener = (drawer: DrawerName, key: string, name: string, help: string): Shortcut => ({
    key,
    name,
    help,
    bar: 'shelf',
    state: () => game.drawers.name === drawer,
    run: () => void game.drawers.toggle(drawer).catch(game.complain),
  });
  return [
    opener('world', 'Q', 'World', 'Choose the world and the opponents'),
    opener('open', 'N', 'Open', 'Open a car or a sheet'),
    { ...opener('tuning', 'U', 'Tune', 'Assists and tuning'), applies: () => !game.isMechanism },
    { ...opener('joints', 'U', 'Joints', 'Hold the joints'), applies: () => game.isMechanism },
    opener('workshop', 'B', 'Workshop', 'Move the hardpoints'),
    opener('replay', 'Y', 'Replay', 'Replay, recording and logs'),
  ];
}

function timeActions(game: Game): Shortcut[] {
  const setPaused = (paused: boolean): void => {
    game.paused = paused;
    game.applyRate();
  };
  return [
    {
      key: 'T',
      pad: 'Right',
      name: 'Slow',
      help: 'Slow motion, in two stages',
      state: () => game.timeScale < 1,
      run() {
        game.timeScale = after(TIME_SCALES, game.timeScale);
        game.applyRate();
      },
    },
    {
      key: '.',
      name: 'Step',
      help: 'One step of a millisecond',
      repeats: true,
      run() {
        if (!game.paused) setPaused(true);
        game.command('advance', [1]);
      },
    },
    {
      key: 'P',
      pad: 'Start',
      name: 'Pause',
      help: 'Pause',
      bar: 'toolbar',
      state: () => game.paused,
      run: () => setPaused(!game.paused),
    },
    {
      key: 'H',
      pad: 'Back',
      name: 'Help',
      help: 'This help',
      bar: 'toolbar',
      state: () => game.helpOpen,
      run() {
        game.helpOpen = !game.helpOpen;
        game.applyRate();
      },
    },
  ];
}

export function createActions(game: Game): Shortcut[] {
  const groups = [gearActions, drawerActions, carActions, viewActions, timeActions];
  return groups
    .flatMap((group) => group(game))
    .map((action) => ({
      ...action,
      run() {
        action.run();
        game.redraw();
      },
    }));
}
