// What a tyre is doing to the ground, as dust and marks need to know it.

import { Color } from 'three';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { WheelTelemetry } from '../../vehicle/telemetry.ts';
import { SOILS as SOFT, SURFACES } from '../../world/surfaces.ts';

/** How a surface takes a tyre. The numbers are shares of the most that any surface gives. */
interface Soil {
  readonly dust: number;
  readonly clods: number;
  readonly marks: number;
  /** The share of those marks that a tyre leaves without sliding. */
  readonly rolledMarks: number;
  readonly dustColour: Color;
  readonly clodColour: Color;
}

function soil(dust: number, clods: number, marks: number, dustCss: string, clodCss: string): Soil {
  return {
    dust,
    clods,
    marks,
    rolledMarks: 0.47,
    dustColour: new Color(dustCss),
    clodColour: new Color(clodCss),
  };
}

const SOILS = new Map([
  [SURFACES.grass.name, soil(0.15, 0.8, 0.9, '#aaa47c', '#4f5528')],
  [SURFACES.packedDirt.name, soil(0.8, 0.6, 0.7, '#dac3a3', '#70563c')],
  [SURFACES.looseDirt.name, soil(1, 1, 1, '#dfc7a3', '#7d6142')],
  [SURFACES.gravel.name, soil(0.8, 0.9, 0.6, '#cbc2b2', '#7b756b')],
  [SURFACES.rock.name, soil(0.15, 0, 0.35, '#c4beb4', '#7b756b')],
  // Tarmac takes rubber only from a sliding tyre. Soft ground takes ruts instead of marks.
  [SURFACES.tarmac.name, { ...soil(0, 0, 0.9, '#ffffff', '#000000'), rolledMarks: 0 }],
  [SOFT.drySand.name, soil(0.22, 1, 0, '#f0d0a0', '#cfa972')],
  [SOFT.loam.name, soil(0.25, 1, 0, '#c9b08c', '#7a6246')],
  [SOFT.clay.name, soil(0, 1, 0, '#6a5743', '#46382b')],
]);
const OTHER_SOIL = soil(0.45, 0.15, 0.8, '#e2d6bf', '#85735a');

/** m/s at which rolling alone raises all the dust that it can; and at which sliding does. */
const DUSTY_ROLLING = 18;
const DUSTY_SLIDING = 4;

export interface TyreContact {
  /** m */
  readonly point: Vec3;
  readonly soil: Soil;
  /** From 0 while the tyre grips to 1 once it slides outright. */
  readonly sliding: number;
  /** How hard it stirs the soil, from 0 at rest to 1. */
  readonly stirring: number;
  /** Unit vector in plan, or zero: the way that the tyre pushes the soil. */
  readonly push: readonly [number, number];
}

/** Undefined while the wheel is in the air. `speed` is the car's, in m/s, and `radius` is in m. */
export function readContact(
  wheel: WheelTelemetry,
  speed: number,
  radius: number,
): TyreContact | undefined {
  if (!(wheel.load > 0)) return undefined;
  const sliding = clamp((wheel.slip - 0.5) / 1.2, 0, 1);
  const pace = Math.max(speed, Math.abs(wheel.spin) * radius);
  const rolled = 0.55 * Math.min(1, speed / DUSTY_ROLLING);
  const slid = 0.75 * sliding * Math.min(1, pace / DUSTY_SLIDING);
  const force = Math.hypot(wheel.force[0], wheel.force[1]) || 1;
  return {
    point: wheel.contactPoint,
    soil: SOILS.get(wheel.surface) ?? OTHER_SOIL,
    sliding,
    stirring: Math.min(1, rolled + slid),
    push: [-wheel.force[0] / force, -wheel.force[1] / force],
  };
}
