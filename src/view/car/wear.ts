// Dresses a car in an artist's model. The model keeps its proportions: it is scaled to the car's
// wheelbase, and each of its wheels moves from its own place as the car's wheel does from its.

import { Box3, Group, Mesh, Vector3, type Object3D } from 'three';
import * as v from 'valibot';
import { compose, invert, toOuter, type Pose } from '../../math/pose.ts';
import { conjugate, multiply } from '../../math/quat.ts';
import { add, sub } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import { oneOf, optionsOf, readOptions } from '../../model/options.ts';
import { linkPoses } from '../../model/poses.ts';
import type { Simulation } from '../../sim/api.ts';
import type { Wheel } from '../../vehicle/vehicle.ts';
import type { CarDrawing } from './draw.ts';
import { place } from './place.ts';

/** rad about the model's y, which turns each direction to +x. */
const TURNS = { '+x': 0, '+z': Math.PI / 2, '-x': Math.PI, '-z': -Math.PI / 2 };

export interface WearOptions {
  /** Where the model's nose points; `+z` by default, as glTF lays down. Its y is up. */
  readonly forward?: keyof typeof TURNS;
  /** Matches the names of the wheels' nodes, or of groups of them. */
  readonly wheels?: RegExp;
}

const WHEEL_NAMES = /^(?!.*(steer|spare|arch)).*(wheel|tyre|tire)/i;

const OPTIONS = optionsOf({
  forward: v.optional(oneOf(Object.keys(TURNS) as (keyof typeof TURNS)[]), '+z'),
  wheels: v.optional(v.union([v.instance(RegExp), v.string()], 'a RegExp'), WHEEL_NAMES),
});

/** The most by which a wheel's length and height may differ, as a ratio. */
const ROUNDNESS = 1.3;

function meshesIn(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  object.traverse((node) => node instanceof Mesh && meshes.push(node));
  return meshes;
}

function boundsOf(meshes: readonly Mesh[]): Box3 {
  return meshes.reduce((box, mesh) => box.expandByObject(mesh, true), new Box3());
}

function centreOf(meshes: readonly Mesh[]): Vector3 {
  return boundsOf(meshes).getCenter(new Vector3());
}

function hubBounds(wheels: readonly Wheel[]): Box3 {
  return new Box3().setFromPoints(wheels.map(({ position }) => new Vector3(...position)));
}

function wheelMeshes(model: Object3D, pattern: RegExp | string): Mesh[] {
  const total = meshesIn(model).length;
  const found = new Set<Mesh>();
  const names: string[] = [];
  model.traverse((node) => {
    if (node.name) names.push(node.name);
    const meshes = node.name.search(pattern) < 0 ? [] : meshesIn(node);
    // A node with everything in it is the whole car, whatever it is called.
    if (meshes.length < total) for (const mesh of meshes) found.add(mesh);
  });
  if (found.size > 0) return [...found];
  const known = names.slice(0, 30).join(', ') || 'without names';
  throw new InputError(`no node's name matches ${pattern}; set \`wheels\`. The nodes are ${known}`);
}

/** The meshes of each of `wheels`, found by where they are among the others. */
function sortByWheel(meshes: readonly Mesh[], wheels: readonly Wheel[]): Mesh[][] {
  const hubs = hubBounds(wheels);
  const drawn = new Box3().setFromPoints(meshes.map((mesh) => centreOf([mesh])));
  const sorted = wheels.map((): Mesh[] => []);
  for (const mesh of meshes) {
    const share = drawn.getParameter(centreOf([mesh]), new Vector3());
    const gaps = wheels.map(({ position }) => {
      const hub = hubs.getParameter(new Vector3(...position), new Vector3());
      // Along an axis on which all wheels are level, a share is not a number.
      return Math.hypot(share.x - hub.x || 0, share.y - hub.y || 0);
    });
    sorted[gaps.indexOf(Math.min(...gaps))].push(mesh);
  }
  wheels.forEach(({ label }, i) => {
    if (sorted[i].length === 0) {
      throw new InputError(`the model has no separate mesh for the wheel ${label}`);
    }
    const { x, z } = boundsOf(sorted[i]).getSize(new Vector3());
    if (Math.max(x / z, z / x) <= ROUNDNESS) return;
    const names = sorted[i].map(({ name }) => name).join(', ');
    throw new InputError(
      `the wheel ${label} (${names}) is not round from the side; check \`forward\` and \`wheels\``,
    );
  });
  return sorted;
}

/** Scales and moves `body` so that its axles are the car's, and its wheels stand on z = 0. */
function fit(body: Object3D, sorted: readonly Mesh[][], wheels: readonly Wheel[]): void {
  const hubs = hubBounds(wheels);
  const drawn = new Box3().setFromPoints(sorted.map(centreOf));
  const axis = wheels.some(({ axle }) => axle > 0) ? 'x' : 'y';
  const scale = hubs.getSize(new Vector3())[axis] / drawn.getSize(new Vector3())[axis];
  const middle = drawn.getCenter(new Vector3()).setZ(boundsOf(sorted.flat()).min.z);
  body.scale.setScalar(scale);
  body.position.copy(hubs.getCenter(new Vector3()).setZ(0)).addScaledVector(middle, -scale);
  body.updateMatrixWorld(true);
}

/** Moves the meshes onto a pivot at their centre. By matrices, since a node may be sheared. */
function pivotOf(meshes: readonly Mesh[]): Group {
  const pivot = new Group();
  pivot.position.copy(centreOf(meshes));
  pivot.updateMatrix();
  for (const mesh of meshes) {
    mesh.matrix.copy(pivot.matrix).invert().multiply(mesh.matrixWorld);
    mesh.matrixAutoUpdate = false;
  }
  return pivot.add(...meshes);
}

/** `scene` is copied, so it can dress many cars. They share its geometry and materials. */
export function wear(
  { model, vehicle }: Pick<Simulation, 'model' | 'vehicle'>,
  scene: Object3D,
  options: WearOptions = {},
): CarDrawing {
  if (!scene?.isObject3D) throw new InputError("wear needs a three.js object: a glTF's `scene`");
  const { forward, wheels: pattern } = readOptions('wear', OPTIONS, options);
  const { wheels } = vehicle;
  if (wheels.length === 0) throw new InputError('wear needs a car with wheels', model.source);
  const body = new Group().add(scene.clone());
  body.rotateX(Math.PI / 2).rotateY(TURNS[forward]);
  body.updateMatrixWorld(true);
  const sorted = sortByWheel(wheelMeshes(body, pattern), wheels);
  fit(body, sorted, wheels);
  const pivots = sorted.map(pivotOf);
  const object = new Group().add(body, ...pivots);

  const frameOf = (poses: readonly Pose[]): Pose => compose(poses[0], vehicle.frame);
  const inVehicle = (poses: readonly Pose[]): Pose[] =>
    wheels.map(({ link }) => compose(invert(frameOf(poses)), poses[link]));
  const atRest = inVehicle(linkPoses(model.joints, model.nominal));
  const offsets = pivots.map(({ position }, i) => sub(position.toArray(), wheels[i].position));
  return {
    object,
    warnings: [],
    update(poses) {
      place(object, frameOf(poses));
      inVehicle(poses).forEach((pose, i) => {
        place(pivots[i], {
          position: add(toOuter(pose, wheels[i].centre), offsets[i]),
          quaternion: multiply(pose.quaternion, conjugate(atRest[i].quaternion)),
        });
      });
    },
    dispose: () => void object.removeFromParent(),
  };
}
