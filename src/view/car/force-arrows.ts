// The ground's force on each tyre, in three parts: load, along the wheel, and across it.

import {
  Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  MeshBasicMaterial,
  Object3D,
  Vector3,
  type BufferGeometry,
} from 'three';
import { rotate } from '../../math/quat.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { addScaled, cross, dot, normalize, scale, UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Frame } from '../frame.ts';

/** Forward, sideways and upward. They differ in lightness as well as in hue. */
const COLOURS = ['#ff3d6e', '#ffe14a', '#35c8ff'];
/** Sizes over the wheelbase. An average wheel's static load is drawn `STATIC_LENGTH` long. */
const STATIC_LENGTH = 0.36;
const SHAFT_RADIUS = 0.007;
const HEAD_RADIUS = 0.02;
const HEAD_LENGTH = 0.055;
/** Landings would otherwise reach out of the picture. */
const LONGEST = 1.5;

const ARROW_AXIS = new Vector3(0, 1, 0);

export interface ForceArrows {
  readonly object: Group;
  update(frame: Frame): void;
}

export function createForceArrows(vehicle: Vehicle): ForceArrows {
  const size = Math.max(vehicle.wheelbase, vehicle.track);
  const metresPerNewton = (STATIC_LENGTH * size * vehicle.wheels.length) / (vehicle.mass * GRAVITY);
  // They start inside the tyres, so they are drawn over everything.
  const material = new MeshBasicMaterial({
    depthTest: false,
    transparent: true,
    toneMapped: false,
  });

  function instances(geometry: BufferGeometry): InstancedMesh {
    const count = COLOURS.length * vehicle.wheels.length;
    const mesh = new InstancedMesh(geometry.translate(0, 0.5, 0), material, count);
    for (let i = 0; i < count; i++) mesh.setColorAt(i, new Color(COLOURS[i % COLOURS.length]));
    mesh.frustumCulled = false;
    mesh.renderOrder = 100;
    return mesh;
  }
  const shafts = instances(new CylinderGeometry(1, 1, 1, 8));
  const heads = instances(new ConeGeometry(1, 1, 12));
  const part = new Object3D();

  function setArrow(index: number, from: Vec3, axis: Vec3, force: number): void {
    const direction = scale(axis, force < 0 ? -1 : 1);
    const length = Math.min(Math.abs(force) * metresPerNewton, LONGEST * size);
    // A short arrow shrinks as a whole, down to nothing.
    const girth = Math.min(size, length / HEAD_LENGTH / 2);
    const shaft = length - HEAD_LENGTH * girth;
    const put = (mesh: InstancedMesh, start: number, radius: number, height: number): void => {
      part.position.fromArray(addScaled(from, direction, start));
      part.scale.set(radius, height, radius);
      part.updateMatrix();
      mesh.setMatrixAt(index, part.matrix);
      mesh.instanceMatrix.needsUpdate = true;
    };
    part.quaternion.setFromUnitVectors(ARROW_AXIS, new Vector3(...direction));
    put(shafts, 0, SHAFT_RADIUS * girth, shaft);
    put(heads, shaft, HEAD_RADIUS * girth, HEAD_LENGTH * girth);
  }

  return {
    object: new Group().add(shafts, heads),
    update({ links, telemetry }) {
      const up = rotate(telemetry.pose.quaternion, UNIT_Z);
      vehicle.wheels.forEach((wheel, i) => {
        const { force, contactPoint } = telemetry.wheels[i];
        const forward = normalize(cross(rotate(links[wheel.link].quaternion, wheel.axis), up));
        [forward, cross(up, forward), up].forEach((axis, k) => {
          setArrow(COLOURS.length * i + k, contactPoint, axis, dot(force, axis));
        });
      });
    },
  };
}
