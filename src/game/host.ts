// Which of a game's colliders a car meets, and how the game sees the car.

import type RAPIER from '@dimforge/rapier3d-compat';
import { halfExtents } from '../engine/bounds.ts';
import { collidersOf } from '../engine/colliders.ts';
import { describeCollider } from '../engine/rapier/colliders.ts';
import { invert, toOuter } from '../math/pose.ts';
import { distance, length, type Vec3 } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';
import { designOf } from '../sim/design.ts';
import type { Host } from './frame.ts';

/** A dynamic body of at least this share of the car's mass is driven on; a lighter one is pushed. */
const BEARING_SHARE = 0.25;

/** The bodies that stand for cars in games' worlds. */
const carBodies = new WeakSet<RAPIER.RigidBody>();

/** Rapier's rule: each must be a member of a group that the other accepts. */
function groupsMeet(a: number, b: number): boolean {
  return ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;
}

/** A body with the chassis' colliders, for the game's sensors and queries. It exerts no force. */
export function createCarBody(
  { rapier, world }: Pick<Host, 'rapier' | 'world'>,
  model: Model,
  groups: number,
): RAPIER.RigidBody {
  const body = world.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased());
  for (const part of collidersOf(designOf(model).mechanism.model, []).filter(
    (collider) => collider.body === 0,
  )) {
    const description = describeCollider(rapier, part.shape, groups, part.origin)
      .setSolverGroups(0)
      .setActiveCollisionTypes(rapier.ActiveCollisionTypes.ALL);
    world.createCollider(description, body);
  }
  carBodies.add(body);
  return body;
}

/** m from the vehicle frame's origin, which holds every wheel and collider at rest. */
export function radiusOf(model: Model): number {
  const { vehicle, mechanism } = designOf(model);
  const { joints, nominal } = mechanism.model;
  const poses = linkPoses(joints, { ...nominal, base: invert(vehicle.frame) });
  const reaches = collidersOf(mechanism.model, []).map(
    ({ body, origin, shape }) =>
      length(toOuter(poses[body], origin.position)) + length(halfExtents(shape)),
  );
  const tyres = vehicle.wheels.map(({ position, tyre }) => length(position) + 2 * tyre.radius);
  return Math.max(...reaches, ...tyres);
}

/** `mass` is the car's, kg. */
export function createFilters(
  own: RAPIER.RigidBody,
  groups: number,
  mass: number,
): Pick<Host, 'meets' | 'bears'> {
  return {
    meets(collider): boolean {
      const body = collider.parent();
      if (body === own || collider.isSensor() || !collider.isEnabled()) return false;
      if (body && !body.isEnabled()) return false;
      const solid = (body && carBodies.has(body)) || collider.solverGroups() !== 0;
      return solid && groupsMeet(groups, collider.collisionGroups());
    },
    bears(collider): boolean {
      const body = collider.parent();
      if (!body) return true;
      return body.isDynamic() ? body.mass() >= BEARING_SHARE * mass : !carBodies.has(body);
    },
  };
}

/** Those that the car meets within about `reach` of a point, as of the game's last step. */
export function collidersNear(host: Host, centre: Vec3, reach: number): RAPIER.Collider[] {
  const found: RAPIER.Collider[] = [];
  const extents = { x: reach, y: reach, z: reach };
  host.world.collidersWithAabbIntersectingAabb(
    host.frame.vectorOut(centre),
    extents,
    (collider) => {
      found.push(collider);
      return true;
    },
  );
  return found.filter(host.meets).toSorted((a, b) => a.handle - b.handle);
}

/** The same, slowly, but with those that have been added since that step. */
export function searchCollidersNear(host: Host, centre: Vec3, reach: number): RAPIER.Collider[] {
  const { world, frame, meets } = host;
  return world.colliders.getAll().filter((collider) => {
    const nearest = meets(collider) && collider.projectPoint(frame.vectorOut(centre), true);
    return nearest && distance(frame.vectorIn(nearest.point), centre) < reach;
  });
}
