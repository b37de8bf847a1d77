// What a suspension template is given, and what it gives back.

import type { Vec3 } from '../math/vec3.ts';
import type { Assembly } from './assembly.ts';

/** A coilover's numbers, along its rod. The rod's coordinate is 0 at ride height, and + extends. */
export interface SpringSetting {
  /** N/m */
  readonly stiffness: number;
  /** m, where the spring is relaxed. */
  readonly rest: number;
  /** N·s/m */
  readonly damping: number;
  /** m, the hard limits at full bump and full droop. */
  readonly lower: number;
  readonly upper: number;
}

export interface Corner<Point extends string = string, Mass extends string = string> {
  /** The prefix of its parts' names, such as `fl`. */
  readonly name: string;
  /** The prefix of the meshes that both sides share, such as `front`. */
  readonly axle: string;
  /** m, mirrored to this corner's side. */
  readonly points: Readonly<Record<Point | 'wheelCentre', Vec3>>;
  /** kg */
  readonly masses: Readonly<Record<Mass, number>>;
  /** Unit vector along the wheel's axle, pointing away from the car. */
  readonly outward: Vec3;
  /** The part that holds the tie rod's inner end: the rack, or the chassis. */
  readonly steeredBy: string;
  readonly spring: SpringSetting;
}

/** Where a suspension meets the chassis, m. The frame is built round these points. */
export interface Pickups {
  /** The pivots that the frame's lower and upper rails carry. */
  readonly lower: readonly [Vec3, Vec3];
  readonly upper: readonly [Vec3, Vec3];
  readonly damper: Vec3;
  readonly tieRod: Vec3;
  /** The drive shaft's inner joint. */
  readonly shaft: Vec3;
}

/** A kind of suspension. It has one coilover, and a part named by `uprightName` for the wheel. */
export interface Template<Point extends string = string, Mass extends string = string> {
  /** The hardpoints and masses that the table must give, besides `wheelCentre`. */
  readonly points: readonly Point[];
  readonly masses: readonly Mass[];
  /** What is wrong with these hardpoints, if the template cannot be built on them. */
  fault(points: Corner<Point, Mass>['points']): string | undefined;
  pickups(points: Corner<Point, Mass>['points']): Pickups;
  build(corner: Corner<Point, Mass>): Assembly;
}

export function uprightName(corner: string): string {
  return `${corner}_upright`;
}

export function wheelName(corner: string): string {
  return `${corner}_wheel`;
}

export function damperRodName(corner: string): string {
  return `${corner}_damper_rod`;
}
