// Everything that one press does. The keys, the gamepad, the toolbar and the help all read this.

import { ENGINE_NAMES } from '../sim/api.ts';
import { CAMERA_NAMES } from '../view/cameras/camera-rig.ts';
import type { Game } from './game.ts';

export interface Action {
  /** In capitals, as on the key. */
  readonly key: string;
  /** The gamepad's button. */
  readonly pad?: string;
  readonly name: string;
  readonly help: string;
  /** Whether it has a button on the toolbar, besides the one in the help. */
  readonly onToolbar?: boolean;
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

function viewActions(game: Game): Action[] {
  const { scene, panels } = game.page;
  const { rig } = scene;
  let outsideMode = 0;
  const useCamera = (mode: number): void => {
    rig.mode = mode;
    game.notices.flash(`Camera: ${CAMERA_NAMES[mode]}`);
  };
  return [
    {
      key: 'C',
      pad: 'X',
      name: 'Camera',
      help: 'Next camera',
      onToolbar: true,
      run: () => useCamera((rig.mode + 1) % CAMERA_NAMES.length),
    },
    {
      key: 'V',
      pad: 'B',
      name: 'Seat',
      help: 'Driver’s seat',
      state: () => rig.mode === DRIVERS_SEAT,
      run() {
        if (rig.mode === DRIVERS_SEAT) return useCamera(outsideMode);
        outsideMode = rig.mode;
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
      key: 'I',
      pad: 'Down',
      name: 'Panels',
      help: 'Instrument panels',
      state: () => game.hud,
      run() {
        game.hud = !game.hud;
        panels.setVisible(game.hud);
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

function carActions(game: Game): Action[] {
  return [
    {
      key: 'R',
      pad: 'Y',
      name: 'Reset',
      help: 'Back onto the track',
      onToolbar: true,
      run: () => game.command('recover'),
    },
    {
      key: 'O',
      pad: 'Up',
      name: 'Auto',
      help: 'Autopilot',
      onToolbar: true,
      state: () => game.snapshot.autopilot,
      run: () => game.command('setAutopilot', !game.snapshot.autopilot),
    },
    {
      key: 'E',
      name: 'Engine',
      help: 'Next physics engine',
      onToolbar: true,
      state: () => game.snapshot.engine,
      run: () => game.setEngine(after(ENGINE_NAMES, game.snapshot.engine)),
    },
  ];
}

function timeActions(game: Game): Action[] {
  const setPaused = (paused: boolean): void => {
    game.paused = paused;
    game.applyRate();
  };
  return [
    {
      key: 'T',
      pad: 'LB',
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
      pad: 'RB',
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
      onToolbar: true,
      state: () => game.paused,
      run: () => setPaused(!game.paused),
    },
    {
      key: 'H',
      pad: 'Back',
      name: 'Help',
      help: 'This help',
      onToolbar: true,
      state: () => game.helpOpen,
      run() {
        game.helpOpen = !game.helpOpen;
        game.applyRate();
      },
    },
  ];
}

export function createActions(game: Game): Action[] {
  return [...carActions(game), ...viewActions(game), ...timeActions(game)].map((action) => ({
    ...action,
    run() {
      action.run();
      game.redraw();
    },
  }));
}
