// Keeps a car on a recording's key states when its physics would take it elsewhere.
//
// From one key to the next, each body is given the steady acceleration −e/T² − 1.5·ė/T, where e is how
// far it was off at the first and T is the time between them. That brings a free body back in two
// such intervals. As forces, they act on either engine, open no loop and make nothing jump.

import { SAVED_WIDTH } from '../engine/rapier/props.ts';
import { launchOf, moveRootCentre } from '../engine/state.ts';
import { times } from '../math/mat3.ts';
import { conjugate, multiply, normalizeQuat, readQuat, rotate, unrotate } from '../math/quat.ts';
import type { Quat } from '../math/quat.ts';
import { addScaled, distance, length, readVec3, scale, sub, type Vec3 } from '../math/vec3.ts';
import { carryOver } from '../rollout/carry-over.ts';
import type { Car } from '../sim/car.ts';
import type { Key } from '../sim/history/entries.ts';
import { KEY_FIELDS, KEY_TIME } from './keys.ts';

/** m of any body, or rad of the root. Further off than this, something is in the way. */
const LOST = 0.5;

/** m or rad that a prop may be off before it is put right. */
const PROP_TOLERANCE = 0.02;

/** Twice the sine of half the angle, along the axis: the rotation vector, where that is small. */
function turnBetween(from: Quat, to: Quat): Vec3 {
  const [x, y, z, w] = multiply(to, conjugate(from));
  return scale([x, y, z], w < 0 ? -2 : 2);
}

function correction(offset: Vec3, rate: Vec3): Vec3 {
  return addScaled(scale(offset, 1 / (KEY_TIME * KEY_TIME)), rate, 1.5 / KEY_TIME);
}

/** How a car differs from one key state. */
export class Guide {
  /** m, of the body that is furthest off. */
  readonly deviation: number;
  readonly isLost: boolean;
  /** For each body, N and then N·m. */
  readonly loads: Float64Array;
  private readonly car: Car;
  private readonly target: ReturnType<typeof launchOf>;

  /** `wanted` is workspace. */
  constructor(car: Car, { motion }: Key, wanted: Car['fields']) {
    const { fields, figures } = car;
    const { model } = car.description.mechanism;
    let next = 0;
    for (const name of KEY_FIELDS) {
      wanted[name].set(motion.subarray(next, (next += wanted[name].length)));
    }
    wanted.rootRotation.set(normalizeQuat(readQuat(wanted.rootRotation, 0)));
    for (const { child } of model.joints.filter(({ type }) => type === 'spherical')) {
      wanted.ballRotation.set(normalizeQuat(readQuat(wanted.ballRotation, 4 * child)), 4 * child);
    }
    wanted.payload.set(fields.payload);
    moveRootCentre(wanted, model.links[0].com);
    this.car = car;
    this.target = launchOf(wanted, model);
    car.engine.complete();

    const errors = model.links.map(({ mass, inertia }, body) => {
      const [shift, velocity, spin] = (['position', 'velocity', 'angularVelocity'] as const).map(
        (name) => sub(readVec3(wanted[name], 3 * body), readVec3(fields[name], 3 * body)),
      );
      const rotation = readQuat(fields.rotation, 4 * body);
      const turn = turnBetween(rotation, readQuat(wanted.rotation, 4 * body));
      const torque = rotate(rotation, times(inertia, unrotate(rotation, correction(turn, spin))));
      // A wheel turns as the ground has it turn.
      const share = figures.wheels.some((wheel) => wheel.body === body) ? 0 : 1;
      const load = [...scale(correction(shift, velocity), mass), ...scale(torque, share)];
      return { shift: length(shift), turn: length(turn), load };
    });
    this.deviation = Math.max(...errors.map(({ shift }) => shift));
    this.isLost = Math.max(this.deviation, errors[0].turn) > LOST;
    this.loads = Float64Array.from(errors.flatMap(({ load }) => load));
  }

  /** Puts the car in the key state. */
  jump(): void {
    const { memory, engine } = this.car;
    const { layout } = memory.pool;
    const before = layout.fieldsOf(memory.state.slice(), layout.stateNames);
    engine.place(this.target.configuration, this.target.launch);
    carryOver(this.car, before);
  }
}

/** Whether every prop is about where `saved` has it. */
export function propsFit({ engine, origin }: Car, saved: Float64Array): boolean {
  const wanted = origin.setting.world.props.map(({ pose }) => pose);
  for (let at = 0; at < saved.length; at += SAVED_WIDTH) {
    wanted[saved[at]] = { position: readVec3(saved, at + 1), quaternion: readQuat(saved, at + 4) };
  }
  return engine.props.currentPoses().every(({ position, quaternion }, id) => {
    const turn = length(turnBetween(quaternion, wanted[id].quaternion));
    return Math.max(distance(position, wanted[id].position), turn) < PROP_TOLERANCE;
  });
}
