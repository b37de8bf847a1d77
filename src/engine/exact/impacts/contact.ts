import type RAPIER from '@dimforge/rapier3d-compat';
import { rotate, unrotate } from '../../../math/quat.ts';
import { add, cross, readVec3, scale, sub, type Vec3 } from '../../../math/vec3.ts';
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
  /** Absent if the other side cannot move. */
  readonly prop?: StruckProp;
}

/** A prop, borrowed from Rapier while its impulses with the mechanism are solved. */
export class StruckProp {
  readonly speeds: Float64Array;
  private readonly body: RAPIER.RigidBody;
  private readonly centre: Vec3;

  /** `origin` is where Rapier's frame stands in the world. */
  constructor(body: RAPIER.RigidBody, origin: Vec3) {
    this.body = body;
    this.centre = add(fromVector(body.worldCom()), origin);
    this.speeds = Float64Array.of(...fromVector(body.linvel()), ...fromVector(body.angvel()));
  }

  /** For an impulse along `direction` at a point of the world. */
  sideOf(point: Vec3, direction: Vec3): PropSide {
    const { body } = this;
    const moment = cross(sub(point, this.centre), direction);
    const rotation = fromRotation(body.rotation());
    const principal = fromRotation(body.principalInertiaLocalFrame());
    const [x, y, z] = unrotate(principal, unrotate(rotation, moment));
    const inertia = body.principalInertia();
    const spin = rotate(rotation, rotate(principal, [x / inertia.x, y / inertia.y, z / inertia.z]));
    return {
      speeds: this.speeds,
      jacobian: [...direction, ...moment],
      response: [...scale(direction, 1 / body.mass()), ...spin],
    };
  }

  commit(): void {
    this.body.setLinvel(toVector(readVec3(this.speeds, 0)), true);
    this.body.setAngvel(toVector(readVec3(this.speeds, 3)), true);
  }
}
