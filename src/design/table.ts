// The design table. Units are SI unless a key ends in `Deg`. Points are those of the left side at
// ride height: x forward, y left, z up.

import { sum } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';
import type { Table as Curve } from '../model/suspension.ts';
import type { Template } from './corner.ts';
import { parseJson } from './json.ts';
import { canLetter } from './mesh/lettering.ts';
import { powerSettings } from './power.ts';
import {
  anyNumber,
  anyObject,
  between,
  inside,
  listOf,
  notNegative,
  numberThat,
  objectOf,
  oneOf,
  optional,
  positive,
  recordOf,
  refuse,
  text,
  tripleOf,
  type Reader,
} from './readers.ts';
import { TEMPLATES } from './templates/templates.ts';

export const VERSION = 1;
const BODY_STYLES = ['buggy', 'baja', 'formula'] as const;
/** m from the floor to the waist, and from there to the roof, that the panels need. */
const LEAST_RISE = 0.3;

const point = tripleOf(anyNumber);
const share = between(0, 1);
const bar = optional(notNegative, 0);
const stop = objectOf({ length: positive, force: positive });
const version = numberThat(`${VERSION}, the version that this release reads`, (v) => v === VERSION);
const corners = objectOf({ min: point, max: point });

export type Box = ReturnType<typeof corners>;

const box: Reader<Box> = (value, at) => {
  const { min, max } = corners(value, at);
  if (min.some((low, i) => low >= max[i])) refuse(value, 'max above min in x, y and z', at);
  return { min, max };
};

const moments: Reader<Vec3> = (value, at) => {
  const triple = tripleOf(positive)(value, at);
  const possible = 2 * Math.max(...triple) <= sum(triple);
  return possible ? triple : refuse(value, 'moments of which none exceeds the other two', at);
};

const template: Reader<Template> = (value, at) =>
  TEMPLATES.get(text(value, at)) ?? refuse(value, [...TEMPLATES.keys()].join(' or '), at);

function legend(longest: number): Reader<string> {
  const wanted = `up to ${longest} capitals, digits, spaces and hyphens`;
  return (value, at) =>
    typeof value === 'string' && value.length <= longest && canLetter(value)
      ? value
      : refuse(value, wanted, at);
}

const ride = objectOf({
  /** Hz, of the sprung mass on the spring and the tyre in series. */
  frequency: optional<number | undefined>(positive, undefined),
  /** N/m along the damper, in place of the frequency. */
  springRate: optional<number | undefined>(positive, undefined),
  dampingRatio: positive,
  /** Of the wheel's centre, from ride height to each hard limit. */
  bumpTravel: positive,
  droopTravel: positive,
});

export interface TableAxle {
  readonly template: Template;
  /** Negative leans the top of the wheel inward. */
  readonly camberDeg: number;
  /** Of each wheel; positive is toe-in. */
  readonly toeDeg: number;
  readonly ride: ReturnType<typeof ride>;
  readonly points: Readonly<Record<string, Vec3>>;
  readonly masses: Readonly<Record<string, number>>;
}

export const alignment = { camberDeg: between(-15, 15), toeDeg: optional(between(-10, 10), 0) };

/** Refuses hardpoints on which the template cannot be built. */
export function checkPoints(kind: Template, points: TableAxle['points'], at: Source): void {
  const fault =
    points.wheelCentre[1] > 0
      ? kind.fault(points)
      : 'wheelCentre must be on the left, where y is above 0';
  if (fault) throw new InputError(fault, at);
}

const axle: Reader<TableAxle> = (value, at) => {
  const fields = anyObject(value, at);
  const kind = template(fields.template, inside(at, 'template'));
  const given = anyObject(fields.points, inside(at, 'points'));
  const names = Object.keys(kind.points).filter(
    (name) => name in given || !kind.optional?.includes(name),
  );
  const result = objectOf({
    template,
    ...alignment,
    ride,
    points: recordOf(['wheelCentre', ...names], point),
    masses: recordOf(Object.keys(kind.masses), positive),
  })(value, at);
  if ((result.ride.frequency === undefined) === (result.ride.springRate === undefined)) {
    throw new InputError('give either frequency or springRate', inside(at, 'ride'));
  }
  checkPoints(kind, result.points, inside(at, 'points'));
  return result;
};

