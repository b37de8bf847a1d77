import type RAPIER from '@dimforge/rapier3d-compat';
import { toInner, toOuter, type Pose } from '../../../math/pose.ts';
import { multiply, readQuat } from '../../../math/quat.ts';
import { add, cross, distance, dot, readVec3, scale, sub, type Vec3 } from '../../../math/vec3.ts';
import { spinFrom, type Mover } from '../../../world/obstacles.ts';
import type { Motion } from '../../engine.ts';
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

/** On a height map a box touches at hundreds of points. This many hold it as well. */
const MOST_CONTACTS = 5;

/** m of spread that a metre more of gap costs a contact, and that a turn of its normal is worth. */
const GAP_COST = 100;
const TURN_WORTH = 1;

/** m, within which a contact adds nothing to another. */
const SAME_PLACE = 0.005;

/** Of one collider's contacts with one thing: the deepest, then each that adds most to the others. */
export function thinOut(contacts: readonly Contact[]): Contact[] {
  const left = contacts.map((contact) => ({ contact, spread: Infinity }));
  const kept: Contact[] = [];
  const merit = ({ contact, spread }: (typeof left)[number]): number =>
    (kept.length > 0 ? spread : 0) - GAP_COST * contact.gap;
  while (kept.length < MOST_CONTACTS) {
    const apart = left.filter(({ spread }) => spread > SAME_PLACE);
    if (apart.length === 0) break;
    const best = apart.reduce((a, b) => (merit(b) > merit(a) ? b : a)).contact;
    kept.push(best);
    for (const other of apart) {
      const { point, normal } = other.contact;
      const spread = distance(point, best.point) + TURN_WORTH * (1 - dot(normal, best.normal));
      other.spread = Math.min(other.spread, spread);
    }
  }
  return kept;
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

/** Gives a contact with something still as it will be, once its body has moved a little. */
export function follower(contact: Contact, { position, rotation }: Motion): () => Contact {
  const poseNow = (): Pose => ({
    position: readVec3(position, 3 * contact.body),
    quaternion: readQuat(rotation, 4 * contact.body),
  });
  const local = toInner(poseNow(), contact.point);
  return () => {
    const point = toOuter(poseNow(), local);
    return { ...contact, point, gap: contact.gap + dot(sub(point, contact.point), contact.normal) };
  };
}
