// What a sheet leaves out, scaled to the car's mass and size.

import { GRAVITY } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import { AXLES, type AxleName } from './car.ts';
import type { Points, Template } from './corner.ts';
import type { DesignValue } from './design.ts';

/** The few things that every car's sheet must tell. */
export interface Essentials {
  /** kg, about that of the whole car. */
  readonly mass: number;
  /** m, of the tyres. */
  readonly radius: number;
  readonly axles: Readonly<Record<AxleName, { template: Template; points: Points }>>;
}

/** Each default is set only where there is no value yet, and may build on those before it. */
export class DefaultedValues {
  readonly all: Record<string, DesignValue>;
  /** The keys that got their defaults. */
  readonly assumed: string[] = [];

  constructor(given: Readonly<Record<string, DesignValue>>) {
    this.all = { ...given };
  }

  /** The value that holds, given or assumed. */
  assume<T extends DesignValue>(key: string, value: T): T {
    if (this.all[key] === undefined) {
      this.all[key] = typeof value === 'number' ? Number(value.toPrecision(4)) : value;
      this.assumed.push(key);
    }
    return this.all[key] as T;
  }

  assumeAll(section: string, values: Readonly<Record<string, DesignValue>>): void {
    for (const [key, value] of Object.entries(values)) this.assume(`${section}.${key}`, value);
  }
}

/** The car that tyre rates are scaled from: kg and m. */
const REFERENCE = { mass: 900, radius: 0.39 };

/** m above the ground. A racing car's lower arms are hinged lower than this. */
const LOW_SLUNG = 0.2;
/** kg. An off-road car this light is drawn as a Baja. */
const LIGHT = 450;

function assumeWheels(
  values: DefaultedValues,
  { mass, radius }: Essentials,
  racing: boolean,
): void {
  const [load, size] = [mass / REFERENCE.mass, radius / REFERENCE.radius];
  const [stiff, damped] = [load / size, load / Math.sqrt(size)];
  values.all['tyre.radius'] ??= radius;
  values.assumeAll('tyre', {
    width: 0.67 * radius,
    radialStiffness: 180_000 * stiff,
    radialDamping: 500 * damped,
    lateralStiffness: 110_000 * stiff,
    lateralDamping: 400 * damped,
    longitudinalStiffness: 220_000 * stiff,
    longitudinalDamping: 400 * damped,
    grip: racing ? 1.4 : 1,
    slidingGrip: 0.8,
    peakSlipRatio: 0.12,
    peakSlipAngle: 0.14,
    ratedLoad: (mass * GRAVITY) / 4,
    loadSensitivity: 0.1,
    rollingResistance: 0.015,
  });
  const wheelMass = values.assume('wheel.mass', 0.027 * mass);
  const spin = values.assume('wheel.spinInertia', 0.55 * wheelMass * radius ** 2);
  values.assumeAll('wheel', { tiltInertia: 0.58 * spin, rimRadius: 0.55 * radius });
}

function assumeAxles(
  values: DefaultedValues,
  { mass, radius, axles }: Essentials,
  racing: boolean,
): void {
  for (const axle of AXLES) {
    values.assumeAll(axle, { camberDeg: 0, toeDeg: 0 });
    if (!(`${axle}.ride.springRate` in values.all)) {
      values.assume(`${axle}.ride.frequency`, (racing ? 2.4 : 1.5) * (axle === 'front' ? 1 : 1.08));
    }
    values.assumeAll(`${axle}.ride`, {
      dampingRatio: racing ? 0.5 : 0.4,
      bumpTravel: (racing ? 0.15 : 0.4) * radius,
      droopTravel: (racing ? 0.11 : 0.22) * radius,
    });
    for (const [part, share] of Object.entries(axles[axle].template.masses)) {
      values.assume(`${axle}.masses.${part}`, share * mass);
    }
  }
  const least = (key: string): number =>
    Math.min(...AXLES.map((axle) => values.all[`${axle}.ride.${key}`] as number));
  const weight = mass * GRAVITY;
  values.assumeAll('stops.bump', { length: 0.16 * least('bumpTravel'), force: 4.5 * weight });
  values.assumeAll('stops.droop', { length: 0.11 * least('droopTravel'), force: 0.9 * weight });
}

