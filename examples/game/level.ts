// An ordinary three.js and Rapier level, with y up. It knows nothing of Wishbone.

import RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';

await RAPIER.init();
export const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });

const SKY = '#b9d8ee';
export const scene = new THREE.Scene();
scene.background = new THREE.Color(SKY);
scene.fog = new THREE.Fog(SKY, 40, 160);
export const sun = new THREE.DirectionalLight('#fff3dd', 2.4);
sun.castShadow = true;
sun.shadow.mapSize.set(2048, 2048);
sun.shadow.normalBias = 0.03;
Object.assign(sun.shadow.camera, { left: -18, right: 18, top: 18, bottom: -18 });
scene.add(sun, sun.target, new THREE.HemisphereLight('#dcecff', '#8a7f6a', 1.6));

type Triple = [x: number, y: number, z: number];

interface Block {
  readonly mesh: THREE.Mesh<THREE.BoxGeometry, THREE.MeshStandardMaterial>;
  readonly collider: RAPIER.Collider;
}

/** `tilt` is rad about z. With a `mass` in kg it is loose. */
function block(color: string, size: Triple, at: Triple, { tilt = 0, mass = 0 } = {}): Block {
  const material = new THREE.MeshStandardMaterial({ color });
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
  mesh.rotateZ(tilt).position.set(...at);
  scene.add(mesh);
  const kind = mass > 0 ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
  const body = world.createRigidBody(kind.setTranslation(...at).setRotation(mesh.quaternion));
  const shape = RAPIER.ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2).setMass(mass);
  return { mesh, collider: world.createCollider(shape, body) };
}

const KERB = 0.15;
const SLOPE = THREE.MathUtils.degToRad(20);

block('#7fa35c', [400, 2, 400], [0, -1, 0]);
block('#9b9c9e', [60, KERB, 16], [36, KERB / 2, 0]);
block('#c2a477', [40, 1, 24], [66.7, 6.4, 0], { tilt: SLOPE });

export const crates = [3, 2, 1].flatMap((count, level) =>
  Array.from({ length: count }, (_, i) => {
    const at: Triple = [18, KERB + 0.35 + 0.7 * level, 0.75 * (i - (count - 1) / 2)];
    return block(i % 2 ? '#b9793a' : '#d39a52', [0.7, 0.7, 0.7], at, { mass: 8 });
  }),
);

/** A sensor between two posts. It turns green once something kinematic, the car, has been in it. */
export const gate = block('#ffd23c', [0.3, 3, 15], [32, 1.7, 0]);
gate.collider.setSensor(true);
Object.assign(gate.mesh.material, { transparent: true, opacity: 0.3 });
for (const z of [-7.7, 7.7]) block('#e8e8e8', [0.4, 3.4, 0.4], [32, 1.7, z]);

export function stepLevel(): void {
  world.step();
  world.intersectionPairsWith(gate.collider, (other) => {
    if (other.parent()?.isKinematic()) gate.mesh.material.color.set('#00ff66');
  });
  for (const { mesh, collider } of crates) {
    mesh.position.copy(collider.translation());
    mesh.quaternion.copy(collider.rotation());
  }
}
