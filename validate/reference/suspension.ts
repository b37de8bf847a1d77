// The progressive springs, damper curves and anti-roll bars of `<wishbone>`.

import type { Model } from '../../src/index.ts';
import type { Car } from './car.ts';
import { Frame } from './frames.ts';
import { assemble } from './linkage.ts';
import { accumulate, Posture, type Row } from './posture.ts';

type DamperSettings = NonNullable<Model['settings']['suspension']>['dampers'][number];
type Mounting = Pick<DamperSettings, 'axle' | 'joint'>;
type Table = NonNullable<DamperSettings['table']>;

/** m for each metre of wheelbase, or rad. */
const PROBE = 3e-4;
/** m/s, at which a damper's curve is read for a small motion. */
const SLOW = 0.01;

/** For x from its nominal position, a joint lifts its wheel in the body by slope · x + curve · x². */
interface Lift {
  readonly slope: number;
  readonly curve: number;
}

const knownLifts = new WeakMap<Car['model'], Map<number, Lift>>();

function measureLift({ model, vehicle }: Car, joint: number): Lift {
  const { steering, wheels } = vehicle;
  const frame = Frame.of(vehicle.frame);
  const start = Posture.nominal(model, frame.inverse());
  const probe = PROBE * (model.joints[joint].type === 'prismatic' ? vehicle.wheelbase : 1);
  const straight = steering
    ? [{ joint: steering.joint, coordinate: start.coordinate(steering.joint) }]
    : [];
  const [below, level, above] = [-probe, 0, probe].map((shift) => {
    const hold = { joint, coordinate: start.coordinate(joint) + shift };
    const { frames } = shift === 0 ? start : assemble(start, [hold, ...straight]);
    const toBody = frames[0].carry(frame).inverse();
    return wheels.map(({ link, centre }) => toBody.point(frames[link].point(centre)).z);
  });
  const lifts = wheels.map((_, i) => ({
    slope: (above[i] - below[i]) / (2 * probe),
    curve: (above[i] + below[i] - 2 * level[i]) / (2 * probe ** 2),
  }));
  return lifts.reduce((a, b) => (Math.abs(b.slope) > Math.abs(a.slope) ? b : a));
}

function liftOf(car: Car, joint: number): Lift {
  const lifts = knownLifts.get(car.model) ?? new Map<number, Lift>();
  knownLifts.set(car.model, lifts);
  if (!lifts.has(joint)) lifts.set(joint, measureLift(car, joint));
  return lifts.get(joint)!;
}

function wheelsOf({ vehicle: { wheels } }: Car, { axle }: Mounting): Car['vehicle']['wheels'] {
  const index = typeof axle === 'number' ? axle - 1 : axle === 'front' ? 0 : wheels.at(-1)!.axle;
  return wheels.filter((wheel) => wheel.axle === index);
}

function jointsOf(car: Car, part: Mounting): number[] {
  if (part.joint !== undefined) return [part.joint];
  return [...new Set(wheelsOf(car, part).flatMap((wheel) => wheel.springJoint ?? []))];
}

function lookUp(table: Table, x: number): number {
  const beyond = table.findIndex(([at], i) => i > 0 && at > x);
  const end = beyond < 0 ? table.length - 1 : beyond;
  const [[x0, y0], [x1, y1]] = [table[end - 1], table[end]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

function travelOf(posture: Posture, joint: number): number {
  return posture.coordinate(joint) - Number(posture.model.nominal.coordinates[joint]);
}

/** Adds what the springs give beyond their joints' own rates. */
export function addProgression(total: Row, car: Car, posture: Posture): void {
  for (const spring of car.model.settings.suspension?.springs ?? []) {
    for (const joint of jointsOf(car, spring)) {
      const { stiffness, springRest, lower, upper } = car.model.joints[joint];
      const bump = Math.sign(liftOf(car, joint).slope);
      const compression = bump * (posture.coordinate(joint) - Number(springRest));
      const travel = Math.max(bump * travelOf(posture, joint), 0);
      const room = travel + Math.abs((bump > 0 ? upper : lower) - posture.coordinate(joint));
      const extra = spring.table
        ? lookUp(spring.table, compression) - stiffness * compression
        : ((spring.endStiffness! - stiffness) * travel ** 2) / (2 * room);
      accumulate(total, posture.jointRow(joint), -bump * extra);
    }
  }
}

export function addBars(total: Row, car: Car, posture: Posture): void {
  for (const bar of car.model.settings.suspension?.bars ?? []) {
    const wheels = wheelsOf(car, bar);
    const track = wheels[0].position[1] - wheels.at(-1)!.position[1];
    const joints = jointsOf(car, bar);
    const roll = { angle: 0, row: posture.zeroRow() };
    for (const [joint, side] of [
      [joints[0], 1],
      [joints.at(-1), -1],
    ]) {
      if (joint === undefined) continue;
      const { slope, curve } = liftOf(car, joint);
      const x = travelOf(posture, joint);
      roll.angle += (side! * (slope * x + curve * x * x)) / track;
      accumulate(roll.row, posture.jointRow(joint), (side! * (slope + 2 * curve * x)) / track);
    }
    accumulate(total, roll.row, -bar.stiffness * roll.angle);
  }
}

/** A damper at low speed: what it adds to its joint's damping, as the coordinate grows and falls. */
export interface SlowDamper {
  readonly joint: number;
  readonly growing: number;
  readonly falling: number;
}

export function slowDampers(car: Car): SlowDamper[] {
  const onJoint = ({ table, bump, rebound }: DamperSettings, joint: number): SlowDamper => {
    const { damping } = car.model.joints[joint];
    const rates = table
      ? [lookUp(table, SLOW) / SLOW, -lookUp(table, -SLOW) / SLOW]
      : [bump ?? damping, rebound ?? damping];
    const [growing, falling] = liftOf(car, joint).slope > 0 ? rates : rates.toReversed();
    return { joint, growing: growing - damping, falling: falling - damping };
  };
  const dampers = car.model.settings.suspension?.dampers ?? [];
  return dampers.flatMap((damper) => jointsOf(car, damper).map((joint) => onJoint(damper, joint)));
}
