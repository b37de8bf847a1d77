// Puts the components together.

import { snakeCase } from '../model/text.ts';
import { writePower } from '../urdf/dialects/wishbone-power.ts';
import { element, type WrittenElement } from '../urdf/export/xml.ts';
import { DEGREE } from '../math/scalar.ts';
import {
  CHASSIS,
  join,
  jointName,
  type Assembly,
  type DesignPart,
  type Visual,
} from './assembly.ts';
import { bodyVisuals, chassis } from './components/chassis.ts';
import { driveShaft } from './components/drive-shaft.ts';
import { RACK } from './components/rack.ts';
import { steering, steeringSpans } from './components/steering.ts';
import { caliper, wheel, wheelVisuals } from './components/wheel.ts';
import { damperRodName, wheelName, type DesignCorner, type SpringSetting } from './corner.ts';
import { onSide } from './frames.ts';
import type { DesignTable, TableAxle } from './table.ts';

export type AxleName = 'front' | 'rear';

/** What the table does not give, and is computed from its targets. */
export interface Sizing extends Readonly<Record<AxleName, SpringSetting>> {
  /** m, the rack's position at full left lock. */
  readonly leftLock: number;
}

export const AXLES: readonly AxleName[] = ['front', 'rear'];
export const SIDES = [1, -1];

/** Masses and linkage do not depend on the sizing, so any values do for a draft. */
export const DRAFT_SPRING: SpringSetting = {
  stiffness: 1,
  rest: 0,
  damping: 0,
  lower: -1,
  upper: 1,
};
export const DRAFT: Sizing = { front: DRAFT_SPRING, rear: DRAFT_SPRING, leftLock: 1 };

/** `fl`, `fr`, `rl` or `rr`. `side` is 1 on the left and -1 on the right. */
export function cornerName(axle: AxleName, side: number): string {
  return axle[0] + (side > 0 ? 'l' : 'r');
}

/** m, the radius of a full-size car's tyre. */
const FULL_SIZE_TYRE = 0.39;

/** The part of a table from which one axle's corners are built. */
export interface AxleLayout extends Omit<TableAxle, 'ride'> {
  readonly name: AxleName;
  readonly tyreRadius: number;
  readonly spring: SpringSetting;
}

export function layOutCorner(axle: AxleLayout, side: number): DesignCorner {
  const [camber, toe] = [axle.camberDeg * DEGREE, axle.toeDeg * DEGREE];
  const name = cornerName(axle.name, side);
  const mirrored = Object.entries(axle.points).map(([key, point]) => [key, onSide(point, side)]);
  const level = Math.cos(camber);
  return {
    name,
    axle: axle.name,
    points: Object.fromEntries(mirrored),
    masses: axle.masses,
    outward: [level * Math.sin(toe), side * level * Math.cos(toe), -Math.sin(camber)],
    steeredBy: axle.name === 'front' ? RACK : CHASSIS,
    carrier: `${name}_${axle.template.carrier}`,
    size: Math.min(1, axle.tyreRadius / FULL_SIZE_TYRE),
    spring: axle.spring,
  };
}

function cornersOf(design: DesignTable, sizing: Sizing, name: AxleName): DesignCorner[] {
  const layout = { ...design[name], name, tyreRadius: design.tyre.radius, spring: sizing[name] };
  return SIDES.map((side) => layOutCorner(layout, side));
}

/** The mechanism, with the visuals of its arms and rods only. */
export function buildCar(design: DesignTable, sizing: Sizing): Assembly {
  const corners = AXLES.flatMap((axle) =>
    cornersOf(design, sizing, axle).flatMap((corner) => [
      design[axle].template.build(corner),
      { parts: [wheel(design, corner)], loops: [] },
    ]),
  );
  const body = { parts: [chassis(design)], loops: [] };
  return join([body, ...corners, steering(design, sizing.leftLock)]);
}

/** The mechanism with all that is only drawn: body, wheels, brakes and shafts. */
export function buildFinishedCar(design: DesignTable, sizing: Sizing): Assembly {
  const onChassis = [...bodyVisuals(design), ...steeringSpans(design)];
  const extras = new Map<string, Visual[]>([[CHASSIS, onChassis]]);
  for (const axle of AXLES) {
    const driven = design.drive.frontShare !== (axle === 'front' ? 0 : 1);
    for (const corner of cornersOf(design, sizing, axle)) {
      const { shaft } = design[axle].template.pickups(corner.points);
      if (driven) onChassis.push(...driveShaft(corner, shaft));
      extras.set(wheelName(corner.name), wheelVisuals(design, corner));
      extras.set(corner.carrier, caliper(design, corner));
    }
  }
  const { parts, loops } = buildCar(design, sizing);
  const finish = (part: DesignPart): DesignPart => {
    const visuals = [...part.draw(), ...(extras.get(part.name) ?? [])];
    return { ...part, draw: () => visuals };
  };
  return { parts: parts.map(finish), loops };
}

function section(
  name: string,
  values: Readonly<Record<string, number | undefined>>,
): WrittenElement {
  const attributes = Object.entries(values).map(([key, value]) => [snakeCase(key), value]);
  return element(name, Object.fromEntries(attributes));
}

/** The children of the `<wishbone>` element. */
export function vehicleSettings(design: DesignTable): WrittenElement[] {
  const sections = ['tyre', 'drive', 'brakes', 'aero'] as const;
  const corners = AXLES.flatMap((axle) => SIDES.map((side) => cornerName(axle, side)));
  const stops = corners.flatMap((corner) => {
    const joint = jointName(damperRodName(corner));
    return [
      element('stop', { joint, limit: 'lower', ...design.stops.bump }),
      element('stop', { joint, limit: 'upper', ...design.stops.droop }),
    ];
  });
  return [
    ...sections.map((name) => section(name, design[name])),
    ...writePower(design.power),
    ...AXLES.filter((axle) => design.antiRollBars[axle] > 0).map((axle) =>
      element('anti_roll_bar', { axle, stiffness: design.antiRollBars[axle] }),
    ),
    ...(design.dampers ?? []).map(({ axle, curve }) =>
      element('damper', { axle, table: curve.flat() }),
    ),
    ...stops,
  ];
}
