import type RAPIER from '@dimforge/rapier3d-compat';
import { multiply } from '../../../math/quat.ts';
import { add, cross, readVec3, scale, sub, type Vec3 } from '../../../math/vec3.ts';
import { spinFrom, type Mover } from '../../../world/obstacles.ts';
import { fromRotation, fromVector, toVector } from '../../rapier/library.ts';
import type { PropSide } from './row.ts';

/** A point at which a body touches something, or soon may. In the world's frame. */
export interface Contact {
  readonly body: number;
  /** m */
  readonly point: Vec3;
  /** The way that the body is pushed. */
  readonly normal: Vec3;
  /** m, negative where they overlap. */
  readonly gap: number;
  readonly friction: number;
  /** Absent if the other side stands still. */
  readonly mover?: Mover;
}

/** For an impulse on a mover along `direction`, at a point of the world. */
export function sideOf(mover: Mover, point: Vec3, direction: Vec3): PropSide {
  const moment = cross(sub(point, mover.centre), direction);
  return {
    speeds: mover.speeds,
    jacobian: [...direction, ...moment],
    response: [...scale(direction, 1 / mover.mass), ...spinFrom(mover, moment)],
  };
}

/** A prop, borrowed while its impulses are solved. `origin` is where Rapier's frame stands. */
export function borrow(body: RAPIER.RigidBody, origin: Vec3): Mover {
  const frame = fromRotation(body.principalInertiaLocalFrame());
  return {
    centre: add(fromVector(body.worldCom()), origin),
    speeds: Float64Array.of(...fromVector(body.linvel()), ...fromVector(body.angvel())),
    mass: body.mass(),
    principalInertia: fromVector(body.principalInertia()),
    principalFrame: multiply(fromRotation(body.rotation()), frame),
  };
}

export function giveBack(body: RAPIER.RigidBody, { speeds }: Mover): void {
  body.setLinvel(toVector(readVec3(speeds, 0)), true);
  body.setAngvel(toVector(readVec3(speeds, 3)), true);
}
