// All that a game needs to add a car. level.ts and loop.ts are the game as it was before.

import RAPIER from '@dimforge/rapier3d-compat';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { addCar } from 'wishbone-sim';
import { loadBuggy } from 'wishbone-sim/bundled';
import { drawBuggy, wear } from 'wishbone-sim/three';
import { scene, world } from './level.ts';
import { held, play } from './loop.ts';

const car = await addCar(await loadBuggy(), { rapier: RAPIER, world });
const truck = new URL('truck.glb', import.meta.url).href;
const look = location.search.includes('buggy')
  ? await drawBuggy(car.simulation)
  : wear(car.simulation, (await new GLTFLoader().loadAsync(truck)).scene);
scene.add(look.object);

play({
  beforeStep() {
    const steer = 0.6 * (held('ArrowLeft') - held('ArrowRight'));
    car.setInput({ throttle: held('ArrowUp'), brake: held('ArrowDown'), steer, assisted: true });
    car.step();
  },
  beforeDrawing(alpha) {
    const poses = car.poses(alpha);
    look.update(poses);
    return poses[0];
  },
});
