import { toInner, toOuter, type Pose } from '../../../math/pose.ts';
import { multiply, readQuat } from '../../../math/quat.ts';
import { add, cross, distance, dot, readVec3, scale, sub, type Vec3 } from '../../../math/vec3.ts';
import { spinFrom, type Mover, type Obstacle } from '../../../world/obstacles.ts';
import { fromRotation, fromVector, toVector } from '../../rapier/library.ts';
import type { LooseProp } from '../../rapier/props.ts';
import { RESTING_WIDTH, type MechanismFields } from '../../state.ts';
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

type Borrowed = LooseProp & Required<Obstacle>;

/** A prop, while its impulses are solved. `origin` is where Rapier's frame stands. */
export function borrow({ shape, body }: LooseProp, origin: Vec3): Borrowed {
  const quaternion = fromRotation(body.rotation());
  const pose = { position: add(fromVector(body.translation()), origin), quaternion };
  const mover = {
    centre: add(fromVector(body.worldCom()), origin),
    speeds: Float64Array.of(...fromVector(body.linvel()), ...fromVector(body.angvel())),
    mass: body.mass(),
    principalInertia: fromVector(body.principalInertia()),
    principalFrame: multiply(quaternion, fromRotation(body.principalInertiaLocalFrame())),
  };
  return { shape, body, pose, mover, bearsTyres: false };
}

export function giveBack({ body, mover: { speeds } }: Borrowed): void {
  body.setLinvel(toVector(readVec3(speeds, 0)), true);
  body.setAngvel(toVector(readVec3(speeds, 3)), true);
}

function poseOf({ position, rotation }: MechanismFields, body: number): Pose {
  return { position: readVec3(position, 3 * body), quaternion: readQuat(rotation, 4 * body) };
}

/** Puts contacts with things that stand still into the state. Returns whether it had room. */
export function keepResting(fields: MechanismFields, contacts: readonly Contact[]): boolean {
  if (contacts.length * RESTING_WIDTH > fields.resting.length) return false;
  contacts.forEach(({ body, point, normal, gap, friction }, i) => {
    const local = toInner(poseOf(fields, body), point);
    const row = [body, ...local, ...normal, dot(point, normal) - gap, friction];
    fields.resting.set(row, i * RESTING_WIDTH);
  });
  fields.restingCount[0] = contacts.length;
  return true;
}

/** Those contacts as they are now that their bodies have moved a little. */
export function followResting(fields: MechanismFields): Contact[] {
  const { resting, restingCount } = fields;
  return Array.from({ length: restingCount[0] }, (_, i) => {
    const at = i * RESTING_WIDTH;
    const [body, normal] = [resting[at] | 0, readVec3(resting, at + 4)];
    const point = toOuter(poseOf(fields, body), readVec3(resting, at + 1));
    const gap = dot(point, normal) - resting[at + 7];
    return { point, normal, gap, body, friction: resting[at + 8], mover: undefined };
  });
}
