// The lines that the body is built to. They follow from the table's hardpoints and `body`.

import type { Vec3 } from '../../math/vec3.ts';
import type { Pickups } from '../corner.ts';
import type { DesignTable, TableAxle } from '../table.ts';

/** One end of the car. Points are those of the left side. */
export interface End extends Pickups {
  /** 1 at the front, -1 at the rear. */
  readonly sign: number;
  /** x of the axle, of the cabin's wall that faces it, and of the bumper. */
  readonly axle: number;
  readonly wall: number;
  readonly tip: number;
}

/** m, in the table's frame. */
export interface BodyPlan {
  readonly front: End;
  readonly rear: End;
  /** Heights of the underside, the cabin's sides and the roof's tubes. */
  readonly floor: number;
  readonly waist: number;
  readonly roof: number;
  /** Half the cabin's width, at the waist and at the roof. */
  readonly half: number;
  readonly roofHalf: number;
  /** x of the roof's two cross tubes. */
  readonly roofFront: number;
  readonly roofRear: number;
  readonly steeringWheel: Vec3;
  readonly number: string;
  readonly label: string;
}

/** m between a tyre and the cabin. */
const WHEEL_GAP = 0.13;
/** Metres backward and inward for each metre that the pillars rise above the waist. */
const SCREEN_RAKE = 0.85;
const TUMBLEHOME = 0.23;

export function planBody(design: DesignTable): BodyPlan {
  const { floor, waist, roof, width, overhang, number, label } = design.body;
  const end = ({ template, points }: TableAxle, sign: number): End => {
    const axle = points.wheelCentre[0];
    const wall = axle - sign * (design.tyre.radius + WHEEL_GAP);
    return { ...template.pickups(points), sign, axle, wall, tip: axle + sign * overhang };
  };
  const [front, rear] = [end(design.front, 1), end(design.rear, -1)];
  const rise = roof - waist;
  return {
    front,
    rear,
    floor,
    waist,
    roof,
    half: width / 2,
    roofHalf: width / 2 - TUMBLEHOME * rise,
    roofFront: front.wall - SCREEN_RAKE * rise,
    roofRear: rear.wall + 0.25 * rise,
    steeringWheel: design.steering.wheelCentre,
    number,
    label,
  };
}
