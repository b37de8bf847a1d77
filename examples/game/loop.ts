// An ordinary game loop: keys, fixed steps at 60 Hz, and a camera that follows the player.

import * as THREE from 'three';
import { crates, gate, scene, stepLevel, sun, world } from './level.ts';

export interface Player {
  beforeStep(): void;
  /** `alpha` is how far the picture is between the last two steps. Returns what to look at. */
  beforeDrawing(alpha: number): { position: readonly number[]; quaternion: readonly number[] };
}

const keys = new Set<string>();
addEventListener('keydown', ({ key }) => keys.add(key));
addEventListener('keyup', ({ key }) => keys.delete(key));
addEventListener('blur', () => keys.clear());

export function held(key: string): number {
  return keys.has(key) ? 1 : 0;
}

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 300);
document.body.append(renderer.domElement);

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

function draw({ position, quaternion }: ReturnType<Player['beforeDrawing']>): void {
  const target = new THREE.Vector3().fromArray(position);
  const turn = new THREE.Quaternion().fromArray([...quaternion]);
  const ahead = new THREE.Vector3(1, 0, 0).applyQuaternion(turn);
  const behind = new THREE.Vector3(-6.5, 2.6, 3.2);
  behind.applyAxisAngle(camera.up, Math.atan2(-ahead.z, ahead.x));
  camera.position.copy(target).add(behind);
  camera.lookAt(ahead.multiplyScalar(2).add(target));
  sun.target.position.copy(target);
  sun.position.set(-12, 25, -10).add(target);
  renderer.render(scene, camera);
}

export function play(player: Player): void {
  scene.traverse((object) => {
    object.castShadow = object.receiveShadow = object !== gate.mesh;
  });
  let owed = 0;
  function advance(seconds: number): ReturnType<Player['beforeDrawing']> {
    for (owed += seconds; owed >= world.timestep; owed -= world.timestep) {
      player.beforeStep();
      stepLevel();
    }
    return player.beforeDrawing(owed / world.timestep);
  }

  // With ?manual, a test moves time on itself.
  if (location.search.includes('manual')) {
    Object.assign(window, { game: { advance, draw, crates, gate } });
    return;
  }
  let last: number | undefined;
  renderer.setAnimationLoop((now) => {
    draw(advance(Math.min((now - (last ?? now)) / 1000, 0.1)));
    last = now;
  });
}