const table = objectOf({
  version,
  name: text,
  chassis: objectOf({
    /** Of the chassis link's frame. */
    origin: point,
    mass: positive,
    centreOfMass: point,
    /** About x, y and z through the centre of mass. */
    inertia: moments,
    colliders: listOf(box),
  }),
  /** Drawn only. The rest of its shape follows from the hardpoints. */
  body: objectOf({
    style: optional(oneOf(BODY_STYLES), 'buggy'),
    /** Heights of the underside, the cabin's sides and the roof. */
    floor: anyNumber,
    waist: anyNumber,
    roof: anyNumber,
    /** Of the cabin. */
    width: between(0.4, 3),
    /** From each axle to its bumper. */
    overhang: positive,
    /** sRGB */
    paint: tripleOf(share),
    accent: tripleOf(share),
    number: legend(3),
    label: legend(16),
  }),
  front: axle,
  rear: axle,
  /** Along the damper. */
  stops: objectOf({ bump: stop, droop: stop }),
  /** N·m for each rad of the body's roll. */
  antiRollBars: (value = {}, at) => objectOf({ front: bar, rear: bar })(value, at),
  steering: objectOf({
    /** The inner wheel's angle at full lock. */
    lockDeg: between(1, 60),
    /** The rack's travel for a radian of the steering wheel. */
    pinionRadius: positive,
    effort: positive,
    wheelCentre: point,
    columnTiltDeg: between(0, 90),
    wheelMass: positive,
    rackMass: positive,
  }),
  wheel: objectOf({
    mass: positive,
    spinInertia: positive,
    tiltInertia: positive,
    rimRadius: positive,
  }),
  // The rest go into the URDF's <wishbone> element as they are.
  tyre: objectOf({
    radius: positive,
    width: positive,
    radialStiffness: positive,
    radialDamping: notNegative,
    lateralStiffness: positive,
    lateralDamping: notNegative,
    longitudinalStiffness: positive,
    longitudinalDamping: notNegative,
    grip: positive,
    slidingGrip: numberThat('a number above 0 and below 1', (v) => v > 0 && v < 1),
    peakSlipRatio: positive,
    peakSlipAngle: positive,
    ratedLoad: positive,
    loadSensitivity: numberThat('a number from 0 and below 1', (v) => v >= 0 && v < 1),
    corneringCoefficient: (value, at) => (value === undefined ? undefined : positive(value, at)),
    rollingResistance: notNegative,
  }),
  drive: objectOf({
    torque: optional<number | undefined>(positive, undefined),
    power: optional<number | undefined>(positive, undefined),
    frontShare: share,
    topSpeed: optional<number | undefined>(positive, undefined),
    reverseSpeed: optional<number | undefined>(positive, undefined),
  }),
  brakes: objectOf({ torque: positive, frontShare: share, handbrakeTorque: notNegative }),
  aero: objectOf({ dragArea: notNegative, downforceArea: (value = 0, at) => anyNumber(value, at) }),
  power: powerSettings,
});

export type DesignTable = ReturnType<typeof table> & {
  readonly source: Source;
  /** Measured dampers, in place of the sized rates: N against m/s, both positive in bump. */
  readonly dampers?: readonly { readonly axle: string; readonly curve: Curve }[];
};

/** Checks that `value` is a whole table of a car that can be built. */
export function checkTable(value: unknown, file: string): DesignTable {
  const source = { file };
  // First, since another version may have other keys.
  version(anyObject(value, source).version, inside(source, 'version'));
  const design = { ...table(value, source), source };
  if (design.front.points.wheelCentre[0] <= design.rear.points.wheelCentre[0]) {
    const at = inside(source, 'front.points.wheelCentre');
    throw new InputError('the front axle must be ahead of the rear one; x points forward', at);
  }
  if (!design.front.template.steerable) {
    throw new InputError('this suspension cannot be steered', inside(source, 'front.template'));
  }
  if (design.wheel.spinInertia > 2 * design.wheel.tiltInertia) {
    const at = inside(source, 'wheel.spinInertia');
    throw new InputError('no wheel has more than twice its tiltInertia', at);
  }
  const { floor, waist, roof } = design.body;
  if (Math.min(waist - floor, roof - waist) < LEAST_RISE) {
    const cause = `must be at least ${LEAST_RISE} m above floor and as far below roof`;
    throw new InputError(cause, inside(source, 'body.waist'));
  }
  return design;
}

/** Reads a whole table from the text of its JSON file. */
export function parseTable(json: string, file: string): DesignTable {
  return checkTable(parseJson(json, file), file);
}
