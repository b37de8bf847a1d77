// The larger tools. Each one's code is fetched when its drawer is first opened.

import type { Game } from './game.ts';
import type { Drawer, DrawerName } from './ui/drawers.ts';

const MODULES = {
  world: () => import('./ui/world.ts'),
  open: () => import('./car/open.ts'),
  joints: () => import('./car/joints.ts'),
  tuning: () => import('./tuning/tuning.ts'),
  replay: () => import('./replay/replay.ts'),
  workshop: () => import('./workshop/workshop.ts'),
};

export async function createTool(game: Game, name: DrawerName): Promise<Drawer> {
  return (await MODULES[name]()).createDrawer(game);
}
