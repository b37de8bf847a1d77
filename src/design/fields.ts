// Everything that a design can give, with the names that it goes by.

import { POWER_RULES, type Rule } from '../model/power-rules.ts';
import type { AxleName } from './car.ts';
import { TEMPLATES } from './templates/templates.ts';

export type Quantity =
  | 'point'
  | 'text'
  | 'colour'
  | 'number'
  | 'share'
  | 'length'
  | 'mass'
  | 'inertia'
  | 'degrees'
  | 'radians'
  | 'frequency'
  | 'force'
  | 'stiffness'
  | 'damping'
  | 'torque'
  | 'power'
  | 'speed'
  | 'area'
  | 'rollStiffness'
  | 'list'
  | 'switch';

export interface DesignField {
  /** Its path in the table. That of an axle's field lacks the leading `front.` or `rear.`. */
  readonly key: string;
  readonly quantity: Quantity;
  /** The first is the one that we write. */
  readonly names: readonly string[];
  readonly ofAxle: boolean;
}

type Entry = readonly [key: string, quantity: Quantity, ...names: string[]];

/** `lowerArm` gives "lower arm". */
function spaced(key: string): string {
  return key.replace(/\./g, ' ').replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function group(section: string, quantities: Readonly<Record<string, Quantity>>): Entry[] {
  return Object.entries(quantities).map(([key, quantity]) => [
    `${section}.${key}`,
    quantity,
    spaced(`${section}.${key}`),
  ]);
}

const MOST_COLLIDERS = 12;
const COLLIDERS = Array.from({ length: MOST_COLLIDERS }, (_, i) =>
  ['min', 'max'].map((end): Entry => [
    `chassis.colliders.${i}.${end}`,
    'point',
    `collider ${i + 1} ${end}`,
  ]),
).flat();

function quantityOf(key: string, { kind }: Rule): Quantity {
  if (kind !== 'number') return kind === 'word' ? 'text' : kind;
  if (/torque|preload/i.test(key)) return 'torque';
  if (/Lock$|efficiency/.test(key)) return 'share';
  return key === 'power' || key === 'inertia' ? key : 'number';
}

const DRIVELINE = Object.entries(POWER_RULES).flatMap(([section, rules]) =>
  Object.entries<Rule>(rules).map(([key, rule]): Entry => [
    `power.${section}.${key}`,
    quantityOf(key, rule),
    spaced(`${section}.${key}`),
  ]),
);

const CAR: readonly Entry[] = [
  ['name', 'text', 'car name', 'name', 'vehicle name'],
  [
    'car.mass',
    'mass',
    'total mass',
    'mass',
    'car mass',
    'vehicle mass',
    'mass with driver',
    'total mass with driver',
  ],
  ['car.centreOfMass', 'point', 'centre of mass'],
  ['car.frontShare', 'share', 'front mass share', 'front mass distribution', 'front mass bias'],
  ['car.height', 'length', 'centre of mass height'],
  ['car.wheelbase', 'length', 'wheelbase', 'wheel base'],
  ['chassis.mass', 'mass', 'chassis mass', 'sprung mass'],
  ['chassis.centreOfMass', 'point', 'chassis centre of mass', 'sprung centre of mass'],
  ['chassis.origin', 'point', 'chassis origin'],
  ['chassis.inertia.0', 'inertia', 'roll inertia'],
  ['chassis.inertia.1', 'inertia', 'pitch inertia'],
  ['chassis.inertia.2', 'inertia', 'yaw inertia'],
  ...COLLIDERS,
  ...group('body', {
    style: 'text',
    floor: 'length',
    waist: 'length',
    roof: 'length',
    width: 'length',
    overhang: 'length',
  }),
  ...group('body', { paint: 'colour', accent: 'colour', number: 'text', label: 'text' }),
  ['stops.bump.length', 'length', 'bump stop length'],
  ['stops.bump.force', 'force', 'bump stop force'],
  ['stops.droop.length', 'length', 'droop stop length'],
  ['stops.droop.force', 'force', 'droop stop force'],
  ['steering.lockDeg', 'degrees', 'steering lock'],
  ['steering.columnTiltDeg', 'degrees', 'steering column tilt'],
  ['steering.pinionRadius', 'length', 'pinion radius'],
  ['steering.rackMass', 'mass', 'rack mass'],
  ...group('steering', { effort: 'torque', wheelCentre: 'point', wheelMass: 'mass' }),
  ['wheel.rimRadius', 'length', 'rim radius'],
  ...group('wheel', { mass: 'mass', spinInertia: 'inertia', tiltInertia: 'inertia' }),
  ['tyre.diameter', 'length', 'tyre diameter'],
  ['tyre.radialStiffness', 'stiffness', 'tyre radial stiffness', 'tyre stiffness', 'tyre rate'],
  ...group('tyre', {
    radius: 'length',
    width: 'length',
    radialDamping: 'damping',
    lateralStiffness: 'stiffness',
    lateralDamping: 'damping',
    longitudinalStiffness: 'stiffness',
    longitudinalDamping: 'damping',
    grip: 'number',
    slidingGrip: 'share',
    peakSlipRatio: 'share',
    peakSlipAngle: 'radians',
    ratedLoad: 'force',
    loadSensitivity: 'share',
    rollingResistance: 'number',
  }),
  ['drive.power', 'power', 'drive power', 'power', 'engine power'],
  ['drive.topSpeed', 'speed', 'top speed'],
  ['drive.reverseSpeed', 'speed', 'reverse speed'],
  ...group('drive', { torque: 'torque', frontShare: 'share' }),
  ['brakes.torque', 'torque', 'brake torque'],
  [
    'brakes.frontShare',
    'share',
    'brake front share',
    'brake bias',
    'brake balance',
    'front brake bias',
    'front brake balance',
  ],
  ['brakes.handbrakeTorque', 'torque', 'handbrake torque'],
  ['aero.dragArea', 'area', 'drag area'],
  ['aero.downforceArea', 'area', 'downforce area'],
  ['antiRollBars.front', 'rollStiffness', 'front anti-roll bar', 'front arb'],
  ['antiRollBars.rear', 'rollStiffness', 'rear anti-roll bar', 'rear arb'],
  ['tyre.corneringCoefficient', 'number', 'tyre cornering coefficient'],
  ...DRIVELINE,
];

const AXLE: readonly Entry[] = [
  ['template', 'text', 'template', 'type'],
  ['points.wheelCentre', 'point', 'wheel centre', 'hub centre', 'wheel', 'hub'],
  ['points.contactPatch', 'point', 'contact patch', 'tyre contact patch', 'tyre contact'],
  ...[...TEMPLATES.values()].flatMap(({ points, masses }) => [
    ...Object.entries(points).map(([key, names]): Entry => [
      `points.${key}`,
      'point',
      ...names,
      key,
    ]),
    ...Object.keys(masses).map((key): Entry => [`masses.${key}`, 'mass', `${spaced(key)} mass`]),
  ]),
  ['damperTable', 'text', 'damper table', 'damper file', 'damper curve', 'damper dyno'],
  ['camberDeg', 'degrees', 'camber', 'camber angle'],
  ['toeDeg', 'degrees', 'toe in', 'toe', 'toe angle'],
  ['ride.frequency', 'frequency', 'ride frequency', 'natural frequency'],
  ['ride.springRate', 'stiffness', 'spring rate'],
  ['ride.dampingRatio', 'share', 'damping ratio'],
  ['ride.bumpTravel', 'length', 'bump travel', 'jounce travel', 'bump', 'jounce'],
  ['ride.droopTravel', 'length', 'droop travel', 'rebound travel', 'droop', 'rebound'],
];

function toFields(entries: readonly Entry[], ofAxle: boolean): DesignField[] {
  const fields = new Map<string, DesignField>();
  for (const [key, quantity, ...names] of entries) {
    const known = fields.get(key)?.names ?? [];
    fields.set(key, { key, quantity, names: [...new Set([...known, ...names])], ofAxle });
  }
  return [...fields.values()];
}

export const FIELDS: readonly DesignField[] = [...toFields(CAR, false), ...toFields(AXLE, true)];

const BY_KEY = new Map(FIELDS.map((field) => [field.key, field]));

/** The field of a whole key, such as `front.points.tieRodInner`. */
export function fieldOf(key: string): DesignField | undefined {
  return BY_KEY.get(key.replace(/^(front|rear)\./, ''));
}

/** What a sheet calls a whole key: "front tie rod inner". */
export function nameOf(key: string): string {
  const field = fieldOf(key);
  if (!field) return key;
  return field.ofAxle ? `${key.split('.')[0]} ${field.names[0]}` : field.names[0];
}

/** Whether a sheet writes it in words, and not as one number. */
export function isWritten(quantity: Quantity): boolean {
  return ['text', 'colour', 'list', 'switch'].includes(quantity);
}

export function isAxle(word: string | undefined): word is AxleName {
  return word === 'front' || word === 'rear';
}
