// What is drawn where a file gives nothing to draw.

import {
  BoxGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Mesh,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
  type Material,
  type Object3D,
} from 'three';
import { addScaled, distance, lerp, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Geometry, Model } from '../../model/model.ts';
import type { Vehicle, Wheel } from '../../vehicle/vehicle.ts';
import { findLandmarks } from '../cameras/landmarks.ts';
import { plainMaterial, USUAL_COLOURS } from './materials.ts';
import { place } from './place.ts';

const ROUND_SIDES = 24;
/** A stick's radius over the wheelbase. */
const STICK_SHARE = 0.007;

/** A URDF primitive. Round ones run along z. */
export function primitive(geometry: Geometry): BufferGeometry | undefined {
  if (geometry.type === 'mesh') return undefined;
  if (geometry.type === 'box') return new BoxGeometry(...geometry.size);
  const { radius } = geometry;
  if (geometry.type === 'sphere') return new SphereGeometry(radius, ROUND_SIDES, ROUND_SIDES / 2);
  const upright =
    geometry.type === 'capsule'
      ? new CapsuleGeometry(radius, geometry.length, 6, ROUND_SIDES)
      : new CylinderGeometry(radius, radius, geometry.length, ROUND_SIDES);
  return upright.rotateX(Math.PI / 2);
}

function rod(from: Vec3, to: Vec3, radius: number, material: Material): Mesh {
  const mesh = new Mesh(
    primitive({ type: 'cylinder', radius, length: distance(from, to) }),
    material,
  );
  mesh.position.fromArray(lerp(from, to, 0.5));
  mesh.lookAt(new Vector3(...to));
  return mesh;
}

/** A hub with a bar across it, about z, which shows that a wheel that is a bare cylinder turns. */
export function hub(radius: number, width: number): Mesh[] {
  const disc = primitive({ type: 'cylinder', radius: 0.58 * radius, length: 1.04 * width });
  const bar = new BoxGeometry(1.1 * radius, 0.16 * radius, 1.08 * width);
  return [
    new Mesh(disc, plainMaterial(USUAL_COLOURS.metal)),
    new Mesh(bar, plainMaterial(USUAL_COLOURS.body)),
  ];
}

/** The points, in a link's frame, at which other links hang on it or close on it. */
function attachments(model: Model, link: number): Vec3[] {
  const joints = model.joints.filter((joint) => joint.parent === link);
  return [
    ...joints.map((joint) => joint.origin.position),
    ...model.closures.filter(({ link1 }) => link1 === link).map(({ anchor1 }) => anchor1),
    ...model.closures.filter(({ link2 }) => link2 === link).map(({ anchor2 }) => anchor2),
  ];
}

/**
 * Returns a function that draws a link without visuals: as its tyre if it is a wheel, else as its
 * collision shapes, else as sticks from its own joint to the others.
 */
export function standInMaker(model: Model, vehicle: Vehicle): (link: number) => Object3D[] {
  const body = plainMaterial(USUAL_COLOURS.body);
  const metal = plainMaterial(USUAL_COLOURS.metal);
  const rubber = plainMaterial(USUAL_COLOURS.rubber);
  const stickRadius =
    STICK_SHARE *
    (Math.max(vehicle.wheelbase, vehicle.track) || 2 * findLandmarks(model, vehicle).size);

  function tyre({ centre, axis, tyre: { radius, width } }: Wheel): Object3D[] {
    const [from, to] = [-width / 2, width / 2].map((reach) => addScaled(centre, axis, reach));
    return [rod(from, to, radius, rubber).add(...hub(radius, width))];
  }

  return (link) => {
    const wheel = vehicle.wheels.find((candidate) => candidate.link === link);
    if (wheel) return tyre(wheel);
    const shapes = model.links[link].collisions.flatMap(({ origin, geometry }) => {
      const solid = primitive(geometry);
      if (!solid) return [];
      const mesh = new Mesh(solid, body);
      place(mesh, origin);
      return [mesh];
    });
    if (shapes.length > 0) return shapes;
    const joined = attachments(model, link);
    // A link that carries nothing is still seen, out to its centre of mass.
    const ends = (joined.length > 0 ? joined : [model.links[link].com]).filter(
      (end) => distance(ZERO, end) > stickRadius,
    );
    return ends.map((end) => rod(ZERO, end, stickRadius, metal));
  };
}
