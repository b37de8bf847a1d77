// Ackermann's condition: seen from above, the axes of all wheels meet in one point.

import type { Vector3 } from 'three';
import type { Vehicle, Wheel } from '../../src/index.ts';
import type { Car } from './car.ts';
import { Frame } from './frames.ts';
import type { Posture } from './posture.ts';
import { footprintOf } from './wheel.ts';

/** Indices into `Vehicle.wheels`. */
export interface SteeredPair {
  readonly left: number;
  readonly right: number;
}

/** The first steered axle of a car that also has a fixed one. */
export function steeredPair({ wheels }: Vehicle): SteeredPair | undefined {
  const left = wheels.findIndex((wheel) => wheel.steered && wheel.side === 'left');
  const right = wheels.findIndex((wheel) => wheel.steered && wheel.side === 'right');
  if (left < 0 || right < 0 || wheels.every((wheel) => wheel.steered)) return undefined;
  return { left, right };
}

/** rad: the right wheel's angle at which no tyre slips, with the left wheel at `inner`. */
export function ackermannOuterAngle(
  car: Car,
  posture: Posture,
  pair: SteeredPair,
  inner: number,
): number {
  const { wheels, frame } = car.vehicle;
  const toBody = posture.frames[0].carry(Frame.of(frame)).inverse();
  const place = (wheel: Wheel): Vector3 => toBody.point(footprintOf(wheel, posture.frames).point);
  const fixed = wheels.filter((wheel) => !wheel.steered).map(place);
  const fixedAxle = fixed.reduce((total, point) => total + point.x, 0) / fixed.length;
  const left = place(wheels[pair.left]);
  const right = place(wheels[pair.right]);
  const turnCentre = left.y + (left.x - fixedAxle) / Math.tan(inner);
  return Math.atan((right.x - fixedAxle) / (turnCentre - right.y));
}
