// Puts the components together.

import { writePower } from '../urdf/dialects/wishbone-power.ts';
import { element, type XmlElement } from '../urdf/export/xml.ts';
import { DEGREE } from '../math/scalar.ts';
import { CHASSIS, join, jointName, type Assembly, type Part, type Visual } from './assembly.ts';
import { bodyVisuals, chassis } from './components/chassis.ts';
import { driveShaft } from './components/drive-shaft.ts';
import { RACK, steering, steeringSpans } from './components/steering.ts';
import { caliper, wheel, wheelVisuals } from './components/wheel.ts';
import {
  damperRodName,
  uprightName,
  wheelName,
  type Corner,
  type SpringSetting,
} from './corner.ts';
import { onSide } from './frames.ts';
import type { Design } from './table.ts';

export type AxleName = 'front' | 'rear';

/** What the table does not give, and is computed from its targets. */
export interface Sizing extends Readonly<Record<AxleName, SpringSetting>> {
  /** m, the rack's position at full left lock. */
  readonly leftLock: number;
}

const AXLES: readonly AxleName[] = ['front', 'rear'];
const SIDES = [1, -1];

/** `fl`, `fr`, `rl` or `rr`. `side` is 1 on the left and -1 on the right. */
export function cornerName(axle: AxleName, side: number): string {
  return axle[0] + (side > 0 ? 'l' : 'r');
}

function layOutCorner(design: Design, sizing: Sizing, axle: AxleName, side: number): Corner {
  const { points, masses, camberDeg } = design[axle];
  const camber = camberDeg * DEGREE;
  const mirrored = Object.entries(points).map(([name, point]) => [name, onSide(point, side)]);
  return {
    name: cornerName(axle, side),
    axle,
    points: Object.fromEntries(mirrored),
    masses,
    outward: [0, side * Math.cos(camber), -Math.sin(camber)],
    steeredBy: axle === 'front' ? RACK : CHASSIS,
    spring: sizing[axle],
  };
}

/** The mechanism, with the visuals of its arms and rods only. */
export function buildCar(design: Design, sizing: Sizing): Assembly {
  const corners = AXLES.flatMap((axle) =>
    SIDES.flatMap((side) => {
      const corner = layOutCorner(design, sizing, axle, side);
      return [design[axle].template.build(corner), { parts: [wheel(design, corner)], loops: [] }];
    }),
  );
  const body = { parts: [chassis(design)], loops: [] };
  return join([body, ...corners, steering(design, sizing.leftLock)]);
}

/** The mechanism with all that is only drawn: body, wheels, brakes and shafts. */
export function buildFinishedCar(design: Design, sizing: Sizing): Assembly {
  const onChassis = [...bodyVisuals(design), ...steeringSpans(design)];
  const extras = new Map<string, Visual[]>([[CHASSIS, onChassis]]);
  for (const axle of AXLES) {
    for (const side of SIDES) {
      const corner = layOutCorner(design, sizing, axle, side);
      onChassis.push(...driveShaft(corner, design[axle].template.pickups(corner.points).shaft));
      extras.set(wheelName(corner.name), wheelVisuals(design, corner));
      extras.set(uprightName(corner.name), caliper(design, corner));
    }
  }
  const { parts, loops } = buildCar(design, sizing);
  const finish = (part: Part): Part => ({
    ...part,
    visuals: [...part.visuals, ...(extras.get(part.name) ?? [])],
  });
  return { parts: parts.map(finish), loops };
}

function snakeCase(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

function section(name: string, values: Readonly<Record<string, number>>): XmlElement {
  const attributes = Object.entries(values).map(([key, value]) => [snakeCase(key), value]);
  return element(name, Object.fromEntries(attributes));
}

/** The children of the `<wishbone>` element. */
export function vehicleSettings(design: Design): XmlElement[] {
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
    ...stops,
  ];
}