function assumeDriving(values: DefaultedValues, { mass, radius }: Essentials): void {
  /** N·m that accelerate the car at 1 g. */
  const torque = mass * GRAVITY * radius;
  values.assume('drive.frontShare', 0);
  if (!Object.keys(values.all).some((key) => /^power\.(engine|motor)\./.test(key))) {
    values.assumeAll('drive', {
      torque: 0.55 * torque,
      power: 80 * mass,
      topSpeed: 30,
      reverseSpeed: 6,
    });
  }
  values.assumeAll('brakes', { torque: 1.8 * torque, frontShare: 0.7, handbrakeTorque: torque });
  values.assume('aero.dragArea', 1);
  values.assumeAll('steering', { lockDeg: 28, pinionRadius: 0.011, effort: 0.28 * mass });
  values.assumeAll('steering', { columnTiltDeg: 22, wheelMass: mass / 450, rackMass: mass / 300 });
}

/** The body's lines, the driver's place and the boxes that collide. */
function assumeBody(values: DefaultedValues, { radius, axles }: Essentials, style: string): void {
  const [front, rear] = AXLES.map((axle) => axles[axle].template.pickups(axles[axle].points));
  const [frontX, rearX] = AXLES.map((axle) => axles[axle].points.wheelCentre[0]);
  const halfTrack = axles.front.points.wheelCentre[1];
  const racing = style === 'formula';
  const lowest = Math.min(...[...front.lower, ...rear.lower].map((point) => point[2]));
  const floor = values.assume('body.floor', lowest - (racing ? 0.05 : 0.025));
  const waist = values.assume('body.waist', floor + (style === 'buggy' ? 0.53 : 0.4));
  const roof = values.assume('body.roof', floor + (racing ? 1.02 : 1.17));
  const width = values.assume('body.width', racing ? 0.62 : Math.max(0.75, 1.15 * halfTrack));
  const overhang = values.assume('body.overhang', (racing ? 3.4 : 1.1) * radius);
  values.assumeAll('body', { paint: [0.03, 0.36, 0.86], accent: [1, 0.45, 0.05] });
  values.assumeAll('body', { number: '1', label: 'WISHBONE' });
  const reach = style === 'buggy' ? 0.38 * (frontX - rearX) : racing ? 0.3 : 0.45;
  values.assume('steering.wheelCentre', [frontX - reach, 0, floor + (racing ? 0.44 : 0.62)]);

  if (Object.keys(values.all).some((key) => key.startsWith('chassis.colliders.'))) return;
  const spine = Math.max(front.lower[0][1], 0.1);
  const cabin = [rearX + radius + 0.1, frontX - radius - 0.1];
  const boxes: [Vec3, Vec3][] = [
    [
      [rearX - 0.6 * radius, -spine, floor],
      [frontX + Math.min(overhang, radius), spine, waist],
    ],
    [
      [cabin[0], -width / 2, floor],
      [cabin[1], width / 2, waist],
    ],
    [
      [cabin[0], -0.35 * width, waist],
      [racing ? cabin[0] + 0.2 : cabin[1] - 0.1, 0.35 * width, roof],
    ],
  ];
  boxes.forEach(([min, max], i) => values.assumeAll(`chassis.colliders.${i}`, { min, max }));
}

/** Everything but the chassis' mass and its place, which depend on the parts' masses. */
export function assumeDefaults(values: DefaultedValues, outline: Essentials): void {
  const { template, points } = outline.axles.front;
  const ground = points.wheelCentre[2] - outline.radius;
  const lowSlung = template.pickups(points).lower[0][2] - ground < LOW_SLUNG;
  const offRoad = outline.mass < LIGHT ? 'baja' : 'buggy';
  const style = values.assume<string>('body.style', lowSlung ? 'formula' : offRoad);
  assumeWheels(values, outline, style === 'formula');
  assumeAxles(values, outline, style === 'formula');
  assumeDriving(values, outline);
  assumeBody(values, outline, style);

  const wheelbase = points.wheelCentre[0] - outline.axles.rear.points.wheelCentre[0];
  // Radii of gyration: about a quarter of the track in roll, and a third of the wheelbase otherwise.
  const gyration = [0.5 * points.wheelCentre[1], 0.33 * wheelbase, 0.34 * wheelbase];
  gyration.forEach((arm, i) =>
    values.assume(`chassis.inertia.${i}`, 0.8 * outline.mass * arm ** 2),
  );
}
