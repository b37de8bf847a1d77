import type RAPIER from '@dimforge/rapier3d-compat';
import { IDENTITY, type Pose } from '../../math/pose.ts';
import { fromAxisAngle, multiply } from '../../math/quat.ts';
import { UNIT_X } from '../../math/vec3.ts';
import type { SolidShape } from '../../world/obstacles.ts';
import type { Collider } from '../colliders.ts';
import { toRotation, type Rapier } from './library.ts';

const BODY = 1;
const WHEEL = 2;
const GROUND = 4;
const SOLID = 8;
const PROP = 16;

/** Rapier's collision groups: what each kind of collider is, and what it hits. */
export const GROUPS = {
  body: (BODY << 16) | GROUND | SOLID | PROP,
  wheel: (WHEEL << 16) | SOLID | PROP,
  ground: (GROUND << 16) | BODY | PROP,
  solid: (SOLID << 16) | BODY | WHEEL | PROP,
  prop: (PROP << 16) | BODY | WHEEL | GROUND | SOLID | PROP,
} as const;

/** Between any two colliders. Tyres on the ground have their own. */
export const FRICTION = 0.6;

/** Of a wheel on a solid or a prop: low, since it stands for rolling. The collider does not spin. */
export const WHEEL_FRICTION = 0.15;

/** Rapier's round shapes and height fields stand along y; ours along z. */
export const Y_TO_Z = fromAxisAngle(UNIT_X, Math.PI / 2);

function bareCollider(rapier: Rapier, shape: SolidShape): RAPIER.ColliderDesc {
  const { ColliderDesc } = rapier;
  switch (shape.type) {
    case 'box':
      return ColliderDesc.cuboid(shape.size[0] / 2, shape.size[1] / 2, shape.size[2] / 2);
    case 'sphere':
      return ColliderDesc.ball(shape.radius);
    case 'hull':
      // The hull is only computed when the collider is made, so this is never null.
      return ColliderDesc.convexHull(new Float32Array(shape.points.flat()))!;
    default:
      return ColliderDesc[shape.type](shape.length / 2, shape.radius);
  }
}

/** A massless collider of this shape, at `pose` in its body. */
export function describeCollider(
  rapier: Rapier,
  shape: SolidShape,
  groups: number,
  pose: Pose = IDENTITY,
): RAPIER.ColliderDesc {
  const rotation = 'length' in shape ? multiply(pose.quaternion, Y_TO_Z) : pose.quaternion;
  return bareCollider(rapier, shape)
    .setTranslation(...pose.position)
    .setRotation(toRotation(rotation))
    .setCollisionGroups(groups)
    .setFriction(FRICTION)
    .setDensity(0);
}

/** One of a mechanism's own colliders, at `pose` in its Rapier body. */
export function describePart(rapier: Rapier, part: Collider, pose: Pose): RAPIER.ColliderDesc {
  if (!part.tyred) return describeCollider(rapier, part.shape, GROUPS.body, pose);
  return describeCollider(rapier, part.shape, GROUPS.wheel, pose)
    .setFriction(WHEEL_FRICTION)
    .setFrictionCombineRule(rapier.CoefficientCombineRule.Min);
}
