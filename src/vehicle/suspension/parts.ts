// The springs, dampers and bars of `<wishbone>`, each put on its joint.

import { assemble } from '../../kinematics/assemble.ts';
import { compose, toInner, toOuter } from '../../math/pose.ts';
import { InputError, type Source } from '../../model/errors.ts';
import { Memo } from '../../model/memo.ts';
import type { Configuration, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import type {
  BarSettings,
  DamperSettings,
  Mounting,
  SpringSettings,
  Table,
} from '../../model/suspension.ts';
import type { Vehicle, Wheel } from '../vehicle.ts';

/** Of a wheel's radius on a slide, and rad on a hinge: how far a joint is moved to see its wheel go. */
const PROBE = 2e-3;
/** Of the radius. A wheel that rises less is not moved by the joint. */
const LEAST_RISE = 1e-6;

/** A joint that lifts a wheel. For x from `nominal`, the wheel rises ratio · x + curve · x², in m. */
export interface Seat {
  readonly joint: number;
  readonly nominal: number;
  readonly ratio: number;
  readonly curve: number;
  readonly source: Source;
}

export interface SpringPart extends Seat {
  /** N/m², at which the rate grows in bump from the nominal pose. */
  readonly progression: number;
  readonly table?: Table;
}

export interface DamperPart extends Seat {
  readonly table: Table;
}

export interface BarPart {
  readonly left: Seat;
  readonly right: Seat;
  readonly axle: number;
  /** N·m/rad, and m between the wheel centres. */
  readonly stiffness: number;
  readonly track: number;
}

export interface SuspensionParts {
  readonly springs: readonly SpringPart[];
  readonly dampers: readonly DamperPart[];
  readonly bars: readonly BarPart[];
  /** For each wheel's spring and radial slide: 1 if the wheel rises as the coordinate grows, else -1. */
  readonly bumpDirections: ReadonlyMap<number, number>;
}

/** m, of each wheel's centre in the vehicle frame. */
function wheelHeights(model: Model, vehicle: Vehicle, configuration: Configuration): number[] {
  const poses = linkPoses(model.joints, configuration);
  const body = compose(poses[0], vehicle.frame);
  return vehicle.wheels.map(({ link, centre }) => toInner(body, toOuter(poses[link], centre))[2]);
}

function measureSeat(model: Model, vehicle: Vehicle, joint: number, source: Source): Seat {
  const { wheels, steering } = vehicle;
  const nominal = Number(model.nominal.coordinates[joint]);
  const { radius } = wheels[0].tyre;
  const probe = PROBE * (model.joints[joint].type === 'prismatic' ? radius : 1);
  const [below, level, above] = [-probe, 0, probe].map((shift) => {
    const held = new Map(steering ? [[steering.joint, steering.centre]] : []);
    return wheelHeights(model, vehicle, assemble(model, held.set(joint, nominal + shift)));
  });
  const rises = wheels.map((_, i) => Math.abs(above[i] - below[i]));
  const i = rises.indexOf(Math.max(...rises));
  if (rises[i] < LEAST_RISE * radius) {
    const { name } = model.joints[joint];
    throw new InputError(`joint "${name}" lifts no wheel, so it has no bump or rebound`, source);
  }
  const ratio = (above[i] - below[i]) / (2 * probe);
  const curve = (above[i] - 2 * level[i] + below[i]) / (2 * probe * probe);
  return { joint, nominal, ratio, curve, source };
}

type SeatOf = (joint: number, source: Source) => Seat;

/** From left to right. */
function wheelsOn(vehicle: Vehicle, { axle, source }: Mounting): Wheel[] {
  const count = vehicle.wheels.at(-1)!.axle + 1;
  const number = typeof axle === 'number' ? axle : { front: 1, rear: count }[axle!];
  if (number > count) throw new InputError(`axle="${axle}", but there are ${count} axles`, source);
  const wheels = vehicle.wheels.filter((wheel) => wheel.axle === number - 1);
  const rigid = wheels.find((wheel) => wheel.springJoint === undefined);
  if (rigid) throw new InputError(`axle="${axle}", but wheel ${rigid.label} has no spring`, source);
  return wheels;
}

function mount<Settings extends Mounting, Part>(
  model: Model,
  vehicle: Vehicle,
  seatOf: SeatOf,
  all: readonly Settings[],
  make: (model: Model, settings: Settings, seat: Seat) => Part,
): Part[] {
  const taken = new Map<number, Source>();
  return all.flatMap((settings) => {
    const { joint: given, source } = settings;
    const joints =
      given === undefined
        ? wheelsOn(vehicle, settings).map((wheel) => wheel.springJoint!)
        : [given];
    return [...new Set(joints)].map((joint) => {
      const earlier = taken.get(joint);
      if (earlier) {
        const { name } = model.joints[joint];
        throw new InputError(`joint "${name}" already has the one on line ${earlier.line}`, source);
      }
      taken.set(joint, source);
      return make(model, settings, seatOf(joint, source));
    });
  });
}

function makeSpring(model: Model, { endStiffness, table }: SpringSettings, seat: Seat): SpringPart {
  if (endStiffness === undefined) return { progression: 0, table, ...seat };
  const { name, stiffness, lower, upper } = model.joints[seat.joint];
  const room = seat.ratio > 0 ? upper - seat.nominal : seat.nominal - lower;
  if (!(room > 0 && room < Infinity)) {
    const cause = `end_stiffness needs joint "${name}" to have a limit in bump`;
    throw new InputError(cause, seat.source);
  }
  return { progression: (endStiffness - stiffness) / room, ...seat };
}

function makeDamper(model: Model, settings: DamperSettings, seat: Seat): DamperPart {
  if (settings.table) return { table: settings.table, ...seat };
  if (settings.file !== undefined) {
    const cause = `the file "${settings.file}" has not been read; call readAttachments`;
    throw new InputError(cause, seat.source);
  }
  const { damping } = model.joints[seat.joint];
  const { bump = damping, rebound = damping, knee = 1 } = settings;
  const { fastBump = bump, fastRebound = rebound } = settings;
  const forces = [-rebound - fastRebound, -rebound, 0, bump, bump + fastBump];
  return { table: forces.map((force, i) => [(i - 2) * knee, force * knee]), ...seat };
}

function makeBar(vehicle: Vehicle, seatOf: SeatOf, settings: BarSettings): BarPart {
  const wheels = wheelsOn(vehicle, settings);
  const ends = [wheels[0], wheels.at(-1)!];
  if (ends[0].springJoint === ends[1].springJoint) {
    throw new InputError(`axle="${settings.axle}" needs a spring on each side`, settings.source);
  }
  const [left, right] = ends.map((wheel) => seatOf(wheel.springJoint!, settings.source));
  const track = ends[0].position[1] - ends[1].position[1];
  return { left, right, axle: ends[0].axle, stiffness: settings.stiffness, track };
}

/** m or rad by which a spring is moved to see which way its wheel goes. */
const NUDGE = 1e-4;

function bumpDirection(model: Model, vehicle: Vehicle, wheel: number, joint: number): number {
  const held = new Map([[joint, Number(model.nominal.coordinates[joint]) + NUDGE]]);
  const nudged = wheelHeights(model, vehicle, assemble(model, held));
  return nudged[wheel] > wheelHeights(model, vehicle, model.nominal)[wheel] ? 1 : -1;
}

/** Throws an `InputError` if a part has no place on this car. */
export function findSuspensionParts(
  model: Model,
  vehicle: Vehicle,
  memo = new Memo(),
): SuspensionParts {
  const { springs = [], dampers = [], bars = [] } = model.settings.suspension ?? {};
  const [first] = [...springs, ...dampers, ...bars];
  if (first && vehicle.wheels.length === 0) {
    const cause = 'this belongs to a suspension, but the model has no wheels';
    throw new InputError(cause, first.source);
  }
  const stance = vehicle.wheels.flatMap(({ position, tyre }) => [...position, tyre.radius]);
  const kept = memo.within('seats', [...stance, vehicle.steering?.joint, vehicle.steering?.centre]);
  const seatOf: SeatOf = (joint, source) => ({
    ...kept.get('seat', [], () => measureSeat(model, vehicle, joint, source), joint),
    source,
  });
  const bumpDirections = new Map<number, number>();
  vehicle.wheels.forEach(({ label, springJoint, radialSlide }, i) => {
    for (const joint of [springJoint, radialSlide].filter((each) => each !== undefined)) {
      const find = (): number => bumpDirection(model, vehicle, i, joint);
      bumpDirections.set(joint, kept.get(label, [], find, joint));
    }
  });
  return {
    bumpDirections,
    springs: mount(model, vehicle, seatOf, springs, makeSpring),
    dampers: mount(model, vehicle, seatOf, dampers, makeDamper),
    bars: bars.map((bar) => makeBar(vehicle, seatOf, bar)),
  };
}
