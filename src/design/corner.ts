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

export interface DesignCorner<Point extends string = string, Mass extends string = string> {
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
  /** The part that carries the wheel. */
  readonly carrier: string;
  /** 1 on a full-size car and less on a small one. It scales tubes, bushes and bearings. */
  readonly size: number;
  readonly spring: SpringSetting;
}

/** Where a suspension meets the chassis, m. The frame is built round these points. */
export interface Pickups {
  /** The pivots that the frame's lower and upper rails carry, each front first. */
  readonly lower: readonly [Vec3, Vec3];
  readonly upper: readonly [Vec3, Vec3];
  readonly damper: Vec3;
  readonly tieRod: Vec3;
  /** The drive shaft's inner joint. */
  readonly shaft: Vec3;
  /** Any further pivots, such as a rocker's. */
  readonly others: readonly Vec3[];
}

export type Points<Point extends string = string> = DesignCorner<Point>['points'];

/** A kind of suspension. It has one coilover. */
export interface Template<Point extends string = string, Mass extends string = string> {
  /** The hardpoints that must be given besides `wheelCentre`, each with its usual names. */
  readonly points: Readonly<Record<Point, readonly string[]>>;
  /** Those that may be left out. */
  readonly optional?: readonly Point[];
  /** Its parts, each with its usual share of the car's mass. */
  readonly masses: Readonly<Record<Mass, number>>;
  /** The part that carries the wheel, without the corner's prefix. */
  readonly carrier: string;
  /** Whether a rack can turn its wheel, by the point `tieRodInner`. */
  readonly steerable: boolean;
  /**
   * m from the spring's pickup to the part that this template puts it on. It tells apart templates
   * with the same points; it is infinite where the template must be asked for.
   */
  misfit(points: Points<Point>): number;
  /** What is wrong with these hardpoints, if the template cannot be built on them. */
  fault(points: Points<Point>): string | undefined;
  pickups(points: Points<Point>): Pickups;
  build(corner: DesignCorner<Point, Mass>): Assembly;
}

export function wheelName(corner: string): string {
  return `${corner}_wheel`;
}

export function damperRodName(corner: string): string {
  return `${corner}_damper_rod`;
}
